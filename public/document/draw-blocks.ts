// Draws a section's blocks. A block with `data-stop` is one step for the j and k keys, and holds its first and last line.
import { html, nothing, type TemplateResult } from 'lit-html';
import type { Span } from '../../lib/review/types.ts';
import type { Section } from '../markdown/sections.ts';
import { type Branch, textOf } from '../markdown/tree.ts';
import { state } from '../state.ts';
import { counted } from '../words.ts';
import {
  drawPoint,
  drawText,
  gutter,
  inlinePoints,
  isLines,
  type Pen,
  removedLines,
  take,
} from './draw-text.ts';
import { applyColours, diagram, type Wants } from './loads.ts';
import { marksOf, overlaps } from './marks.ts';

const stop = ({ start, end }: Span): string =>
  `${state.lines.lineOf(start)} ${state.lines.lineOf(end)}`;

const content = (pen: Pen, node: Branch): unknown => [
  gutter(pen, node.start),
  drawText(pen, node.children),
  inlinePoints(pen, node.end),
];

/** The lines that were removed before an offset, each in a wrapper that suits the place. */
const removed = (pen: Pen, upTo: number, wrap: (text: string) => unknown = removedLines): unknown =>
  take(pen, upTo, isLines).map((point) => 'removal' in point && wrap(point.removal.text));

/** Draws each child after the lines that were removed before it. */
function each(
  pen: Pen,
  parent: Pick<Branch, 'children' | 'end'>,
  draw: (child: Branch) => unknown,
  wrap?: (text: string) => unknown,
): unknown {
  return [
    parent.children.map((child) => [removed(pen, child.start, wrap), draw(child as Branch)]),
    removed(pen, parent.end, wrap),
  ];
}

function heading(pen: Pen, node: Branch): TemplateResult {
  const [at, words] = [stop(node), content(pen, node)];
  return [
    html`<h1 dir="auto" data-stop=${at}>${words}</h1>`,
    html`<h2 dir="auto" data-stop=${at}>${words}</h2>`,
    html`<h3 dir="auto" data-stop=${at}>${words}</h3>`,
    html`<h4 dir="auto" data-stop=${at}>${words}</h4>`,
    html`<h5 dir="auto" data-stop=${at}>${words}</h5>`,
    html`<h6 dir="auto" data-stop=${at}>${words}</h6>`,
  ][(node.number ?? 1) - 1];
}

function list(pen: Pen, node: Branch): TemplateResult {
  const item = (child: Branch): TemplateResult => {
    const marked = pen.changes.some((change) =>
      overlaps(change, { start: child.start, end: child.start + 1 }),
    );
    const inside = each(pen, child, (block) => drawBlock(pen, block, node.on ? 'loose' : 'tight'));
    return html`<li dir="auto" class=${marked ? 'marked' : nothing} value=${child.number ?? nothing}>${inside}</li>`;
  };
  const items = each(
    pen,
    node,
    item,
    (text) => html`<li class="removed">${removedLines(text)}</li>`,
  );
  const { number } = node.children[0] as Branch;
  return number === undefined ? html`<ul>${items}</ul>` : html`<ol start=${number}>${items}</ol>`;
}

/** Text that can break anywhere, as Chinese does, would otherwise be squeezed to one character a line. */
const isLong = (cell: Branch): boolean => textOf(state.review.text, cell).length > 4;

function table(pen: Pen, node: Branch): TemplateResult {
  const columns = (node.children[0] as Branch).children.length;
  const row = (child: Branch): TemplateResult => {
    const cells = (child.children as Branch[]).map((cell) =>
      child.on
        ? html`<th dir="auto" class=${cell.name}>${content(pen, cell)}</th>`
        : html`<td dir="auto" class="${cell.name} ${isLong(cell) ? 'long' : ''}">${content(pen, cell)}</td>`,
    );
    return html`<tr data-stop=${stop(child)}>${cells}</tr>`;
  };
  const removedRows = (text: string): unknown =>
    /^(?:\s*\|.*(?:\n|$)){1,50}$/.test(text)
      ? text.split('\n').map((line) => {
          const cells = line
            .trim()
            .replace(/^\||\|$/g, '')
            .split(/(?<!\\)\|/);
          return html`<tr class="removed">${cells.map((cell) => html`<td><del>${cell.trim()}</del></td>`)}</tr>`;
        })
      : html`<tr class="removed"><td colspan=${columns}>${removedLines(text)}</td></tr>`;
  const [first, ...rest] = node.children as Branch[];
  const head = first.on ? html`<thead>${row(first)}</thead>` : nothing;
  const body = each(pen, first.on ? { children: rest, end: node.end } : node, row, removedRows);
  return html`<div class="table" tabindex="0"><table>${head}<tbody>${body}</tbody></table></div>`;
}

function code(pen: Pen, node: Branch, plain: boolean): TemplateResult {
  applyColours(pen.wants, node);
  const label = node.children[0]?.tag === 'label' ? node.children[0] : undefined;
  const lines = node.children.slice(label ? 1 : 0);
  const written = lines.map((line) => textOf(state.review.text, line)).join('\n');
  const header =
    label &&
    html`<div class="label" data-stop=${stop(node)}>${gutter(pen, node.start, state.lines.lineOf(node.end))}${content(pen, label)}</div>`;
  const line = (child: Branch): TemplateResult =>
    html`<span class="line" data-stop=${stop(child)}>${content(pen, child)}<br /></span>`;
  // Drawings keep their shape. Other code wraps, so that nothing can hide beyond the edge.
  const fixed = !plain && (!node.name || /[\u2500-\u257F]/.test(written));
  const source = html`<pre class=${fixed ? 'fixed' : nothing} tabindex=${fixed ? 0 : nothing}><code>${each(pen, { children: lines, end: node.end }, line)}</code></pre>`;
  if (plain) return source;
  const copy = navigator.clipboard
    ? html`<button class="copy" data-copy=${node.start} aria-label="Copy code"></button>`
    : nothing;
  if (node.name?.toLowerCase() !== 'mermaid')
    return html`<div class="block">${copy}${header}${source}</div>`;

  const { url, error, partial } = diagram(pen.wants, written) ?? {};
  const noted = [...pen.changes, ...pen.findings, ...state.notes].some((mark) =>
    overlaps(mark, node),
  );
  // A drawing leaves out `%%` remarks and links, which the agent will read.
  const open = !!error || partial || noted || /%%|^\s*(click|acc(Title|Descr))\b/m.test(written);
  return html`<div class="block diagram">${copy}${header}${
    error
      ? html`<div class="error">${error}</div>`
      : html`<button class="picture" aria-label="Enlarge the diagram" ?disabled=${!url}>${url ? html`<img src=${url} alt="A diagram. Its source follows." />` : nothing}</button>`
  }<details ?open=${open}><summary>Source</summary>${source}</details></div>`;
}

function drawBlock(pen: Pen, node: Branch, within?: 'tight' | 'loose'): unknown {
  const children = (): unknown => each(pen, node, (child) => drawBlock(pen, child));
  switch (node.tag) {
    case 'p':
      // In an item, the paragraph has no `dir` of its own, so that its text sets the side of the marker.
      return within === 'tight'
        ? html`<div class="tight" data-stop=${stop(node)}>${content(pen, node)}</div>`
        : html`<p dir=${within ? nothing : 'auto'} data-stop=${stop(node)}>${content(pen, node)}</p>`;
    case 'heading':
      return heading(pen, node);
    case 'quote':
      return html`<blockquote class=${node.name ? `alert ${node.name}` : nothing}>${children()}</blockquote>`;
    case 'list':
      return list(pen, node);
    case 'table':
      return table(pen, node);
    case 'block':
      return code(pen, node, false);
    case 'rule':
      return html`<div class="rule" data-stop=${stop(node)}>${gutter(pen, node.start)}<hr /></div>`;
    case 'footnote':
      return html`<div class="footnote">${children()}</div>`;
    case 'label':
      return html`<span class="label">${drawText(pen, node.children)}</span>`;
    default:
      return html`<div class="definition" data-stop=${stop(node)}>${content(pen, node)}</div>`;
  }
}

/** With `plain`, the tree is one block of source lines and gets no frame. */
export function drawSection(
  section: Section,
  tree: Branch[],
  plain: boolean,
  wants: Wants,
): unknown {
  const midLine = section.start > 0 && state.review.text[section.start - 1] !== '\n';
  const pen: Pen = {
    ...marksOf(section),
    wants,
    numbered: state.lines.lineOf(section.start) - (midLine ? 0 : 1),
  };
  const folds = plain ? [] : (state.folds ?? []).filter((fold) => overlaps(fold, section));
  const drawn = tree.map((node) => {
    const fold = folds.find(({ start, end }) => start <= node.start && node.start < end);
    if (!fold)
      return [
        plain ? nothing : removed(pen, node.start),
        plain ? code(pen, node, true) : drawBlock(pen, node),
      ];
    if (state.lines.lineOf(node.start) !== state.lines.lineOf(fold.start)) return nothing;
    const count = state.lines.lineOf(fold.end) - state.lines.lineOf(fold.start);
    return html`${node.tag === 'heading' ? heading(pen, node) : nothing}<button class="fold" data-fold=${fold.start}>${counted(count, 'unchanged line')}</button>`;
  });
  return [drawn, pen.points.map(drawPoint)];
}
