// Makes gaps read well: whole lines stay whole, and a stray "the" does not part two rewordings.
import { startsRow, type Words, wordAt } from '../words.ts';
import { type Gap, isOneSided, newLength, oldLength } from './pairs.ts';

/** Both count words. */
const LONGEST_SLIDE = 30;
const LONGEST_STRAY = 3;

/**
 * Between "- a" and "- c", the new "- b" may have been found as "b -". This moves such a gap back
 * to the start of a line, by at most `room` words.
 */
function slideToLines(gap: Gap, room: number, old: Words, now: Words): Gap {
  if (!isOneSided(gap)) return gap;
  const added = oldLength(gap) === 0;
  const side = added ? now : old;
  const from = added ? gap.newFrom : gap.oldFrom;
  const to = added ? gap.newTo : gap.oldTo;
  for (let by = 0; by <= Math.min(room, LONGEST_SLIDE); by++) {
    if (by > 0 && side.ids[from - by] !== side.ids[to - by]) break;
    if (!startsRow(side, from - by) || !startsRow(side, to - by)) continue;
    return {
      oldFrom: gap.oldFrom - by,
      oldTo: gap.oldTo - by,
      newFrom: gap.newFrom - by,
      newTo: gap.newTo - by,
    };
  }
  return gap;
}

const size = (gap: Gap): number => Math.max(oldLength(gap), newLength(gap));

/** Whether the words between two gaps are too few to be worth showing as kept. */
function onlyStraysBetween(first: Gap, second: Gap, old: Words, now: Words): boolean {
  const between = second.oldFrom - first.oldTo;
  if (between > LONGEST_STRAY || between * 2 >= Math.min(size(first), size(second))) return false;
  if (startsRow(old, second.oldFrom) && startsRow(now, second.newFrom)) return false;
  // The cells of a table change one by one, as do the values of labels.
  for (let index = first.oldTo; index < second.oldFrom; index++) {
    if ('|:：'.includes(wordAt(old, index))) return false;
  }
  return true;
}

export function smooth(gaps: Gap[], old: Words, now: Words): Gap[] {
  const smoothed: Gap[] = [];
  for (const found of gaps) {
    let last = smoothed.at(-1);
    let gap = slideToLines(found, found.oldFrom - (last?.oldTo ?? 0), old, now);
    while (last && onlyStraysBetween(last, gap, old, now)) {
      gap = { ...gap, oldFrom: last.oldFrom, newFrom: last.newFrom };
      smoothed.pop();
      last = smoothed.at(-1);
    }
    smoothed.push(gap);
  }
  return smoothed;
}
