// Finds the text of each earlier comment in the new round. In doubt, a comment gets no place.

import type { Gap } from '../../lib/text/align.ts';
import type { Alignment } from '../../lib/text/compare.ts';
import { bisect } from '../../lib/text/lines.ts';
import type { Span } from '../../lib/text/types.ts';
import { firstOf, hasLetters, type Words, wordAt } from '../../lib/text/words.ts';

export interface Carried {
  status: 'unchanged' | 'changed' | 'removed' | 'unplaced';
  /** Where that text is now. For removed text, the point where it stood. */
  place?: Span;
}

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, index) => from + index);

/** Where the words `from` to `to` of the old text stand in `words`, however they are wrapped. */
function copies(old: Words, from: number, to: number, words: Words): number[] {
  const found: number[] = [];
  for (
    let at = words.ids.indexOf(old.ids[from]);
    at !== -1;
    at = words.ids.indexOf(old.ids[from], at + 1)
  ) {
    let same = 1;
    while (from + same < to && words.ids[at + same] === old.ids[from + same]) same++;
    if (from + same === to) found.push(at);
  }
  return found;
}

export function carry(span: Span, alignment: Alignment): Carried {
  const found = find(span, alignment);
  // In a rewrite, the point where removed text stood means nothing.
  return alignment.rewritten && found.status === 'removed' ? { status: 'removed' } : found;
}

function find({ start, end }: Span, { old, now, gaps }: Alignment): Carried {
  const unplaced: Carried = { status: 'unplaced' };
  const from = bisect(old.ids.length, (index) => old.ends[index] > start);
  const to = bisect(old.ids.length, (index) => old.starts[index] >= end);
  if (from >= to) return unplaced;

  const gapBefore = (index: number): Gap =>
    gaps[bisect(gaps.length, (at) => gaps[at][0] > index) - 1] ?? [0, 0, 0, 0];
  const kept = (index: number): boolean => gapBefore(index)[1] <= index;
  const partner = (index: number): number => index - gapBefore(index)[1] + gapBefore(index)[3];
  const unchanged = (first: number): Carried => {
    const last = first + to - 1 - from;
    const place = {
      start: now.starts[first] + Math.max(0, start - old.starts[from]),
      end: now.ends[last] - Math.max(0, old.ends[to - 1] - end),
    };
    return { status: 'unchanged', place };
  };

  // The comment's whole lines say whether this is its text, or only the same words elsewhere.
  const [lineFrom, lineTo] = [firstOf(old, old.rowOf[from]), firstOf(old, old.rowOf[to - 1] + 1)];
  const [before, after] = [copies(old, lineFrom, lineTo, old), copies(old, lineFrom, lineTo, now)];
  const words = range(lineFrom, lineTo).filter((index) => hasLetters(wordAt(old, index)));
  const intact = range(lineFrom, lineTo).every(
    (index) => kept(index) && partner(index) === partner(lineFrom) + index - lineFrom,
  );
  if (before.length === 1 && after.length === 1 && (intact || words.length >= 4))
    return unchanged(after[0] + from - lineFrom);
  if (before.length > 1 || after.length > 0) {
    // Of lines that repeat, this is the same one only if a longer stretch around it stands once in each text.
    for (const reach of intact ? [4, 16, 64] : []) {
      for (const [left, right] of [
        [reach, reach],
        [reach, 0],
        [0, reach],
      ]) {
        const [a, b] = [Math.max(0, lineFrom - left), Math.min(old.ids.length, lineTo + right)];
        const [there, ...others] = copies(old, a, b, now);
        const sure =
          (left === right || before.length === after.length) &&
          others.length === 0 &&
          copies(old, a, b, old).length === 1;
        if (sure && there + from - a === partner(from)) return unchanged(partner(from));
      }
    }
    return unplaced;
  }

  const surviving = words.filter(kept).length;
  if (surviving === 0) {
    const at = now.starts[gapBefore(words[0] ?? from)[2]] ?? now.text.length;
    return words.length > 0 ? { status: 'removed', place: { start: at, end: at } } : unplaced;
  }
  const first = kept(from) ? partner(from) : gapBefore(from)[2];
  const last = kept(to - 1) ? partner(to - 1) : gapBefore(to - 1)[3] - 1;
  // Half of the line must survive, or all that was not selected, and those words must still stand together.
  const around = words.filter((index) => index < from || index >= to);
  const recognised = surviving * 2 >= words.length || (around.length >= 3 && around.every(kept));
  const spread = partner(words.findLast(kept) as number) - partner(words.find(kept) as number);
  const spills =
    (!kept(from) && gapBefore(from)[0] < lineFrom) ||
    (!kept(to - 1) && gapBefore(to - 1)[1] > lineTo);
  if (!recognised || spread > (lineTo - lineFrom) * 3 + 20) return unplaced;
  if (last < first) {
    const at = now.ends[last] ?? 0;
    return { status: 'removed', place: { start: at, end: at } };
  }
  // A lone word may have been paired by chance. A line is the comment's own if it keeps two neighbouring words.
  const together = words.filter(
    (index, at) =>
      kept(index) &&
      at + 1 < words.length &&
      kept(words[at + 1]) &&
      partner(words[at + 1]) - partner(index) === words[at + 1] - index,
  );
  // A line that was already there, word for word, is another line.
  const isOther = (row: number): boolean =>
    copies(now, firstOf(now, row), firstOf(now, row + 1), old).some(
      (at) => at >= lineTo || at + firstOf(now, row + 1) - firstOf(now, row) <= lineFrom,
    );
  const own = new Set(
    [...new Set(together.map((index) => now.rowOf[partner(index)]))].filter((row) => !isOther(row)),
  );
  const asShort = (row: number): boolean =>
    words.length < 4 && firstOf(now, row + 1) - firstOf(now, row) <= lineTo - lineFrom + 1;
  const isOwn = (index: number): boolean =>
    own.has(now.rowOf[index]) || (asShort(now.rowOf[index]) && !isOther(now.rowOf[index]));
  if (last - first === to - 1 - from && range(from, to).every(kept))
    return isOwn(first) ? unchanged(first) : unplaced;
  // New lines next to the comment's own are not its text.
  const low = Math.max(first, firstOf(now, now.rowOf[partner(words.find(kept) as number)]));
  const high = Math.min(
    last,
    firstOf(now, now.rowOf[partner(words.findLast(kept) as number)] + 1) - 1,
  );
  if (low > high || !isOwn(low) || !isOwn(high) || (spills && !range(from, to).some(kept)))
    return unplaced;
  return { status: 'changed', place: { start: now.starts[low], end: now.ends[high] } };
}
