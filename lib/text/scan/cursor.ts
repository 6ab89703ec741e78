// A place in a line, counted in columns, since a container may take only a part of a tab.

export interface Cursor {
  text: string;
  /** Where the line ends. */
  end: number;
  /** The offset of the next character that is no space or tab, or the line's end. */
  at: number;
  /** The column of that character, from 0. */
  column: number;
  /** The columns of space before it that no container has taken. */
  indent: number;
}

const TAB_STOP = 4;

/** With this much indent, a line starts nothing but indented code. */
export const CODE_INDENT = 4;

/** Steps over `length` characters, and over the spaces and tabs after them. */
export function advance(cursor: Cursor, length: number): void {
  const from = cursor.column + length;
  let column = from;
  let at = cursor.at + length;
  for (; at < cursor.end; at++) {
    const character = cursor.text[at];
    if (character === ' ') column++;
    else if (character === '\t') column += TAB_STOP - (column % TAB_STOP);
    else break;
  }
  cursor.at = at;
  cursor.column = column;
  cursor.indent = column - from;
}

export function cursorAt(text: string, start: number): Cursor {
  const lineBreak = text.indexOf('\n', start);
  const end = lineBreak === -1 ? text.length : lineBreak;
  const cursor = { text, end, at: start, column: 0, indent: 0 };
  advance(cursor, 0);
  return cursor;
}

export const atEnd = ({ at, end }: Cursor): boolean => at === end;

export const nextOf = ({ text, at }: Cursor): string => text[at];

export const restOf = ({ text, at, end }: Cursor): string => text.slice(at, end);
