// How alike two texts are, by the runs of three words that they share. A shared title or template
// is not enough.

/** The start of a text says enough, and bounds the time. */
const SAMPLE = 30_000;
/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const WORD = /[\u3040-\u30FF\u3400-\u9FFF]|[^\s\u3000-\u9FFF!-/:-@[-`{-~]+/g;

export function phrases(text: string): Set<string> {
  const words = text.slice(0, SAMPLE).toLowerCase().match(WORD) ?? [];
  return new Set(
    words.slice(2).map((word, index) => `${words[index]} ${words[index + 1]} ${word}`),
  );
}

/** From 0 for nothing in common to 1 for the same words. */
export function similarity(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const phrase of a) if (b.has(phrase)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}
