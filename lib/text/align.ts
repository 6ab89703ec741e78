// Pairs the words of two texts: first their paragraphs, items and rows, then the words in those.
import { diffArrays } from 'diff';
import {
  type Gap,
  gapsOf,
  newLength,
  oldLength,
  type Pairing,
  pairingOf,
  pairUp,
  UNPAIRED,
} from './align/pairs.ts';
import { smooth } from './align/smooth.ts';
import { inWords, pairUnits } from './align/units.ts';
import type { Words } from './words.ts';

export type { Gap };

/** The exact diff takes the square of the edits in time. Past this, a gap is split first. */
const MOST_EDITS = 400;
/** Stretches of this many words are unrelated if they share less of their runs of three words. */
const RELATED = { fewestWords: 40, share: 0.06 };
/** Several units that keep less of their words read better as removed and added whole. */
const WORTH_KEEPING = 0.7;

const hashOfThree = (ids: number[], at: number): number =>
  Math.imul(ids[at], 0x9e3779b1) ^ Math.imul(ids[at + 1], 0x85ebca6b) ^ ids[at + 2];

/** Whether a closer look at a gap would find nothing but chance. */
function unrelated({ old, now }: Pairing, gap: Gap): boolean {
  const shorter = Math.min(oldLength(gap), newLength(gap));
  if (shorter < RELATED.fewestWords) return false;
  const runs = new Set<number>();
  for (let at = gap.oldFrom; at < gap.oldTo - 2; at++) runs.add(hashOfThree(old, at));
  const possible = Math.min(shorter, runs.size);
  let shared = 0;
  for (let at = gap.newFrom; at < gap.newTo - 2; at++) {
    if (runs.delete(hashOfThree(now, at))) shared++;
  }
  return shared < possible * RELATED.share;
}

/** Pairs as many words of a gap as can be, unless that takes too many edits. Says if it did. */
function pairExactly({ old, now, partners }: Pairing, gap: Gap): boolean {
  const oldWords = old.slice(gap.oldFrom, gap.oldTo);
  const newWords = now.slice(gap.newFrom, gap.newTo);
  const parts = diffArrays(oldWords, newWords, { maxEditLength: MOST_EDITS });
  if (!parts) return false;
  let oldAt = gap.oldFrom;
  let newAt = gap.newFrom;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) {
      for (let step = 0; step < count; step++) partners[oldAt + step] = newAt + step;
    }
    if (!added) oldAt += count;
    if (!removed) newAt += count;
  }
  return true;
}

function unpairIfMostlyNew({ partners }: Pairing, gap: Gap): void {
  const own = partners.subarray(gap.oldFrom, gap.oldTo);
  const kept = own.filter((partner) => partner !== UNPAIRED).length;
  if (kept < Math.min(oldLength(gap), newLength(gap)) * WORTH_KEEPING) own.fill(UNPAIRED);
}

/** What differs between two texts, in order. Every word outside these gaps is the same in both. */
export function align(old: Words, now: Words): Gap[] {
  const units = pairUnits(old, now);
  const words = pairingOf(old.ids, now.ids);
  const settle = (gap: Gap): boolean => unrelated(words, gap) || pairExactly(words, gap);

  units.partners.forEach((newFrom, oldFrom) => {
    if (newFrom === UNPAIRED) return;
    const pair = { oldFrom, oldTo: oldFrom + 1, newFrom, newTo: newFrom + 1 };
    pairUp(words, inWords(old, now, pair), settle);
  });
  for (const unpaired of gapsOf(units)) {
    const gap = inWords(old, now, unpaired);
    pairUp(words, gap, settle);
    const severalUnits = oldLength(unpaired) + newLength(unpaired) > 2;
    if (severalUnits) unpairIfMostlyNew(words, gap);
  }
  return smooth(gapsOf(words), old, now);
}
