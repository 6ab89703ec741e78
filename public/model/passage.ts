// A commented passage of the old text, and what an alignment says about its words.
import type { Gap } from '../../lib/text/align.ts';
import type { Alignment } from '../../lib/text/compare.ts';
import { bisect } from '../../lib/text/lines.ts';
import type { Span } from '../../lib/text/types.ts';
import { hasLetters, rowEnd, rowStart, type Words, wordAt } from '../../lib/text/words.ts';

/** Indices of words. `to` is exclusive. */
export interface Run {
  from: number;
  to: number;
}

export interface Passage {
  old: Words;
  now: Words;
  span: Span;
  /** The words that the span touches. */
  selected: Run;
  /** Their whole lines, which tell the comment's text from the same words elsewhere. */
  lines: Run;
  /** The words of those lines that are no punctuation, and those of them that are still there. */
  words: number[];
  survivors: number[];
  /** Where those lines stand word for word in each text. */
  oldCopies: number[];
  newCopies: number[];
  /** The gap that holds an old word, or else the last one before it. */
  gapAt(index: number): Gap;
  isKept(index: number): boolean;
  /** Whether a word of the new text has no partner. */
  isNew(index: number): boolean;
  /** The new index of a word that is kept. */
  partner(index: number): number;
}

const NO_GAP: Gap = { oldFrom: 0, oldTo: 0, newFrom: 0, newTo: 0 };

export const lengthOf = ({ from, to }: Run): number => to - from;

export const indicesOf = (run: Run): number[] =>
  Array.from({ length: lengthOf(run) }, (_, index) => run.from + index);

export const rowsIn = ({ rowOf }: Words, { from, to }: Run): number =>
  rowOf[to - 1] - rowOf[from] + 1;

export const lineAround = (words: Words, index: number): Run => ({
  from: rowStart(words, index),
  to: rowEnd(words, index),
});

/** For each start of `wanted`, the length of the longest shorter start that it also ends with. */
function overlapsOf(wanted: number[]): number[] {
  const overlaps = [0];
  for (let at = 1, length = 0; at < wanted.length; at++) {
    while (length > 0 && wanted[at] !== wanted[length]) length = overlaps[length - 1];
    if (wanted[at] === wanted[length]) length++;
    overlaps.push(length);
  }
  return overlaps;
}

/**
 * The indices at which a run of `source` stands in `target`, however it is wrapped. This is Knuth,
 * Morris and Pratt's search, so a long line of one word takes no longer than any other.
 */
export function copiesOf(source: Words, { from, to }: Run, { ids }: Words): number[] {
  const wanted = source.ids.slice(from, to);
  const overlaps = overlapsOf(wanted);
  const found: number[] = [];
  let matched = 0;
  for (let at = ids.indexOf(wanted[0]); at !== -1 && at < ids.length; ) {
    while (matched > 0 && ids[at] !== wanted[matched]) matched = overlaps[matched - 1];
    if (ids[at] === wanted[matched]) matched++;
    if (matched === wanted.length) {
      found.push(at + 1 - matched);
      matched = overlaps[matched - 1];
    }
    at = matched > 0 ? at + 1 : ids.indexOf(wanted[0], at + 1);
  }
  return found;
}

/** Gives nothing for a span that holds no word. */
export function passageOf(span: Span, { old, now, gaps }: Alignment): Passage | undefined {
  const from = bisect(old.ids.length, (index) => old.ends[index] > span.start);
  const to = bisect(old.ids.length, (index) => old.starts[index] >= span.end);
  if (from >= to) return undefined;

  const gapAt = (index: number): Gap =>
    gaps[bisect(gaps.length, (at) => gaps[at].oldFrom > index) - 1] ?? NO_GAP;
  const isKept = (index: number): boolean => gapAt(index).oldTo <= index;
  const isNew = (index: number): boolean =>
    gaps[bisect(gaps.length, (at) => gaps[at].newTo > index)]?.newFrom <= index;
  function partner(index: number): number {
    const { oldTo, newTo } = gapAt(index);
    return index - oldTo + newTo;
  }

  const lines = { from: rowStart(old, from), to: rowEnd(old, to - 1) };
  const words = indicesOf(lines).filter((index) => hasLetters(wordAt(old, index)));
  return {
    old,
    now,
    span,
    selected: { from, to },
    lines,
    words,
    survivors: words.filter(isKept),
    oldCopies: copiesOf(old, lines, old),
    newCopies: copiesOf(old, lines, now),
    gapAt,
    isKept,
    isNew,
    partner,
  };
}
