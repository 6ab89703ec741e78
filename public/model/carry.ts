// Finds the text of an earlier comment in the new round. In doubt, a comment gets no place.
import type { Alignment } from '../../lib/text/compare.ts';
import { hasSameSpacing } from '../../lib/text/spacing.ts';
import type { Span } from '../../lib/text/types.ts';
import { offsetOf, rowEnd, rowStart, startsRow } from '../../lib/text/words.ts';
import {
  copiesOf,
  indicesOf,
  lengthOf,
  lineAround,
  type Passage,
  passageOf,
  type Run,
  rowsIn,
} from './passage.ts';

export interface Carried {
  status: 'unchanged' | 'changed' | 'removed' | 'unplaced';
  /** Where the text is now. For removed text, the point where it stood. */
  place?: Span;
  /** Whether the new text has taken up the comment's suggestion. */
  isApplied?: boolean;
}

/** Gives an answer, or leaves the passage to the next strategy. */
type Strategy = (passage: Passage) => Carried | undefined;

const STRATEGIES: Strategy[] = [
  linesStandOnce,
  selectionReplaced,
  linesRepeat,
  linesRemoved,
  linesPastRecognition,
  selectionRemoved,
  selectionKept,
  selectionEdited,
];

/** A line of this many words is known by them alone, wherever it stands. */
const TELLING_WORDS = 4;
/** How many words around a repeated line are tried, to tell it from its twins. */
const SURROUNDINGS = [4, 16, 64];
/** An edited line is known by this share of its words, or by enough around the selection. */
const RECOGNISED = { share: 0.5, wordsAround: 3 };
/** How far apart the survivors of a line may stand, in words, from the line's old length. */
const widestSpread = (length: number): number => length * 3 + 20;

const UNPLACED: Carried = { status: 'unplaced' };

export function carry(span: Span, alignment: Alignment): Carried {
  const passage = passageOf(span, alignment);
  if (!passage) return UNPLACED;
  for (const strategy of STRATEGIES) {
    const found = strategy(passage);
    // In a rewrite, the point where removed text stood means nothing.
    if (found?.status === 'removed' && alignment.rewritten) return { status: 'removed' };
    if (found) return found;
  }
  return UNPLACED;
}

/** Its lines stand word for word, once in each text. They may have moved. */
function linesStandOnce(passage: Passage): Carried | undefined {
  const { selected, lines, words, oldCopies, newCopies } = passage;
  if (oldCopies.length !== 1 || newCopies.length !== 1) return undefined;
  if (words.length < TELLING_WORDS && !linesIntact(passage)) return undefined;
  return keptAt(newCopies[0] + selected.from - lines.from, passage);
}

/** The diff pairs its lines with new ones, which differ from them in the selection alone. */
function selectionReplaced(passage: Passage): Carried | undefined {
  const { old, now, selected, lines, oldCopies, newCopies } = passage;
  // Lines that are all still there may have moved, and left their place to others.
  if (newCopies.length >= oldCopies.length) return undefined;
  const before = selected.from - lines.from;
  const after = lines.to - selected.to;
  const stands = (oldAt: number, newAt: number, length: number): boolean =>
    old.ids.slice(oldAt, oldAt + length).every((id, step) => id === now.ids[newAt + step]);

  for (const paired of [linesBetweenNeighbours(passage), linesOfSurvivors(passage)]) {
    if (!paired) continue;
    const run = { from: paired.from + before, to: paired.to - after };
    const isFramed = stands(lines.from, paired.from, before) && stands(selected.to, run.to, after);
    if (!isFramed || lengthOf(run) <= 0) continue;
    const isSame = lengthOf(run) === lengthOf(selected);
    if (isSame && stands(selected.from, run.from, lengthOf(run))) return undefined;
    return changedAt(run, passage);
  }
  return undefined;
}

/** Of lines that repeat, it is the paired one only if a longer run stands once in each text. */
function linesRepeat(passage: Passage): Carried | undefined {
  const { old, now, selected, lines, oldCopies, newCopies, partner } = passage;
  if (oldCopies.length === 1 && newCopies.length === 0) return undefined;
  if (!linesIntact(passage)) return UNPLACED;

  function confirms(before: number, after: number): boolean {
    const from = Math.max(0, lines.from - before);
    const run = { from, to: Math.min(old.ids.length, lines.to + after) };
    const copies = copiesOf(old, run, now);
    return (
      copies.length === 1 &&
      copies[0] + selected.from - from === partner(selected.from) &&
      copiesOf(old, run, old).length === 1
    );
  }
  // If a twin came or went, one side alone may now stand next to the wrong one.
  const oneSideWillDo = oldCopies.length === newCopies.length;
  const confirmed = SURROUNDINGS.some(
    (reach) =>
      confirms(reach, reach) || (oneSideWillDo && (confirms(reach, 0) || confirms(0, reach))),
  );
  return confirmed ? keptAt(partner(selected.from), passage) : UNPLACED;
}

function linesRemoved(passage: Passage): Carried | undefined {
  const { now, selected, words, survivors, gapAt, isKept } = passage;
  if (survivors.length > 0) return undefined;
  // Punctuation that is kept may have been paired by chance.
  if (words.length === 0 || indicesOf(selected).every(isKept)) return UNPLACED;
  return removedAt(offsetOf(now, gapAt(words[0]).newFrom));
}

/** Too little of its lines is left, or what is left no longer stands together. */
function linesPastRecognition(passage: Passage): Carried | undefined {
  const { selected, lines, words, survivors, isKept } = passage;
  const around = words.filter((index) => index < selected.from || index >= selected.to);
  const recognised =
    survivors.length >= words.length * RECOGNISED.share ||
    (around.length >= RECOGNISED.wordsAround && around.every(isKept));
  const { first, last } = outerSurvivors(passage);
  return recognised && last - first <= widestSpread(lengthOf(lines)) ? undefined : UNPLACED;
}

function selectionRemoved(passage: Passage): Carried | undefined {
  const { from, to } = inPlaceOfSelection(passage);
  return from < to ? undefined : removedAt(passage.now.ends[to - 1] ?? 0);
}

/** The selected words are as they were, in a line that was edited. */
function selectionKept(passage: Passage): Carried | undefined {
  const { selected, isKept } = passage;
  const run = inPlaceOfSelection(passage);
  if (lengthOf(run) !== lengthOf(selected) || !indicesOf(selected).every(isKept)) return undefined;
  return isOnOwnLine(run.from, passage) ? keptAt(run.from, passage) : UNPLACED;
}

function selectionEdited(passage: Passage): Carried | undefined {
  const { now } = passage;
  const run = inPlaceOfSelection(passage);
  const survivors = outerSurvivors(passage);
  // New lines next to the comment's own are not its text.
  const first = Math.max(run.from, rowStart(now, survivors.first));
  const last = Math.min(run.to, rowEnd(now, survivors.last)) - 1;
  if (first > last || lostInWiderChange(passage)) return undefined;
  if (!isOnOwnLine(first, passage) || !isOnOwnLine(last, passage)) return undefined;
  return changedAt({ from: first, to: last + 1 }, passage);
}

const changedAt = ({ from, to }: Run, { now }: Passage): Carried => ({
  status: 'changed',
  place: { start: now.starts[from], end: now.ends[to - 1] },
});

/**
 * The selected words stand together, from the new index `first`. Their text has changed even so if
 * the spacing between them has, or if they were whole lines and those have grown.
 */
function keptAt(first: number, passage: Passage): Carried {
  const { old, now, span, selected } = passage;
  const run = withAdditions({ from: first, to: first + lengthOf(selected) }, passage);
  const isRespaced = indicesOf(selected)
    .slice(1)
    .some((index) => !hasSameSpacing(old, index, now, first + index - selected.from));
  if (isRespaced || lengthOf(run) > lengthOf(selected)) return changedAt(run, passage);
  // A part of a word stays a part.
  const last = run.to - 1;
  const start = now.starts[first] + Math.max(0, span.start - old.starts[selected.from]);
  const end = now.ends[last] - Math.max(0, old.ends[selected.to - 1] - span.end);
  return { status: 'unchanged', place: { start, end } };
}

/** A selection of all the words of its lines takes in what was added at their ends. */
function withAdditions(run: Run, passage: Passage): Run {
  const { now, selected, lines, words, isNew } = passage;
  if (words.some((index) => index < selected.from || index >= selected.to)) return run;
  const head = { from: rowStart(now, run.from), to: run.from };
  const tail = { from: run.to, to: rowEnd(now, run.to - 1) };
  // A line that is only wrapped in another way has more beside it too, but nothing new.
  const hasGrown = (side: Run, had: number, nearest: number[]): boolean =>
    lengthOf(side) > had && nearest.slice(0, had + 1).some(isNew);
  const grewBefore = hasGrown(head, selected.from - lines.from, indicesOf(head).reverse());
  const grewAfter = hasGrown(tail, lines.to - selected.to, indicesOf(tail));
  return {
    from: grewBefore ? head.from : run.from,
    to: grewAfter ? tail.to : run.to,
  };
}

/** The new lines, as many as its own, that stand between the words which were around those. */
function linesBetweenNeighbours(passage: Passage): Run | undefined {
  const { old, now, lines, isKept, partner } = passage;
  const isFirst = lines.from === 0;
  if (!(isFirst || isKept(lines.from - 1)) || !isKept(lines.to)) return undefined;
  const run = { from: isFirst ? 0 : partner(lines.from - 1) + 1, to: partner(lines.to) };
  const isWhole = startsRow(now, run.from) && startsRow(now, run.to);
  return isWhole && rowsIn(now, run) === rowsIn(old, lines) ? run : undefined;
}

/** The new lines that hold its words, if one of those that survive is outside the selection. */
function linesOfSurvivors(passage: Passage): Run | undefined {
  const { old, now, selected, lines, survivors } = passage;
  if (survivors.every((index) => selected.from <= index && index < selected.to)) return undefined;
  const { first, last } = outerSurvivors(passage);
  const run = { from: rowStart(now, first), to: rowEnd(now, last) };
  return rowsIn(now, run) === rowsIn(old, lines) ? run : undefined;
}

const removedAt = (at: number): Carried => ({ status: 'removed', place: { start: at, end: at } });

/** Whether every word of the lines is kept, with nothing new among them. */
function linesIntact({ lines, isKept, partner }: Passage): boolean {
  const shift = partner(lines.from) - lines.from;
  return indicesOf(lines).every((index) => isKept(index) && partner(index) === index + shift);
}

/** The new indices of the first and the last word that survives. */
const outerSurvivors = ({ survivors, partner }: Passage): { first: number; last: number } => ({
  first: partner(survivors[0]),
  last: partner(survivors[survivors.length - 1]),
});

/** The new words that stand where the selected ones stood. */
function inPlaceOfSelection({ selected, gapAt, isKept, partner }: Passage): Run {
  const first = selected.from;
  const last = selected.to - 1;
  return {
    from: isKept(first) ? partner(first) : gapAt(first).newFrom,
    to: isKept(last) ? partner(last) + 1 : gapAt(last).newTo,
  };
}

/** Whether all selected words went in a change that reaches past their lines. */
function lostInWiderChange({ selected, lines, gapAt, isKept }: Passage): boolean {
  if (indicesOf(selected).some(isKept)) return false;
  return gapAt(selected.from).oldFrom < lines.from || gapAt(selected.to - 1).oldTo > lines.to;
}

/** Whether a new word is on a line that came from the comment's lines. */
function isOnOwnLine(index: number, passage: Passage): boolean {
  const { old, now, lines, words } = passage;
  const line = lineAround(now, index);
  const bothShort = words.length < TELLING_WORDS && lengthOf(line) <= lengthOf(lines) + 1;
  if (!bothShort && !keepsNeighbours(line, passage)) return false;
  // A line that was already there, word for word, is another line.
  return !copiesOf(now, line, old).some(
    (at) => at >= lines.to || at + lengthOf(line) <= lines.from,
  );
}

/** A lone word may have been paired by chance, but hardly two that stay side by side. */
function keepsNeighbours(line: Run, { words, isKept, partner }: Passage): boolean {
  return words.slice(1).some((next, at) => {
    const word = words[at];
    const together = isKept(word) && isKept(next) && partner(next) - partner(word) === next - word;
    return together && partner(word) >= line.from && partner(word) < line.to;
  });
}
