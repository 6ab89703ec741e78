// Pairs the words of two texts: whole lines that stand once in each, then the words between them.
import { diffArrays } from 'diff';
import { bisect } from '../../lib/review/lines.ts';
import { firstOf, startsRow, type Words, wordAt } from './words.ts';

/** Indices from `a0` to `a1` on the old side and from `b0` to `b1` on the new one. The ends are exclusive. */
export type Gap = [a0: number, a1: number, b0: number, b1: number];

/** Past this many edits a gap is first split at its rarest words, since the exact diff takes their square in time. */
const MOST_EDITS = 400;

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
function pairUp<T>(a: T[], b: T[], whole: Gap, pairs: Int32Array, settle?: (gap: Gap) => boolean): void {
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
export function gapsOf(pairs: Int32Array, newLength: number): Gap[] {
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
    const room = gap[0] === gap[1] || gap[2] === gap[3] ? Math.min(gap[0] - (smoothed.at(-1)?.[1] ?? 0), 30) : 0;
    for (let by = 0; by <= room && (by === 0 || side.ids[from - by] === side.ids[to - by]); by++) {
      if (!startsRow(side, from - by) || !startsRow(side, to - by)) continue;
      gap = gap.map((index) => index - by) as Gap;
      break;
    }
    for (let last = smoothed.at(-1); last; last = smoothed.at(-1)) {
      const between = gap[0] - last[1];
      const stray = between <= 3 && between * 2 < Math.min(size(last), size(gap));
      const kept = stray ? Array.from({ length: between }, (_, index) => last[1] + index) : [];
      if (!stray || kept.some((index) => wordAt(old, index) === '|')) break;
      gap = [last[0], gap[1], last[2], gap[3]];
      smoothed.pop();
    }
    smoothed.push(gap);
  }
  return smoothed;
}

/** What differs between two texts, in order. Every word outside these gaps is the same in both. */
export function align(old: Words, now: Words): Gap[] {
  const lines = (words: Words): string[] =>
    words.rows.map(({ first }, row) => words.ids.slice(first, firstOf(words, row + 1)).join());
  const rows = new Int32Array(old.rows.length).fill(-1);
  pairUp(lines(old), lines(now), [0, old.rows.length, 0, now.rows.length], rows);

  const pairs = new Int32Array(old.ids.length).fill(-1);
  rows.forEach((partner, row) => {
    for (let i = firstOf(old, row), j = firstOf(now, partner); partner !== -1 && i < firstOf(old, row + 1); )
      pairs[i++] = j++;
  });
  function settle(gap: Gap): boolean {
    if (unrelated(old.ids, now.ids, gap)) return true;
    let [i, a1, j, b1] = gap;
    const parts = diffArrays(old.ids.slice(i, a1), now.ids.slice(j, b1), { maxEditLength: MOST_EDITS });
    for (const { added, removed, count } of parts ?? []) {
      if (added) j += count;
      else if (removed) i += count;
      else for (const end = i + count; i < end; ) pairs[i++] = j++;
    }
    return parts !== undefined;
  }
  for (const gap of gapsOf(pairs, now.ids.length)) pairUp(old.ids, now.ids, gap, pairs, settle);
  return smooth(gapsOf(pairs, now.ids.length), old, now);
}
