// Draws a table, and the rows that were removed from it.
import { html, nothing, type TemplateResult } from 'lit-html';
import { type Cell, type Row, type Table, textOf } from '../markdown/tree.ts';
import { removedLines, withRemovals } from './draw-marks.ts';
import { drawContent } from './draw-text.ts';
import { type Pen, stop } from './pen.ts';

/** Text that can break anywhere, as Chinese does, would be squeezed to one character a line. */
const LONGEST_NARROW_CELL = 4;
const ROWS = /^(?:\s*\|.*(?:\n|$)){1,50}$/;

function drawCell(pen: Pen, cell: Cell, isHead: boolean): TemplateResult {
  const content = drawContent(pen, cell);
  if (isHead) return html`<th dir="auto" class=${cell.align}>${content}</th>`;
  const isLong = textOf(pen.view.text, cell).length > LONGEST_NARROW_CELL;
  return html`<td dir="auto" class="${cell.align} ${isLong ? 'long' : ''}">${content}</td>`;
}

function drawRow(pen: Pen, row: Row): TemplateResult {
  const cells = row.children.map((cell) => drawCell(pen, cell, row.isHead));
  return html`<tr data-stop=${stop(pen, row)}>${cells}</tr>`;
}

function removedRow(line: string): TemplateResult {
  const inside = line.trim().replace(/^\||\|$/g, '');
  const cells = inside.split(/(?<!\\)\|/).map((cell) => html`<td><del>${cell.trim()}</del></td>`);
  return html`<tr class="removed">${cells}</tr>`;
}

function removedRows(text: string, columns: number): unknown {
  if (ROWS.test(text)) return text.split('\n').map(removedRow);
  return html`<tr class="removed"><td colspan=${columns}>${removedLines(text)}</td></tr>`;
}

export function drawTable(pen: Pen, { children: rows, end }: Table): TemplateResult {
  const [first] = rows;
  const head = first.isHead ? html`<thead>${drawRow(pen, first)}</thead>` : nothing;
  const body = withRemovals(
    pen,
    { children: rows.filter(({ isHead }) => !isHead), end },
    (row) => drawRow(pen, row),
    (text) => removedRows(text, first.children.length),
  );
  return html`<div class="table" tabindex="0"><table>${head}<tbody>${body}</tbody></table></div>`;
}
