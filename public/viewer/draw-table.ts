// Draws a table, and the rows that were removed from it.
import { html, nothing, type TemplateResult } from 'lit-html';
import { type Cell, type Row, type Table, textOf } from '../markdown/tree.ts';
import { type Columns, columnsOf, longestWord } from './columns.ts';
import { dirOf } from './direction.ts';
import { spelledOut } from './draw-invisible.ts';
import { removedLines, withRemovals } from './draw-marks.ts';
import { drawContent } from './draw-text.ts';
import { type Pen, stop } from './pen.ts';
import { scroller } from './scroller.ts';

/** Text that can break anywhere, as Chinese does, would be squeezed to one character a line. */
const LONGEST_NARROW_CELL = 4;
const ROWS = /^(?:\s*\|.*(?:\n|$)){1,50}$/;

function drawCell(pen: Pen, cell: Cell, isHead: boolean, { unbroken }: Columns): TemplateResult {
  const { text } = pen.view;
  const content = drawContent(pen, cell);
  const isLong = !isHead && textOf(text, cell).length > LONGEST_NARROW_CELL;
  const breaks = longestWord(text, cell) > unbroken;
  const names = [cell.align, isLong && 'long', breaks && 'breaks'].filter(Boolean).join(' ');
  if (isHead) return html`<th dir=${dirOf(pen, cell)} class=${names}>${content}</th>`;
  return html`<td dir=${dirOf(pen, cell)} class=${names}>${content}</td>`;
}

function drawRow(pen: Pen, row: Row, columns: Columns): TemplateResult {
  const cells = row.children.map((cell) => drawCell(pen, cell, row.isHead, columns));
  return html`<tr data-stop=${stop(pen, row)}>${cells}</tr>`;
}

function removedRow(line: string): TemplateResult {
  const inside = line.trim().replace(/^\||\|$/g, '');
  const words = inside.split(/(?<!\\)\|/).map((cell) => spelledOut(cell.replace(/^ +| $/g, '')));
  const cells = words.map((cell) => html`<td><del>${cell}</del></td>`);
  return html`<tr class="removed">${cells}</tr>`;
}

function removedRows(text: string, columns: number): unknown {
  if (ROWS.test(text)) return text.split('\n').map(removedRow);
  return html`<tr class="removed"><td colspan=${columns}>${removedLines(text)}</td></tr>`;
}

export function drawTable(pen: Pen, table: Table): TemplateResult {
  const { children: rows, end } = table;
  const columns = columnsOf(pen.view.text, rows);
  const [first] = rows;
  const head = first.isHead ? html`<thead>${drawRow(pen, first, columns)}</thead>` : nothing;
  const body = withRemovals(
    pen,
    { children: rows.filter(({ isHead }) => !isHead), end },
    (row) => drawRow(pen, row, columns),
    (text) => removedRows(text, first.children.length),
  );
  return html`<div
    class=${columns.isCrowded ? 'table crowded' : 'table'}
    dir=${dirOf(pen, table)}
    .style=${`--unbroken: ${columns.unbroken}; --columns: ${first.children.length}`}
  >${scroller(html`<table>${head}<tbody>${body}</tbody></table>`)}</div>`;
}
