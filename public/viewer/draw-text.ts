// Draws the text inside a block. Each run is a span that carries its source offset, which is all
// that selection needs.
import { html, nothing, type TemplateResult } from 'lit-html';
import { spell } from '../../lib/text/invisible.ts';
import { overlaps } from '../../lib/text/lines.ts';
import type { Span } from '../../lib/text/types.ts';
import { type Footnote, type Inline, type Link, type Run, textOf } from '../markdown/tree.ts';
import { drawInserts, gutter, inlineInserts, markIfNew, removedBefore } from './draw-marks.ts';
import { drawCheckbox } from './draw-task.ts';
import { invisibleAt, type Pen, take } from './pen.ts';
import type { ViewerEvent } from './types.ts';

const OPENS = /^(https?:\/\/|mailto:)/i;

function piece(pen: Pen, run: Run, span: Span): TemplateResult {
  const text = run.shown ?? pen.view.text.slice(span.start, span.end);
  const isFlagged = pen.findings.some((each) => overlaps(each, span));
  const names = [run.tone, isFlagged && 'finding'].filter(Boolean);
  const drawn = html`<span
    class=${names.join(' ') || nothing}
    data-at=${span.start}
    data-end=${run.shown ? span.end : nothing}
    data-shown=${invisibleAt(pen, span).length > 0 ? spell(text) : nothing}
  >${text}</span>`;
  return markIfNew(pen, span, drawn);
}

/** The offsets inside a run at which a mark begins or ends. */
function cutsIn(pen: Pen, run: Run): number[] {
  if (run.shown) return [];
  const marked = [...pen.changes, ...pen.findings, ...invisibleAt(pen, run)];
  const edges = marked.flatMap(({ start, end }) => [start, end]);
  const all = new Set([...edges, ...pen.inserts.map(({ at }) => at)]);
  return [...all].filter((at) => at > run.start && at < run.end).sort((a, b) => a - b);
}

function drawRun(pen: Pen, run: Run): unknown {
  const marks = [pen.changes, pen.findings, pen.invisible, pen.inserts];
  if (marks.every(({ length }) => length === 0)) return piece(pen, run, run);
  const cuts = [run.start, ...cutsIn(pen, run), run.end];
  return cuts.slice(1).map((end, index) => {
    const before = inlineInserts(pen, cuts[index]);
    const text = piece(pen, run, { start: cuts[index], end });
    // Removed words go before what replaced them, which may be the next run.
    const after = take(pen, end, (insert) => !('removal' in insert || 'sign' in insert));
    return [before, text, drawInserts(pen, after)];
  });
}

/** The address never enters the browser's history, since it is a word of the document. */
function innerLink(
  pen: Pen,
  node: Span,
  event: ViewerEvent,
  content: unknown,
  label?: string,
): TemplateResult {
  const onClick = (click: MouseEvent): void => {
    if (!click.defaultPrevented) pen.emit(event);
    click.preventDefault();
  };
  return html`<a
    href="#"
    aria-label=${label ?? nothing}
    draggable="false"
    data-from=${node.start}
    data-to=${node.end}
    @click=${onClick}
  >${content}</a>`;
}

/** A footnote's label leads back to the text. */
export function drawReturn(pen: Pen, { label, name }: Footnote): TemplateResult {
  const event: ViewerEvent = { type: 'footnote-return', name };
  const words = `${textOf(pen.view.text, label)}: back to the text`;
  const link = innerLink(pen, label, event, drawText(pen, [label]), words);
  return html`<span class="label" title="Back to the text">${link}</span>`;
}

function drawLink(pen: Pen, node: Link): unknown {
  const { url, start, end, children } = node;
  if (children.length === 0) return nothing;
  const content = drawText(pen, children);
  if (OPENS.test(url)) {
    return html`<a
      href=${url}
      title=${url}
      target="_blank"
      rel="noopener noreferrer"
      draggable="false"
      data-from=${start}
      data-to=${end}
    >${content}</a>`;
  }
  if (pen.canFollow(url)) return innerLink(pen, node, { type: 'link', url }, content);
  return html`<span class="link" title=${url} data-from=${start} data-to=${end}>${content}</span>`;
}

/** A click on a picture, or on the button around one, asks for it to be enlarged. */
export function enlarge(pen: Pen, { currentTarget }: Event): void {
  const clicked = currentTarget as Element;
  const image = clicked.querySelector('img') ?? (clicked as HTMLImageElement);
  const width = Math.max(image.naturalWidth, image.width * 1.25);
  pen.emit({ type: 'picture', picture: { url: image.src, alt: image.alt, width } });
}

function drawImage(pen: Pen, node: Link): TemplateResult {
  const url = pen.loads.image(pen.wants, node);
  const caption = drawText(pen, node.children);
  if (!url) return html`<span class="caption unseen">${caption}</span>`;
  const onClick = (event: Event): void => {
    // The image may be a link's text.
    event.preventDefault();
    enlarge(pen, event);
  };
  const image = html`<img src=${url} alt=${textOf(pen.view.text, node)} @click=${onClick} />`;
  return html`${image}<span class="caption">${caption}</span>`;
}

function drawNode(pen: Pen, node: Inline): unknown {
  const { start, end } = node;
  switch (node.tag) {
    case 'text':
      return drawRun(pen, node);
    case 'em':
      return html`<em data-from=${start} data-to=${end}>${drawText(pen, node.children)}</em>`;
    case 'strong': {
      const words = drawText(pen, node.children);
      return html`<strong data-from=${start} data-to=${end}>${words}</strong>`;
    }
    case 'strike':
      return html`<s data-from=${start} data-to=${end}>${drawText(pen, node.children)}</s>`;
    case 'code':
      return html`<code data-from=${start} data-to=${end}>${drawText(pen, node.children)}</code>`;
    case 'tex':
    case 'html':
    case 'target':
      return html`<span class=${node.tag}>${drawText(pen, node.children)}</span>`;
    case 'link':
      return drawLink(pen, node);
    case 'image':
      return drawImage(pen, node);
    case 'call': {
      const event: ViewerEvent = { type: 'footnote', name: node.name, from: start };
      return html`<sup>${innerLink(pen, node, event, drawText(pen, node.children))}</sup>`;
    }
    case 'check':
      return drawCheckbox(pen, node);
    case 'break':
      return html`${inlineInserts(pen, start)}<br />${removedBefore(pen, end)}${gutter(pen, end)}`;
  }
}

export const drawText = (pen: Pen, nodes: Inline[]): unknown =>
  nodes.map((node) => drawNode(pen, node));

/** A block's text, with its line's number before it. */
export const drawContent = (pen: Pen, node: Span & { children: Inline[] }): unknown => [
  gutter(pen, node.start),
  drawText(pen, node.children),
  inlineInserts(pen, node.end),
];
