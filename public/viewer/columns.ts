// Shares a table's width among its columns, so that only the longest words ever break. It counts
// characters, and measures nothing, since it has to hold on paper too.
import { type Cell, type Row, textOf } from '../markdown/tree.ts';

/** About this many characters fit across the column of text, and across a sheet of paper. */
const ROOM = 90;
/** A cell's padding and border, in characters. */
const PADDING = 3;
/** The range in which the length of the longest unbroken word is chosen. */
const UNBROKEN = { least: 8, most: 40, whenCrowded: 20 };
/** Chinese and Japanese may break after any character. */
const BREAKS = /[\s\u2E80-\u9FFF\uFF00-\uFFEF]+/;

export interface Columns {
  /** A word that is longer than this may break. */
  unbroken: number;
  /** Whether there are too many columns to fit, however their words break. */
  isCrowded: boolean;
}

export function longestWord(text: string, cell: Cell): number {
  const parts = cell.children.map((node) => (node.tag === 'break' ? ' ' : textOf(text, node)));
  const words = parts.join('').split(BREAKS);
  return words.reduce((longest, word) => Math.max(longest, word.length), 1);
}

export function columnsOf(text: string, rows: Row[]): Columns {
  const longest: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.children.entries()) {
      longest[column] = Math.max(longest[column] ?? 0, longestWord(text, cell));
    }
  }
  for (let unbroken = UNBROKEN.most; unbroken >= UNBROKEN.least; unbroken--) {
    const width = longest.reduce((sum, length) => sum + Math.min(length, unbroken) + PADDING, 0);
    if (width <= ROOM) return { unbroken, isCrowded: false };
  }
  return { unbroken: UNBROKEN.whenCrowded, isCrowded: true };
}
