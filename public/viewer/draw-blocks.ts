// Draws a section's blocks. One with `data-stop` is a step for the keys, and names its lines.
import { html, nothing, type TemplateResult } from 'lit-html';
import type { Span } from '../../lib/text/types.ts';
import { counted } from '../../lib/text/wording.ts';
import type { Block, HeadingBlock, Item, List, Paragraph } from '../markdown/tree.ts';
import { dirOf } from './direction.ts';
import { drawCode, drawLines } from './draw-code.ts';
import {
  addSigns,
  drawInserts,
  gutter,
  inlineInserts,
  removedBefore,
  removedLines,
  withRemovals,
} from './draw-marks.ts';
import { drawTable } from './draw-table.ts';
import { drawContent, drawReturn } from './draw-text.ts';
import { isChanged, type Pen, stop } from './pen.ts';

function drawHeading(pen: Pen, node: HeadingBlock): TemplateResult {
  const lines = stop(pen, node);
  const words = drawContent(pen, node);
  const dir = dirOf(pen, node);
  return [
    html`<h1 dir=${dir} data-stop=${lines}>${words}</h1>`,
    html`<h2 dir=${dir} data-stop=${lines}>${words}</h2>`,
    html`<h3 dir=${dir} data-stop=${lines}>${words}</h3>`,
    html`<h4 dir=${dir} data-stop=${lines}>${words}</h4>`,
    html`<h5 dir=${dir} data-stop=${lines}>${words}</h5>`,
    html`<h6 dir=${dir} data-stop=${lines}>${words}</h6>`,
  ][node.level - 1];
}

function drawParagraph(pen: Pen, node: Paragraph, list?: List): TemplateResult {
  const lines = stop(pen, node);
  const words = drawContent(pen, node);
  const dir = dirOf(pen, node);
  if (!list || list.loose) return html`<p dir=${dir} data-stop=${lines}>${words}</p>`;
  return html`<div class="tight" dir=${dir} data-stop=${lines}>${words}</div>`;
}

function drawItem(pen: Pen, item: Item, list: List): TemplateResult {
  const hasNewMarker = isChanged(pen, { start: item.start, end: item.start + 1 });
  return html`<li
    class=${hasNewMarker ? 'marked' : nothing}
    value=${item.number ?? nothing}
  >${withRemovals(pen, item, (block) => drawBlock(pen, block, list))}</li>`;
}

/** All the markers of a list are on one side, those of the lists inside it too. */
function drawList(pen: Pen, list: List, isInner: boolean): TemplateResult {
  const items = withRemovals(
    pen,
    list,
    (item) => drawItem(pen, item, list),
    (text) => html`<li class="removed">${removedLines(text)}</li>`,
  );
  const { number } = list.children[0];
  const dir = isInner ? nothing : dirOf(pen, list);
  if (number === undefined) return html`<ul dir=${dir}>${items}</ul>`;
  return html`<ol dir=${dir} start=${number}>${items}</ol>`;
}

/** `list` is the one whose item holds the block. */
function drawBlock(pen: Pen, node: Block, list?: List): TemplateResult {
  const drawChild = (child: Block): unknown => drawBlock(pen, child);
  switch (node.tag) {
    case 'p':
      return drawParagraph(pen, node, list);
    case 'heading':
      return drawHeading(pen, node);
    case 'list':
      return drawList(pen, node, !!list);
    case 'table':
      return drawTable(pen, node);
    case 'block':
      // The closing fence is not drawn, so a change to it follows the block.
      return html`${drawCode(pen, node)}${inlineInserts(pen, node.end)}`;
    case 'quote': {
      const name = node.alert ? `alert ${node.alert}` : nothing;
      const blocks = withRemovals(pen, node, drawChild);
      return html`<blockquote class=${name} dir=${dirOf(pen, node)}>${blocks}</blockquote>`;
    }
    case 'rule': {
      const number = gutter(pen, node.start);
      const signs = inlineInserts(pen, node.end);
      return html`<div class="rule" data-stop=${stop(pen, node)}>${number}<hr />${signs}</div>`;
    }
    case 'footnote': {
      const label = drawReturn(pen, node);
      const blocks = withRemovals(pen, node, drawChild);
      return html`<div class="footnote" dir=${dirOf(pen, node)}>${label}${blocks}</div>`;
    }
    case 'definition': {
      const words = drawContent(pen, node);
      return html`<div class="definition" data-stop=${stop(pen, node)}>${words}</div>`;
    }
  }
}

/** A folded stretch shows its heading and a button, in the place of its first block. */
function drawFolded(pen: Pen, node: Block, fold: Span): unknown {
  const { lineOf } = pen.view.lines;
  if (lineOf(node.start) !== lineOf(fold.start)) return nothing;
  const label = counted(lineOf(fold.end) - lineOf(fold.start), 'unchanged line');
  const onClick = (): void => pen.emit({ type: 'unfold', fold });
  const heading = node.tag === 'heading' ? drawHeading(pen, node) : nothing;
  return html`${heading}<button class="fold" @click=${onClick}>${label}</button>`;
}

/** With `isPlain`, the tree is one block of source lines, and gets no frame. */
export function drawSection(pen: Pen, tree: Block[], isPlain: boolean): unknown {
  addSigns(pen, tree);
  const drawn = tree.map((node) => {
    if (isPlain && node.tag === 'block') return drawLines(pen, node);
    const fold = pen.marks.folds.find(({ start, end }) => start <= node.start && node.start < end);
    if (fold) return drawFolded(pen, node, fold);
    return [removedBefore(pen, node.start), drawBlock(pen, node)];
  });
  return [drawn, drawInserts(pen, pen.inserts)];
}
