// Finds what an edited text took over from its source, wherever it was moved.
import type { Span } from '../text/types.ts';

/** A stretch of the edited text that the source has too, at the offset `from`. */
export interface Copy extends Span {
  from: number;
}

/** In scripts that put no spaces between words, each character counts as a word. */
const LETTER = String.raw`(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])[\p{L}\p{N}])`;
const WORD = new RegExp(String.raw`${LETTER}+|\S`, 'gu');
const KEY_LENGTH = 4;
/** Words that share fewer letters, as "nothing" and "something" do, are alike by chance. */
const ALIKE = 6;
/** Inside a stretch this long no shorter one is looked for, which keeps long texts quick. */
const CERTAIN = 32;

/** Each short word, and each four letters of a longer one, with its offset. */
function* keysOf(text: string): Generator<[key: string, offset: number]> {
  for (const { 0: word, index } of text.matchAll(WORD)) {
    for (let at = 0; at === 0 || at + KEY_LENGTH <= word.length; at++) {
      yield [word.slice(at, at + KEY_LENGTH), index + at];
    }
  }
}

/** Every longest stretch that the two texts share. They may overlap. */
function* sharedStretches(source: string, edited: string): Generator<Copy> {
  const offsets = new Map<string, number[]>();
  for (const [key, offset] of keysOf(source)) {
    if (!offsets.has(key)) offsets.set(key, []);
    offsets.get(key)?.push(offset);
  }
  const endByShift = new Map<number, number>();
  let certain: Span = { start: 0, end: 0 };
  const passesCertain = (shift: number): boolean =>
    [certain.start - 1, certain.end].some((at) => edited[at] && edited[at] === source[at + shift]);
  for (const [key, at] of keysOf(edited)) {
    if (at + CERTAIN < certain.end) continue;
    for (const offset of offsets.get(key) ?? []) {
      const shift = offset - at;
      if (at < (endByShift.get(shift) ?? 0)) continue;
      if (at < certain.end && !passesCertain(shift)) continue;
      let start = at;
      let end = at;
      while (start > 0 && edited[start - 1] === source[start - 1 + shift]) start--;
      while (end < edited.length && edited[end] === source[end + shift]) end++;
      endByShift.set(shift, end);
      if (end - start >= CERTAIN && end > certain.end) certain = { start, end };
      yield { start, end, from: start + shift };
    }
  }
}

/** For each offset, the word that a cut there would split. */
function splitWords(text: string): (Span | undefined)[] {
  const words = new Array<Span | undefined>(text.length + 1);
  for (const { 0: word, index } of text.matchAll(WORD)) {
    words.fill({ start: index, end: index + word.length }, index + 1, index + word.length);
  }
  return words;
}

/** For each offset of `edited`, the longest copy that covers it. */
export function longestCopies(source: string, edited: string): (Copy | undefined)[] {
  const inSource = splitWords(source);
  const inEdited = splitWords(edited);

  /** Takes off an end that only happens to match, as the "h" of "is hidden" does "is hunter2". */
  function trimmed({ start, end, from }: Copy): Copy {
    const shift = from - start;
    const isChance = (first: number, last: number): boolean => {
      const isWholeWord = !inSource[first + shift] && !inSource[last + shift];
      return last - first < (isWholeWord ? KEY_LENGTH : ALIKE);
    };
    const headEnd = Math.min(inEdited[start]?.end ?? start, end);
    const tailStart = Math.max(inEdited[end]?.start ?? end, start);
    const first = isChance(start, headEnd) ? headEnd : start;
    const last = isChance(tailStart, end) ? tailStart : end;
    return { start: first, end: last, from: first + shift };
  }

  const longest = new Array<Copy | undefined>(edited.length);
  for (const stretch of sharedStretches(source, edited)) {
    const copy = trimmed(stretch);
    for (let at = copy.start; at < copy.end; at++) {
      if (lengthOf(copy) > lengthOf(longest[at])) longest[at] = copy;
    }
  }
  return longest;
}

export const lengthOf = (span: Span | undefined): number => (span ? span.end - span.start : 0);
