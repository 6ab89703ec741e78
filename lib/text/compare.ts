// What changed between two texts, as marks on the new one.
import { align, type Gap } from './align.ts';
import { inOrder } from './lines.ts';
import { removalsOf } from './removals.ts';
import { changedDepth, spacingAround, spacingWithin } from './spacing.ts';
import type { Change, Removal } from './types.ts';
import { hasLetters, offsetOf, startsRow, type Words, wordsOf } from './words.ts';

export type { Change, Removal };

/** Which word of the old text is which of the new one. */
export interface Alignment {
  old: Words;
  now: Words;
  /** In order. Every word outside them is the same in both texts. */
  gaps: Gap[];
  rewritten: boolean;
}

export interface Comparison {
  extent: 'identical' | 'edited' | 'rewritten';
  changes: Change[];
  alignment: Alignment;
}

export interface Texts {
  before: string;
  after: string;
  /** Whether both are source code, and not markdown. */
  code: boolean;
}

/** A rewrite keeps less than this share of the shorter text's words. */
const KEPT_BY_AN_EDIT = 0.2;

const insideBox = (words: Words, index: number): boolean =>
  words.rows[words.rowOf[index]]?.boxed && !startsRow(words, index);

/** Old and new words side by side would bend a drawn box, so its lines change whole. */
function widenInBoxes(gaps: Gap[], old: Words, now: Words): Gap[] {
  const widened: Gap[] = [];
  for (let index = 0; index < gaps.length; index++) {
    let { oldFrom, oldTo, newFrom, newTo } = gaps[index];
    while (insideBox(old, oldFrom) || insideBox(now, newFrom)) {
      const touched = widened.at(-1)?.oldTo === oldFrom ? widened.pop() : undefined;
      oldFrom = touched?.oldFrom ?? oldFrom - 1;
      newFrom = touched?.newFrom ?? newFrom - 1;
    }
    while (insideBox(old, oldTo) || insideBox(now, newTo)) {
      const touched = gaps[index + 1]?.oldFrom === oldTo ? gaps[++index] : undefined;
      oldTo = touched?.oldTo ?? oldTo + 1;
      newTo = touched?.newTo ?? newTo + 1;
    }
    widened.push({ oldFrom, oldTo, newFrom, newTo });
  }
  return widened;
}

function changeOf(gap: Gap, old: Words, now: Words): Change {
  const { newFrom, newTo } = gap;
  const removals = removalsOf(gap, old, now);
  if (newFrom < newTo) return { start: now.starts[newFrom], end: now.ends[newTo - 1], removals };
  const at = removals[0]?.at ?? offsetOf(now, newFrom);
  return { start: at, end: at, removals };
}

/** Spacing that changed right beside changed words is part of that change. None overlap after. */
function joinTouching(changes: Change[], text: string): Change[] {
  const isInOneLine = ({ start, end }: Change): boolean => !text.slice(start, end).includes('\n');
  const joined: Change[] = [];
  for (const change of changes) {
    const last = joined.at(-1);
    const touches = last?.end === change.start && isInOneLine(last) && isInOneLine(change);
    if (last && (touches || change.start < last.end)) {
      last.end = Math.max(last.end, change.end);
      last.removals.push(...change.removals);
    } else joined.push(change);
  }
  return joined;
}

/** Each character of both texts is in a gap, in a word that is kept, or in compared spacing. */
function changesOf(gaps: Gap[], old: Words, now: Words): Change[] {
  const found: Change[][] = [];
  let oldFrom = 0;
  let newFrom = 0;
  for (const gap of gaps) {
    const kept = { oldFrom, oldTo: gap.oldFrom, newFrom, newTo: gap.newFrom };
    const change = changedDepth(gap, old, now) ?? changeOf(gap, old, now);
    found.push(spacingWithin(kept, old, now), [change], spacingAround(gap, old, now));
    oldFrom = gap.oldTo + 1;
    newFrom = gap.newTo + 1;
  }
  const rest = { oldFrom, oldTo: old.ids.length + 1, newFrom, newTo: now.ids.length + 1 };
  found.push(spacingWithin(rest, old, now));
  return joinTouching(inOrder(found.flat()), now.text);
}

/** Punctuation does not count, since any two texts share it. */
function isRewrite(old: Words, now: Words, gaps: Gap[], ids: Map<string, number>): boolean {
  const counts = [...ids.keys()].map(hasLetters);
  function count(words: Words, from = 0, to = words.ids.length): number {
    let found = 0;
    for (let at = from; at < to; at++) if (counts[words.ids[at]]) found++;
    return found;
  }
  const had = count(old);
  const lost = gaps.reduce((sum, { oldFrom, oldTo }) => sum + count(old, oldFrom, oldTo), 0);
  return had - lost < Math.min(had, count(now)) * KEPT_BY_AN_EDIT;
}

export function compareTexts({ before, after, code }: Texts): Comparison {
  const ids = new Map<string, number>();
  const old = wordsOf(before, code, ids);
  const now = wordsOf(after, code, ids);
  const gaps = align(old, now);
  const changes = changesOf(widenInBoxes(gaps, old, now), old, now);
  const rewritten = isRewrite(old, now, gaps, ids);
  const alignment = { old, now, gaps, rewritten };
  const isIdentical = changes.length === 0 && before.trimEnd() === after.trimEnd();
  if (isIdentical) return { extent: 'identical', changes, alignment };
  return { extent: rewritten ? 'rewritten' : 'edited', changes, alignment };
}
