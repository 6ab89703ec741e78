// Pairs the equal items of two lists of numbers, in order.
import { bisect } from '../lines.ts';

/** A stretch of indices in the old list, and the stretch of the new one that is in its place. */
export interface Gap {
  oldFrom: number;
  /** Exclusive, as is `newTo`. */
  oldTo: number;
  newFrom: number;
  newTo: number;
}

export interface Pair {
  oldAt: number;
  newAt: number;
}

/** The last pair of a chain. */
export interface Link extends Pair {
  before: Link | undefined;
}

export interface Pairing {
  old: number[];
  now: number[];
  /** For each old index, the new one that it is paired with, or `UNPAIRED`. */
  partners: Int32Array;
}

export const UNPAIRED = -1;
const REPEATED = -1;

export const pairingOf = (old: number[], now: number[]): Pairing => ({
  old,
  now,
  partners: new Int32Array(old.length).fill(UNPAIRED),
});

export const oldLength = (gap: Gap): number => gap.oldTo - gap.oldFrom;
export const newLength = (gap: Gap): number => gap.newTo - gap.newFrom;
export const isOneSided = (gap: Gap): boolean => oldLength(gap) === 0 || newLength(gap) === 0;

export function chainTo(last: Link | undefined): Pair[] {
  const chain: Pair[] = [];
  for (let link = last; link; link = link.before) chain.push(link);
  return chain.reverse();
}

function placesOf(items: number[], from: number, to: number): Map<number, number> {
  const places = new Map<number, number>();
  for (let at = from; at < to; at++) places.set(items[at], places.has(items[at]) ? REPEATED : at);
  return places;
}

/** The longest chain, in order on both sides, of items that stand exactly once in each. */
function anchors({ old, now }: Pairing, gap: Gap): Pair[] {
  const newPlaces = placesOf(now, gap.newFrom, gap.newTo);
  // Of the chains of each length, the one that ends first.
  const chains: Link[] = [];
  for (const [item, oldAt] of placesOf(old, gap.oldFrom, gap.oldTo)) {
    const newAt = newPlaces.get(item);
    if (newAt === undefined || newAt === REPEATED || oldAt === REPEATED) continue;
    const length = bisect(chains.length, (index) => chains[index].newAt > newAt);
    chains[length] = { oldAt, newAt, before: chains[length - 1] };
  }
  return chainTo(chains.at(-1));
}

/** Pairs what is equal at both ends of a gap, and gives what is left of it. */
function pairEnds({ old, now, partners }: Pairing, gap: Gap): Gap {
  let { oldFrom, oldTo, newFrom, newTo } = gap;
  while (oldFrom < oldTo && newFrom < newTo && old[oldFrom] === now[newFrom]) {
    partners[oldFrom++] = newFrom++;
  }
  while (oldFrom < oldTo && newFrom < newTo && old[oldTo - 1] === now[newTo - 1]) {
    partners[--oldTo] = --newTo;
  }
  return { oldFrom, oldTo, newFrom, newTo };
}

/** Pairs equal ends and anchors, over and over. `settle` may take a gap on, and says if it did. */
export function pairUp(pairing: Pairing, whole: Gap, settle?: (gap: Gap) => boolean): void {
  const waiting = [whole];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const gap = pairEnds(pairing, next);
    if (isOneSided(gap) || settle?.(gap)) continue;
    const chain = anchors(pairing, gap);
    for (const { oldAt, newAt } of chain) {
      pairing.partners[oldAt] = newAt;
      waiting.push({ oldFrom: gap.oldFrom, oldTo: oldAt, newFrom: gap.newFrom, newTo: newAt });
      gap.oldFrom = oldAt + 1;
      gap.newFrom = newAt + 1;
    }
    if (chain.length > 0) waiting.push(gap);
  }
}

/** The stretches that have no partner. */
export function gapsOf({ now, partners }: Pairing): Gap[] {
  const gaps: Gap[] = [];
  let oldFrom = 0;
  let newFrom = 0;
  for (let oldTo = 0; oldTo <= partners.length; oldTo++) {
    const newTo = oldTo < partners.length ? partners[oldTo] : now.length;
    if (newTo === UNPAIRED) continue;
    if (oldTo > oldFrom || newTo > newFrom) gaps.push({ oldFrom, oldTo, newFrom, newTo });
    oldFrom = oldTo + 1;
    newFrom = newTo + 1;
  }
  return gaps;
}
