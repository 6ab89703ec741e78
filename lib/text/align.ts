// Pairs the words of two texts: equal paragraphs, items and rows first, then similar ones, then the words in them.
import { diffArrays } from 'diff';
import { bisect } from './lines.ts';
import { startsRow, type Words, wordAt } from './words.ts';

/** Indices from `a0` to `a1` on the old side and from `b0` to `b1` on the new one. The ends are exclusive. */
export type Gap = [a0: number, a1: number, b0: number, b1: number];

/** Past this many edits a gap is first split at its rarest words, since the exact diff takes their square in time. */
const MOST_EDITS = 400;
const MOST_UNIT_PAIRS = 20_000;

/** The longest chain, in order on both sides, of items that stand exactly once in each. */
function anchors<T>(a: T[], b: T[], [a0, a1, b0, b1]: Gap): [number, number][] {
  const once = (items: T[], from: number, to: number): Map<T, number> => {
    const places = new Map<T, number>();
    for (let at = from; at < to; at++) places.set(items[at], places.has(items[at]) ? -1 : at);
    return places;
  };
  const inB = once(b, b0, b1);
  type Link = { pair: [number, number]; before?: Link };
  const tails: Link[] = [];
  for (const [item, i] of once(a, a0, a1)) {
    const j = inB.get(item) ?? -1;
    if (i === -1 || j === -1) continue;
    const length = bisect(tails.length, (index) => tails[index].pair[1] > j);
    tails[length] = { pair: [i, j], before: tails[length - 1] };
  }
  const chain: [number, number][] = [];
  for (let link = tails.at(-1); link; link = link.before) chain.push(link.pair);
  return chain.reverse();
}

/** Pairs equal ends and anchors, over and over. `settle` may take a gap on itself, and says whether it did. */
function pairUp<T>(
  a: T[],
  b: T[],
  whole: Gap,
  pairs: Int32Array,
  settle?: (gap: Gap) => boolean,
): void {
  const gaps = [whole];
  for (let gap = gaps.pop(); gap; gap = gaps.pop()) {
    let [a0, a1, b0, b1] = gap;
    while (a0 < a1 && b0 < b1 && a[a0] === b[b0]) pairs[a0++] = b0++;
    while (a0 < a1 && b0 < b1 && a[a1 - 1] === b[b1 - 1]) pairs[--a1] = --b1;
    if (a0 === a1 || b0 === b1 || settle?.([a0, a1, b0, b1])) continue;
    const chain = anchors(a, b, [a0, a1, b0, b1]);
    for (const [i, j] of chain) {
      pairs[i] = j;
      gaps.push([a0, i, b0, j]);
      [a0, b0] = [i + 1, j + 1];
    }
    if (chain.length > 0) gaps.push([a0, a1, b0, b1]);
  }
}

/** Whether two long stretches share too few runs of three words for a closer look to find anything but chance. */
function unrelated(a: number[], b: number[], [a0, a1, b0, b1]: Gap): boolean {
  const shorter = Math.min(a1 - a0, b1 - b0);
  const triple = (ids: number[], at: number): number =>
    (Math.imul(ids[at], 0x9e3779b1) ^ Math.imul(ids[at + 1], 0x85ebca6b) ^ ids[at + 2]) >> 0;
  if (shorter < 40) return false;
  const seen = new Set<number>();
  for (let at = a0; at < a1 - 2; at++) seen.add(triple(a, at));
  let shared = 0;
  for (let at = b0; at < b1 - 2; at++) shared += Number(seen.delete(triple(b, at)));
  return shared < Math.min(shorter, shared + seen.size) * 0.06;
}

/** The stretches that have no partner. */
function gapsOf(pairs: Int32Array, newLength: number): Gap[] {
  const gaps: Gap[] = [];
  for (let i = 0, a0 = 0, b0 = 0; i <= pairs.length; i++) {
    const j = pairs[i] ?? newLength;
    if (j === -1) continue;
    if (i > a0 || j > b0) gaps.push([a0, i, b0, j]);
    [a0, b0] = [i + 1, j + 1];
  }
  return gaps;
}

/** Makes the gaps read well: whole lines stay whole, and a stray "the" between two rewordings joins them. */
function smooth(gaps: Gap[], old: Words, now: Words): Gap[] {
  const size = ([a0, a1, b0, b1]: Gap): number => Math.max(a1 - a0, b1 - b0);
  const smoothed: Gap[] = [];
  for (let gap of gaps) {
    const [side, from, to] = gap[0] === gap[1] ? [now, gap[2], gap[3]] : [old, gap[0], gap[1]];
    const room =
      gap[0] === gap[1] || gap[2] === gap[3]
        ? Math.min(gap[0] - (smoothed.at(-1)?.[1] ?? 0), 30)
        : 0;
    for (let by = 0; by <= room && (by === 0 || side.ids[from - by] === side.ids[to - by]); by++) {
      if (!startsRow(side, from - by) || !startsRow(side, to - by)) continue;
      gap = gap.map((index) => index - by) as Gap;
      break;
    }
    for (let last = smoothed.at(-1); last; last = smoothed.at(-1)) {
      const between = gap[0] - last[1];
      const onNewLine = startsRow(old, gap[0]) && startsRow(now, gap[2]);
      const stray = !onNewLine && between <= 3 && between * 2 < Math.min(size(last), size(gap));
      const kept = stray ? Array.from({ length: between }, (_, index) => last[1] + index) : [];
      if (!stray || kept.some((index) => wordAt(old, index) === '|')) break;
      gap = [last[0], gap[1], last[2], gap[3]];
      smoothed.pop();
    }
    smoothed.push(gap);
  }
  return smoothed;
}

/** Pairs, in order, the units of a gap that share at least half of their words. */
function alike(old: Words, now: Words, [a0, a1, b0, b1]: Gap): [number, number][] {
  if (a0 === a1 || b0 === b1 || (a1 - a0) * (b1 - b0) > MOST_UNIT_PAIRS) return [];
  type Chain = { score: number; pair?: [number, number]; before?: Chain };
  const setOf = ({ ids, units }: Words, unit: number): Set<number> =>
    new Set(ids.slice(units[unit], units[unit + 1]));
  const sets = Array.from({ length: b1 - b0 }, (_, j) => setOf(now, b0 + j));
  let best: Chain[] = Array(b1 - b0 + 1).fill({ score: 0 });
  for (let i = a0; i < a1; i++) {
    const own = [...setOf(old, i)];
    const next = [best[0]];
    sets.forEach((other, j) => {
      const shared = own.filter((id) => other.has(id)).length;
      // One that was only cut short, or added to, is alike too.
      const within = shared >= 4 && shared === Math.min(own.length, other.size);
      const share = Math.max((2 * shared) / (own.length + other.size), within ? 0.6 : 0);
      const paired: Chain = {
        score: share >= 0.5 ? best[j].score + share : 0,
        pair: [i, b0 + j],
        before: best[j],
      };
      next.push([next[j], best[j + 1], paired].reduce((a, b) => (b.score > a.score ? b : a)));
    });
    best = next;
  }
  const chain: [number, number][] = [];
  for (let link = best.at(-1); link?.pair; link = link.before) chain.push(link.pair);
  return chain;
}

/** A number for each unit. Units that collide do no harm, since the words of every pair are compared after all. */
function hashes({ ids, units }: Words): number[] {
  return units.slice(1).map((end, unit) => {
    let hash = 0;
    for (let at = units[unit]; at < end; at++)
      hash = (Math.imul(hash, 0x01000193) + ids[at] + 1) & 0x3fffffff;
    return hash;
  });
}

/** What differs between two texts, in order. Every word outside these gaps is the same in both. */
export function align(old: Words, now: Words): Gap[] {
  const [oldUnits, newUnits] = [hashes(old), hashes(now)];
  const inWords = ([a0, a1, b0, b1]: Gap): Gap => [
    old.units[a0],
    old.units[a1],
    now.units[b0],
    now.units[b1],
  ];
  const units = new Int32Array(oldUnits.length).fill(-1);
  pairUp(oldUnits, newUnits, [0, oldUnits.length, 0, newUnits.length], units);
  for (const gap of gapsOf(units, newUnits.length)) {
    // A paragraph that was only split in two is left to the words.
    const [a0, a1, b0, b1] = inWords(gap);
    if (a1 - a0 === b1 - b0 && old.ids.slice(a0, a1).every((id, at) => id === now.ids[b0 + at]))
      continue;
    for (const [i, j] of alike(old, now, gap)) units[i] = j;
  }

  const pairs = new Int32Array(old.ids.length).fill(-1);
  function settle(gap: Gap): boolean {
    if (unrelated(old.ids, now.ids, gap)) return true;
    let [i, a1, j, b1] = gap;
    const parts = diffArrays(old.ids.slice(i, a1), now.ids.slice(j, b1), {
      maxEditLength: MOST_EDITS,
    });
    for (const { added, removed, count } of parts ?? []) {
      if (added) j += count;
      else if (removed) i += count;
      else for (const end = i + count; i < end; ) pairs[i++] = j++;
    }
    return parts !== undefined;
  }
  const paired = [...units].flatMap((j, i): Gap[] => (j === -1 ? [] : [[i, i + 1, j, j + 1]]));
  for (const gap of [...paired, ...gapsOf(units, newUnits.length)]) {
    const [a0, a1, b0, b1] = inWords(gap);
    pairUp(old.ids, now.ids, [a0, a1, b0, b1], pairs, settle);
    // Several lines that have little in common read better as removed and added whole.
    const kept = (): number => pairs.subarray(a0, a1).filter((partner) => partner !== -1).length;
    if (gap[1] - gap[0] + gap[3] - gap[2] > 2 && kept() < Math.min(a1 - a0, b1 - b0) * 0.7)
      pairs.fill(-1, a0, a1);
  }
  return smooth(gapsOf(pairs, now.ids.length), old, now);
}
