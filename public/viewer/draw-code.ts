// Draws a block of code, and a diagram with its source.
import { html, nothing, type TemplateResult } from 'lit-html';
import { type CodeBlock, codeOf, type Line } from '../markdown/tree.ts';
import type { Drawing, Picture } from './diagrams/diagrams.ts';
import { gutter, withRemovals } from './draw-marks.ts';
import { drawContent, enlarge } from './draw-text.ts';
import { type Pen, stop } from './pen.ts';
import { scroller } from './scroller.ts';
import type { View } from './types.ts';

/** Lines and boxes, drawn with the characters for that or as `+--+`. */
const DRAWING = /[\u2500-\u257F]|\+--|--\+/;
/** A diagram shrinks to fit until its text is this much smaller, and then scrolls. */
const SMALLEST_SCALE = 0.75;
/** Paper holds this much of a diagram's width at a size that can be read. */
const WIDEST_PRINTED = 1200;
const MOST_STRIPS = 8;
/** So that a label which one strip cuts is whole in the next. */
const OVERLAP = 140;

function drawLine(pen: Pen, line: Line): TemplateResult {
  const content = drawContent(pen, line);
  return html`<span class="line" data-stop=${stop(pen, line)}>${content}<br /></span>`;
}

/** Code wraps, so that nothing can hide beyond the edge, unless it must keep its shape. */
export function drawLines(pen: Pen, block: CodeBlock, keepsShape = false): TemplateResult {
  pen.loads.colour(pen.wants, block);
  const code = html`<code>${withRemovals(pen, block, (line) => drawLine(pen, line))}</code>`;
  if (keepsShape) return scroller(html`<pre class="fixed">${code}</pre>`);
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

/** Paper does not scroll, so there a wide diagram is cut into strips, one below the other. */
function drawStrips({ url, width, height }: Drawing): unknown {
  const count = Math.min(MOST_STRIPS, Math.ceil(width / WIDEST_PRINTED));
  if (count < 2) return nothing;
  const step = (width - OVERLAP) / count;
  const strips = Array.from({ length: count }, (_, index) => {
    const part = `${index * step} 0 ${step + OVERLAP} ${height}`;
    return html`<svg viewBox=${part}><image href=${url} width=${width} height=${height} /></svg>`;
  });
  return html`<div class="strips" aria-hidden="true">${strips}</div>`;
}

/** The image is given its size, so that the text below it does not move while it is decoded. */
function drawPicture(pen: Pen, picture: Picture | undefined): TemplateResult {
  if (!picture) return html`<div class="undrawn"></div>`;
  if ('error' in picture) return html`<div class="error">${picture.error}</div>`;
  const { url, width, height } = picture;
  return scroller(html`<button
    class="picture"
    aria-label="Enlarge the diagram"
    @click=${(event: Event) => enlarge(pen, event)}
  ><img
    src=${url}
    width=${width}
    height=${height}
    .style=${`--least: ${width * SMALLEST_SCALE}px`}
    alt="A diagram. Its source follows."
  /></button>`);
}

/** A drawing may leave out any part of its source, so only the reviewer folds that away. */
function drawDiagram(pen: Pen, code: string, source: unknown): TemplateResult {
  const picture = pen.loads.diagram(pen.wants, code);
  const strips = picture && 'url' in picture ? drawStrips(picture) : nothing;
  const details = html`<details open><summary>Source</summary>${source}</details>`;
  return html`${strips}${drawPicture(pen, picture)}${details}`;
}

/** A drawing can leave words out, so the TeX is always beside it. */
function drawFormula(pen: Pen, block: CodeBlock): unknown {
  const formula = pen.loads.formula(pen.wants, block);
  return formula ? html`<div class="formula">${scroller(formula)}</div>` : nothing;
}

export function drawCode(pen: Pen, block: CodeBlock): TemplateResult {
  const code = codeOf(pen.view.text, block.children);
  const head = [copyButton(pen, block), drawLabel(pen, block)];
  const source = drawLines(pen, block, DRAWING.test(code));
  if (block.language?.toLowerCase() !== 'mermaid') {
    return html`<div class="block" dir="ltr">${head}${source}${drawFormula(pen, block)}</div>`;
  }
  return html`<div class="block diagram" dir="ltr">${head}${drawDiagram(pen, code, source)}</div>`;
}
