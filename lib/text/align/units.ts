// Pairs the units of two texts (paragraphs, items, rows): the equal ones, then the similar ones.
import { hasLetters, textOf, type Words, wordAt } from '../words.ts';
import {
  chainTo,
  type Gap,
  gapsOf,
  isOneSided,
  type Link,
  newLength,
  oldLength,
  type Pair,
  type Pairing,
  pairingOf,
  pairUp,
} from './pairs.ts';

/** Each old unit of a gap is held against each new one, unless that makes more pairs than this. */
const MOST_PAIRS = 20_000;
/** The share of their words that two units must have in common. */
const ALIKE = 0.5;
/** A unit that was only cut short or added to counts as this alike, if enough words are left. */
const CONTAINED = { likeness: 0.6, fewestWords: 4 };
/** In words, of which each mark of "- **Status:**" is one. */
const LONGEST_LABEL = 16;

/** A number for each unit. A collision does no harm, since the words are compared after all. */
function hashes({ ids, units }: Words): number[] {
  return units.slice(1).map((end, unit) => {
    let hash = 0;
    for (let at = units[unit]; at < end; at++) {
      hash = (Math.imul(hash, 0x01000193) + ids[at] + 1) & 0x3fffffff;
    }
    return hash;
  });
}

const wordsIn = ({ ids, units }: Words, unit: number): Set<number> =>
  new Set(ids.slice(units[unit], units[unit + 1]));

function likeness(one: number[], other: Set<number>): number {
  let shared = 0;
  for (const id of one) if (other.has(id)) shared++;
  const contained = shared >= CONTAINED.fewestWords && shared === Math.min(one.length, other.size);
  return Math.max((2 * shared) / (one.length + other.size), contained ? CONTAINED.likeness : 0);
}

/** What stands before a colon near the start, as in "**Status:** Draft". */
function labelOf(words: Words, unit: number): string | undefined {
  const from = words.units[unit];
  const to = Math.min(words.units[unit + 1], from + LONGEST_LABEL);
  for (let at = from + 1; at < to; at++) {
    if (!':：'.includes(wordAt(words, at))) continue;
    const label = textOf(words, from, at);
    return hasLetters(label) ? label : undefined;
  }
  return undefined;
}

/** The chain of alike units, in order on both sides, whose likeness adds up to the most. */
function alike(old: Words, now: Words, gap: Gap): Pair[] {
  if (isOneSided(gap) || oldLength(gap) * newLength(gap) > MOST_PAIRS) return [];
  const newUnits = Array.from({ length: newLength(gap) }, (_, at) =>
    wordsIn(now, gap.newFrom + at),
  );
  const newLabels = newUnits.map((_, at) => labelOf(now, gap.newFrom + at));
  // For each number of new units, the best chain among them and the old units so far.
  let best: { score: number; last?: Link }[] = Array(newUnits.length + 1).fill({ score: 0 });
  for (let oldAt = gap.oldFrom; oldAt < gap.oldTo; oldAt++) {
    const oldUnit = [...wordsIn(old, oldAt)];
    const label = labelOf(old, oldAt);
    const next = [best[0]];
    newUnits.forEach((newUnit, at) => {
      const without = best[at + 1].score > next[at].score ? best[at + 1] : next[at];
      // Units under the same label are alike, whatever their values.
      const least = label && label === newLabels[at] ? ALIKE : 0;
      const share = Math.max(least, likeness(oldUnit, newUnit));
      const score = best[at].score + share;
      if (share < ALIKE || score <= without.score) next.push(without);
      else next.push({ score, last: { oldAt, newAt: gap.newFrom + at, before: best[at].last } });
    });
    best = next;
  }
  return chainTo(best[newUnits.length].last);
}

/** Turns indices of units into indices of words. */
export const inWords = (old: Words, now: Words, gap: Gap): Gap => ({
  oldFrom: old.units[gap.oldFrom],
  oldTo: old.units[gap.oldTo],
  newFrom: now.units[gap.newFrom],
  newTo: now.units[gap.newTo],
});

const sameWords = (old: Words, now: Words, gap: Gap): boolean =>
  oldLength(gap) === newLength(gap) &&
  old.ids.slice(gap.oldFrom, gap.oldTo).every((id, at) => id === now.ids[gap.newFrom + at]);

export function pairUnits(old: Words, now: Words): Pairing {
  const units = pairingOf(hashes(old), hashes(now));
  pairUp(units, { oldFrom: 0, oldTo: units.old.length, newFrom: 0, newTo: units.now.length });
  for (const gap of gapsOf(units)) {
    // A paragraph that was only split in two is left to the words.
    if (sameWords(old, now, inWords(old, now, gap))) continue;
    for (const { oldAt, newAt } of alike(old, now, gap)) units.partners[oldAt] = newAt;
  }
  return units;
}
