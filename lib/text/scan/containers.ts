// Quotes, list items and footnotes: the blocks that hold other blocks.
import { advance, atEnd, CODE_INDENT, type Cursor, nextOf, restOf } from './cursor.ts';
import { isRule } from './marks.ts';

export interface Item {
  type: 'item';
  /** The bullet, or what follows the number. Neighbours with the same sign are one list. */
  sign: string;
  number: number | undefined;
  /** The indent that its later lines need. */
  width: number;
  /** An item with nothing after its marker is `empty`, and a blank line then ends it. */
  state: 'empty' | 'filled' | 'ended';
}

export type Container = Item | { type: 'quote' } | { type: 'footnote'; inFootnote: boolean };

const ITEM_MARKER = /^(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$)/;
const FOOTNOTE_MARKER = /^\[\^(?:\\[[\]\\]|\\(?![[\]\\])|[^[\]\\ \t]){1,999}\]:/;
const FOOTNOTE_WIDTH = 4;

function takeIndent(cursor: Cursor, width: number): boolean {
  if (cursor.indent < width) return false;
  cursor.indent -= width;
  return true;
}

function takeQuoteMark(cursor: Cursor): boolean {
  if (cursor.indent >= CODE_INDENT || nextOf(cursor) !== '>') return false;
  advance(cursor, 1);
  takeIndent(cursor, 1);
  return true;
}

function continueItem(item: Item, cursor: Cursor): boolean {
  if (atEnd(cursor)) {
    if (item.state === 'empty') item.state = 'ended';
    return true;
  }
  if (item.state === 'ended') return false;
  item.state = 'filled';
  return takeIndent(cursor, item.width);
}

/** Takes a container's mark or indent from the line, and says whether the line has it. */
export function continueContainer(container: Container, cursor: Cursor): boolean {
  if (container.type === 'item') return continueItem(container, cursor);
  if (container.type === 'quote') return takeQuoteMark(cursor);
  // To micromark, a footnote directly in another needs no indent of its own.
  if (container.inFootnote && cursor.indent === 0) return true;
  return atEnd(cursor) || takeIndent(cursor, FOOTNOTE_WIDTH);
}

function openItem(cursor: Cursor, interrupting: boolean): Item | undefined {
  const line = restOf(cursor);
  const marker = ITEM_MARKER.exec(line)?.[0];
  if (!marker || isRule(line)) return undefined;
  const digits = marker.slice(0, -1);
  // A wrapped sentence may go on with "1984." or a lone "-".
  if (interrupting && ((digits && digits !== '1') || /^\S+[ \t]*$/.test(line))) return undefined;

  const before = cursor.indent;
  advance(cursor, marker.length);
  const empty = atEnd(cursor);
  // Any more spaces start indented code.
  const after = empty || cursor.indent > CODE_INDENT ? 1 : cursor.indent;
  takeIndent(cursor, after);
  return {
    type: 'item',
    sign: marker[digits.length],
    number: digits ? Number(digits) : undefined,
    width: before + marker.length + after,
    state: empty ? 'empty' : 'filled',
  };
}

function openFootnote(cursor: Cursor, parent: Container | undefined): Container | undefined {
  const marker = FOOTNOTE_MARKER.exec(restOf(cursor))?.[0];
  if (!marker) return undefined;
  advance(cursor, marker.length);
  cursor.indent = 0;
  return { type: 'footnote', inFootnote: parent?.type === 'footnote' };
}

export function mayOpenContainer(cursor: Cursor): boolean {
  return cursor.indent < CODE_INDENT && '-*+>[0123456789'.includes(nextOf(cursor));
}

/** Takes the marker of a new container from the line, if it has one. */
export function openContainer(
  cursor: Cursor,
  parent: Container | undefined,
  interrupting: boolean,
): Container | undefined {
  if (!mayOpenContainer(cursor)) return undefined;
  if (takeQuoteMark(cursor)) return { type: 'quote' };
  return nextOf(cursor) === '[' ? openFootnote(cursor, parent) : openItem(cursor, interrupting);
}
