// Draws the text inside a block. Each run is a span that carries its source offset, which is all that selection needs.
import { html, nothing, type TemplateResult } from 'lit-html';
import type { Span } from '../../lib/review/types.ts';
import { type Branch, type Node, type Run, textOf } from '../markdown/tree.ts';
import { state } from '../state.ts';
import { counted } from '../words.ts';
import { image, type Wants } from './loads.ts';
import { type Marks, overlaps, type Point } from './marks.ts';

/** What one drawing of one section keeps track of. */
export interface Pen extends Marks {
  wants: Wants;
  /** The last line that has its number in the gutter. */
  numbered: number;
}

/** Removed text longer than this is folded. */
const MOST_REMOVED_LINES = 24;

/** The line's number, placed in the gutter by CSS. It is no text, so it is never copied. */
export function gutter(pen: Pen, offset: number, last?: number): unknown {
  const line = state.lines.lineOf(offset);
  if (line <= pen.numbered) return nothing;
  pen.numbered = line;
  const { start, end } = state.lines.span(line);
  const changed = pen.changes.some(
    (change) =>
      change.start <= end &&
      change.end >= start &&
      (change.start < change.end || !change.removals[0]?.lines),
  );
  return html`<span class=${changed ? 'n changed' : 'n'} aria-hidden="true" data-line=${line} data-last=${last ?? nothing}></span>`;
}

export function removedLines(text: string): TemplateResult {
  const count = text.split('\n').length;
  const removed = html`<del class="lines">${text}</del>`;
  return count > MOST_REMOVED_LINES
    ? html`<details class="removed"><summary>${counted(count, 'line')} removed</summary>${removed}</details>`
    : removed;
}

export function drawPoint(point: Point): unknown {
  if ('proposal' in point)
    return html`<span class="proposal" data-text=${point.proposal.replacement ?? ''}></span>`;
  if ('removal' in point)
    return point.removal.lines
      ? removedLines(point.removal.text)
      : html`<del>${point.removal.text}</del>`;
  const label = `Flagged: ${point.finding.message}`;
  return html`<button class="flag" data-finding=${state.findings.indexOf(point.finding)} title=${label} aria-label=${label}></button>`;
}

export const isLines = (point: Point): boolean => 'removal' in point && point.removal.lines;

/** Takes the points up to an offset that `wanted` accepts. */
export function take(pen: Pen, upTo: number, wanted: (point: Point) => boolean): Point[] {
  if (!(pen.points[0]?.at <= upTo)) return [];
  const taken = pen.points.filter((point) => point.at <= upTo && wanted(point));
  pen.points = pen.points.filter((point) => !taken.includes(point));
  return taken;
}

export const inlinePoints = (pen: Pen, upTo: number): unknown[] =>
  take(pen, upTo, (point) => !isLines(point)).map(drawPoint);

function piece(pen: Pen, run: Run, span: Span): unknown {
  const finding =
    pen.findings.find((each) => each.shown && overlaps(each, span)) ??
    pen.findings.find((each) => overlaps(each, span));
  const name = [run.tone, finding && 'finding'].filter(Boolean).join(' ') || nothing;
  const text = run.shown ?? state.review.text.slice(span.start, span.end);
  const drawn = html`<span class=${name} data-at=${span.start} data-end=${run.shown ? span.end : nothing} data-shown=${finding?.shown ?? nothing}>${text}</span>`;
  return pen.changes.some((change) => overlaps(change, span)) ? html`<ins>${drawn}</ins>` : drawn;
}

function drawRun(pen: Pen, run: Run): unknown {
  if (pen.changes.length + pen.findings.length + pen.points.length === 0)
    return piece(pen, run, run);
  const edges = [...pen.changes, ...pen.findings]
    .flatMap(({ start, end }) => [start, end])
    .concat(pen.points.map(({ at }) => at));
  const inside = run.shown
    ? []
    : [...new Set(edges.filter((at) => at > run.start && at < run.end))].sort((a, b) => a - b);
  const cuts = [run.start, ...inside, run.end];
  return cuts.slice(1).map((end, index) => [
    inlinePoints(pen, cuts[index]),
    piece(pen, run, { start: cuts[index], end }),
    // Removed words go before what replaced them, which may be the next run.
    take(pen, end, (point) => !('removal' in point)).map(drawPoint),
  ]);
}

function drawLink(pen: Pen, node: Branch): TemplateResult {
  const { url = '' } = node;
  const content = drawText(pen, node.children);
  if (node.children.length === 0) return html``;
  if (url.startsWith('#'))
    return html`<a href=${url} draggable="false" data-from=${node.start} data-to=${node.end}>${content}</a>`;
  if (!/^(https?:\/\/|mailto:)/i.test(url))
    return html`<span class="link" title=${url} data-from=${node.start} data-to=${node.end}>${content}</span>`;
  return html`<a href=${url} draggable="false" title=${url} target="_blank" rel="noopener noreferrer" data-from=${node.start} data-to=${node.end}>${content}</a>`;
}

function drawNode(pen: Pen, node: Node): unknown {
  if (node.tag === 'text') return drawRun(pen, node);
  const { start, end } = node;
  const inner = (): unknown => drawText(pen, node.children);
  switch (node.tag) {
    case 'em':
      return html`<em data-from=${start} data-to=${end}>${inner()}</em>`;
    case 'strong':
      return html`<strong data-from=${start} data-to=${end}>${inner()}</strong>`;
    case 'strike':
      return html`<s data-from=${start} data-to=${end}>${inner()}</s>`;
    case 'code':
      return html`<code data-from=${start} data-to=${end}>${inner()}</code>`;
    case 'link':
      return drawLink(pen, node);
    case 'image': {
      const url = image(pen.wants, node);
      const picture = url
        ? html`<img src=${url} alt=${textOf(state.review.text, node)} />`
        : nothing;
      return html`${picture}<span class=${url ? 'caption' : 'caption unseen'}>${inner()}</span>`;
    }
    case 'call':
      return html`<sup><a href="#" data-footnote=${node.name}>${inner()}</a></sup>`;
    case 'check': {
      const box = html`<input type="checkbox" disabled ?checked=${node.on} aria-label=${node.on ? 'Done' : 'To do'} />`;
      return pen.changes.some((change) => overlaps(change, node))
        ? html`<ins class="box">${box}</ins>`
        : box;
    }
    case 'break':
      return html`${inlinePoints(pen, start)}<br />${take(pen, end, isLines).map(drawPoint)}${gutter(pen, end)}`;
    default:
      return html`<span class=${node.tag}>${inner()}</span>`;
  }
}

export const drawText = (pen: Pen, nodes: Node[]): unknown =>
  nodes.map((node) => drawNode(pen, node));
