// The old text that a gap removed, and where in the new text to show it.
import type { Gap } from './align.ts';
import type { Removal } from './types.ts';
import { offsetOf, rowEnd, rowStart, startsRow, textOf, type Words } from './words.ts';

interface Edit extends Gap {
  old: Words;
  now: Words;
}

const MARKER = /^(?:[-+*]|#+|\d+[.)])(?: \[.\])?(?: +|$)/;

const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

const endBefore = (words: Words, index: number): number => words.ends[index - 1] ?? 0;

const spaceBefore = (words: Words, index: number): string =>
  words.starts[index] > words.ends[index - 1] ? ' ' : '';

const blankLineBefore = (words: Words, index: number): boolean =>
  /\n\s*\n/.test(words.text.slice(endBefore(words, index), offsetOf(words, index)));

/** The first word from `index` on that starts a line. */
const nextRowStart = (words: Words, index: number): number =>
  startsRow(words, index) ? index : rowEnd(words, index);

/** The marker of a heading or an item, and the dashes under a table's head, are no text to show. */
function shownText(old: Words, from: number, to: number): string {
  const text = textOf(old, from, to);
  const { code, delimiter } = old.rows[old.rowOf[from]];
  if (code) return text;
  if (delimiter) return '';
  return startsRow(old, from) ? text.replace(MARKER, '') : text;
}

function endOfLine({ old, now, oldFrom, newFrom, newTo }: Edit, to: number): Removal {
  const text = shownText(old, oldFrom, to);
  const replaced = newFrom < newTo && !startsRow(now, newFrom);
  if (replaced) return { at: offsetOf(now, newFrom), text, lines: false };
  return { at: endBefore(now, newFrom), text: spaceBefore(old, oldFrom) + text, lines: false };
}

function placeOfLines({ old, now, oldFrom, newFrom, newTo }: Edit): number {
  const next = nextRowStart(now, newFrom);
  // The last rows of a table, or items of a list, stay with the rest of it.
  const endedBlock =
    oldFrom > 0 &&
    newFrom === newTo &&
    next === newFrom &&
    !blankLineBefore(old, oldFrom) &&
    blankLineBefore(now, newFrom);
  if (endedBlock || next === now.ids.length) return endBefore(now, next);
  return lineStart(now.text, offsetOf(now, next));
}

function wholeLines(edit: Edit, from: number, to: number): Removal {
  const { text, starts, ends } = edit.old;
  const removed = text.slice(lineStart(text, starts[from]), ends[to - 1]);
  return { at: placeOfLines(edit), text: removed, lines: true };
}

function startOfLine({ old, now, oldTo, newFrom, newTo }: Edit, from: number): Removal {
  const at = offsetOf(now, Math.max(newFrom, rowStart(now, newTo)));
  const space = newFrom === newTo ? spaceBefore(old, oldTo) : '';
  return { at, text: shownText(old, from, oldTo) + space, lines: false };
}

/** A gap that removed no text to show: an indent, a marker, or a part of the dashes of a table. */
function markup({ old, now, oldFrom, oldTo, newFrom, newTo }: Edit, at: number): Removal[] {
  const text = textOf(old, oldFrom, oldTo);
  // The new number or box of an item says enough.
  if (newFrom < newTo && /[\d[]/.test(text)) return [];
  // An indent that only grew lost nothing.
  if (newFrom < newTo && !text.trim() && textOf(now, newFrom, newTo).startsWith(text)) return [];
  return [{ at, text, lines: false, spelled: true }];
}

/** A gap removes up to three pieces: the end of one line, whole lines, and the start of another. */
export function removalsOf(gap: Gap, old: Words, now: Words): Removal[] {
  const { oldFrom, oldTo, newFrom, newTo } = gap;
  if (oldFrom === oldTo) return [];
  const edit = { oldFrom, oldTo, newFrom, newTo, old, now };
  const linesFrom = Math.min(oldTo, nextRowStart(old, oldFrom));
  const linesTo = Math.max(linesFrom, rowStart(old, oldTo));
  const pieces: Removal[] = [];
  if (oldFrom < linesFrom) pieces.push(endOfLine(edit, linesFrom));
  if (linesFrom < linesTo) pieces.push(wholeLines(edit, linesFrom, linesTo));
  if (linesTo < oldTo) pieces.push(startOfLine(edit, linesTo));
  const shown = pieces.filter(({ text }) => text.trim());
  return shown.length > 0 ? shown : markup(edit, pieces[0].at);
}
