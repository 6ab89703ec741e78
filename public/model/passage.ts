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

/** The indices at which a run of `source` stands in `target`, however it is wrapped. */
export function copiesOf(source: Words, { from, to }: Run, target: Words): number[] {
  const first = source.ids[from];
  const found: number[] = [];
  for (let at = target.ids.indexOf(first); at !== -1; at = target.ids.indexOf(first, at + 1)) {
    let same = 1;
    while (from + same < to && target.ids[at + same] === source.ids[from + same]) same++;
    if (from + same === to) found.push(at);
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
