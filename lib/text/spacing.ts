// Compares what stands between words: spaces, line breaks, and the marks of quotes. Every
// difference is a change, except the two that are named here: re-wrapping and a table's padding.
import type { Gap } from './align.ts';
import { bisect } from './lines.ts';
import type { Change, Span } from './types.ts';
import { startsRow, type Words, wordAt } from './words.ts';

/** What stands before the word at `index`, which may be one past the last. */
interface Spacing extends Span {
  words: Words;
  index: number;
  text: string;
}

/** Chinese and Japanese are wrapped where there was no space. */
const UNSPACED = /[\u3000-\u30FF\u3400-\u9FFF\uFF00-\uFFEF]/;
const WRAP = /^ ?\n[ \t>]*$/;

function spacingBefore(words: Words, index: number): Spacing {
  const start = words.ends[index - 1] ?? 0;
  let end = words.starts[index] ?? words.text.length;
  // Agents and shells add and drop a text's last line break.
  while (index === words.ids.length && end > start && words.text[end - 1] === '\n') end--;
  return { words, index, start, end, text: words.text.slice(start, end) };
}

const rowAt = (words: Words, index: number) => words.rows[words.rowOf[index]];

const breaksLine = ({ text }: Spacing): boolean => text.includes('\n');

function isVerbatim({ words: { verbatim }, start }: Spacing): boolean {
  return verbatim[bisect(verbatim.length, (at) => verbatim[at].end > start)]?.start < start;
}

function isInCode(spacing: Spacing): boolean {
  const { words, index } = spacing;
  return rowAt(words, index - 1)?.code || rowAt(words, index)?.code || isVerbatim(spacing);
}

/** Whether `wrapped` is a line break within a paragraph, where `flat` has none. */
function isWrapOf(wrapped: Spacing, flat: Spacing): boolean {
  if (!WRAP.test(wrapped.text) || !rowAt(wrapped.words, wrapped.index)?.continues) return false;
  const neighbours = flat.words.text.slice(flat.start - 1, flat.end + 1);
  return flat.text === ' ' || (flat.text === '' && UNSPACED.test(neighbours));
}

const isBar = (words: Words, index: number): boolean =>
  wordAt(words, index) === '|' && words.text[words.starts[index] - 1] !== '\\';

function withoutPadding({ words, index, text }: Spacing): string {
  if (!rowAt(words, index - 1)?.table) return text;
  const isAtEdge = startsRow(words, index) || isBar(words, index - 1) || isBar(words, index);
  return isAtEdge ? text.replace(/^[ \t]+/, '') : text;
}

function isSame(old: Spacing, now: Spacing): boolean {
  if (old.text === now.text) return true;
  if (isVerbatim(old) || isVerbatim(now)) return false;
  if (withoutPadding(old) === withoutPadding(now)) return true;
  return !isInCode(old) && !isInCode(now) && (isWrapOf(old, now) || isWrapOf(now, old));
}

/** Whether an old and a new word have the same before them. */
export const hasSameSpacing = (old: Words, oldAt: number, now: Words, newAt: number): boolean =>
  isSame(spacingBefore(old, oldAt), spacingBefore(now, newAt));

/** The smallest change that makes `added`, which stands at `at`, of `removed`. */
function difference(removed: string, added: string, at: number): Change[] {
  if (removed === added) return [];
  const shorter = Math.min(removed.length, added.length);
  let tail = 0;
  while (tail < shorter && removed.at(-1 - tail) === added.at(-1 - tail)) tail++;
  let head = 0;
  while (head + tail < shorter && removed[head] === added[head]) head++;
  const start = at + head;
  const text = removed.slice(head, removed.length - tail);
  const removals = text ? [{ at: start, text, lines: false, spelled: true }] : [];
  return [{ start, end: at + added.length - tail, removals }];
}

const changesOf = (old: Spacing, now: Spacing): Change[] =>
  isSame(old, now) ? [] : difference(old.text, now.text, now.start);

/** The changes between the words of a stretch that is kept. */
export function spacingWithin(kept: Gap, old: Words, now: Words): Change[] {
  const changes: Change[] = [];
  for (let step = 0; kept.oldFrom + step < kept.oldTo; step++) {
    const before = spacingBefore(old, kept.oldFrom + step);
    const after = spacingBefore(now, kept.newFrom + step);
    if (before.text !== after.text) changes.push(...changesOf(before, after));
  }
  return changes;
}

/** What is before the first word of a kept line: its indent, and the marks of its quotes. */
function changedLead(old: Spacing, now: Spacing): Change[] {
  const startsLine = ({ words, index }: Spacing): boolean =>
    index < words.ids.length && startsRow(words, index);
  const leadOf = ({ text }: Spacing): string => text.slice(text.lastIndexOf('\n') + 1);
  if (!startsLine(old) || !startsLine(now)) return [];
  return difference(leadOf(old), leadOf(now), now.end - leadOf(now).length);
}

/** An item's depth is part of its marker. Where only the depth differs, that is the change. */
export function changedDepth(gap: Gap, old: Words, now: Words): Change | undefined {
  const { oldFrom, oldTo, newFrom, newTo } = gap;
  const isOneWord = oldTo - oldFrom === 1 && newTo - newFrom === 1;
  if (!isOneWord || wordAt(old, oldFrom) !== wordAt(now, newFrom)) return undefined;
  return changedLead(spacingBefore(old, oldFrom), spacingBefore(now, newFrom)).at(0);
}

/** What is after the last word of a kept line. */
function changedTrail(old: Spacing, now: Spacing): Change[] {
  const endsLine = ({ words, index }: Spacing): boolean => index > 0 && startsRow(words, index);
  const trailOf = (spacing: Spacing): string => withoutPadding(spacing).split('\n', 1)[0];
  return endsLine(old) && endsLine(now) ? difference(trailOf(old), trailOf(now), now.start) : [];
}

/** In code, "# rm" must not become "# note" and "rm" with only "note" marked. */
function codeAround(gap: Gap, edges: [Spacing, Spacing][], old: Words, now: Words): Change[] {
  const isInOneLine = (words: Words, from: number, to: number): boolean =>
    from > 0 && words.rowOf[from - 1] === words.rowOf[to];
  const splitsOrJoins =
    isInOneLine(old, gap.oldFrom, gap.oldTo) !== isInOneLine(now, gap.newFrom, gap.newTo);
  const isOneSided = gap.oldFrom === gap.oldTo || gap.newFrom === gap.newTo;
  // A word that comes or goes takes its own space with it.
  const keepsItsSpace = isOneSided && edges.some(([was, is]) => was.text && was.text === is.text);
  return edges.flatMap(([was, is]) => {
    if (!isInCode(was) && !isInCode(is)) return [];
    if (breaksLine(was) !== breaksLine(is)) return splitsOrJoins ? changesOf(was, is) : [];
    const isPlain = !breaksLine(was) && !keepsItsSpace && gap.newFrom < gap.newTo;
    const isAtEnd = [was, is].some(({ words, index }) => startsRow(words, index));
    return isPlain && !isAtEnd ? changesOf(was, is) : [];
  });
}

/** The changes on both sides of a gap, which the marks on its words would not tell. */
export function spacingAround(gap: Gap, old: Words, now: Words): Change[] {
  const edge = (oldAt: number, newAt: number): [Spacing, Spacing] => [
    spacingBefore(old, oldAt),
    spacingBefore(now, newAt),
  ];
  const before = edge(gap.oldFrom, gap.newFrom);
  const after = edge(gap.oldTo, gap.newTo);
  const inCode = codeAround(gap, [before, after], old, now);
  // Where words were only removed, both edges are the same place in the new text.
  const once = gap.newFrom === gap.newTo ? inCode.slice(0, 1) : inCode;
  return [...changedTrail(...before), ...once, ...changedLead(...after)];
}
