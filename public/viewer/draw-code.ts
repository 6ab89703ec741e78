// Draws a block of code, and a diagram with its source.
import { html, nothing, type TemplateResult } from 'lit-html';
import { overlaps } from '../../lib/text/lines.ts';
import { type CodeBlock, codeOf, type Line } from '../markdown/tree.ts';
import type { Picture } from './diagrams/diagrams.ts';
import { gutter, withRemovals } from './draw-marks.ts';
import { drawContent, enlarge } from './draw-text.ts';
import { type Pen, stop } from './pen.ts';
import type { View } from './types.ts';

const BOX_DRAWING = /[\u2500-\u257F]/;
/** A drawing leaves out `%%` remarks and links, which the agent will read. */
const UNDRAWN = /%%|^\s*(click|acc(Title|Descr))\b/m;

function drawLine(pen: Pen, line: Line): TemplateResult {
  const content = drawContent(pen, line);
  return html`<span class="line" data-stop=${stop(pen, line)}>${content}<br /></span>`;
}

/** Code wraps, so that nothing can hide beyond the edge, unless it must keep its shape. */
export function drawLines(pen: Pen, block: CodeBlock, keepsShape = false): TemplateResult {
  pen.loads.colour(pen.wants, block);
  const code = html`<code>${withRemovals(pen, block, (line) => drawLine(pen, line))}</code>`;
  if (keepsShape) return html`<pre class="fixed" tabindex="0">${code}</pre>`;
  return html`<pre>${code}</pre>`;
}

function drawLabel(pen: Pen, block: CodeBlock): unknown {
  if (!block.label) return nothing;
  const number = gutter(pen, block.start, pen.view.lines.lineOf(block.end));
  const words = drawContent(pen, { ...block.label, children: [block.label] });
  return html`<div class="label" data-stop=${stop(pen, block)}>${number}${words}</div>`;
}

/** A block's code, through all the sections that it was cut into. */
function wholeCode({ text, parsed }: View, first: CodeBlock): string {
  const parts = [first];
  for (let index = parsed.indexAt(first.start) + 1; ; index++) {
    const next = parsed.sections[index];
    if (next?.inside !== 'block' || parts[parts.length - 1].end < next.start - 1) break;
    parts.push(parsed.tree(next)[0] as CodeBlock);
  }
  return parts.map(({ children }) => codeOf(text, children)).join('\n');
}

function copyButton(pen: Pen, block: CodeBlock): unknown {
  if (!navigator.clipboard) return nothing;
  const onClick = (): void => pen.emit({ type: 'copy', code: wholeCode(pen.view, block) });
  return html`<button class="copy" aria-label="Copy code" @click=${onClick}></button>`;
}

function drawPicture(pen: Pen, { url, error }: Picture): TemplateResult {
  if (error) return html`<div class="error">${error}</div>`;
  return html`<button
    class="picture"
    aria-label="Enlarge the diagram"
    ?disabled=${!url}
    @click=${(event: Event) => enlarge(pen, event)}
  >${url ? html`<img src=${url} alt="A diagram. Its source follows." />` : nothing}</button>`;
}

function drawDiagram(pen: Pen, block: CodeBlock, code: string, source: unknown): TemplateResult {
  const picture = pen.loads.diagram(pen.wants, code) ?? {};
  const highlighted = Object.values(pen.marks.highlights).flat();
  const marks = [...pen.changes, ...pen.findings, ...highlighted];
  const isMarked = marks.some((mark) => overlaps(mark, block));
  const isOpen = !!picture.error || picture.partial || isMarked || UNDRAWN.test(code);
  const folded = html`<details ?open=${isOpen}><summary>Source</summary>${source}</details>`;
  return html`${drawPicture(pen, picture)}${folded}`;
}

export function drawCode(pen: Pen, block: CodeBlock): TemplateResult {
  const code = codeOf(pen.view.text, block.children);
  const head = [copyButton(pen, block), drawLabel(pen, block)];
  const source = drawLines(pen, block, !block.language || BOX_DRAWING.test(code));
  if (block.language?.toLowerCase() !== 'mermaid') {
    return html`<div class="block">${head}${source}</div>`;
  }
  return html`<div class="block diagram">${head}${drawDiagram(pen, block, code, source)}</div>`;
}
