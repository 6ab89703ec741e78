// Draws what is no part of the text: line numbers, removed text, flags and proposals.
import { html, nothing, type TemplateResult } from 'lit-html';
import { overlaps } from '../../lib/text/lines.ts';
import type { Finding, Span } from '../../lib/text/types.ts';
import { counted } from '../../lib/text/wording.ts';
import type { Block } from '../markdown/tree.ts';
import { spelledOut } from './draw-invisible.ts';
import { type Insert, isRemovedLines, type Pen, take } from './pen.ts';
import { isOnlySpaces, signOf, signsFor } from './signs.ts';

/** Removed text longer than this is folded. */
const MOST_REMOVED_LINES = 24;

/** The line's number, placed in the gutter by CSS. It is no text, so it is never copied. */
export function gutter(pen: Pen, offset: number, last?: number): unknown {
  const line = pen.view.lines.lineOf(offset);
  if (line <= pen.numbered) return nothing;
  pen.numbered = line;
  const { start, end } = pen.view.lines.span(line);
  const isChanged = pen.changes.some((change) => {
    const onlyRemovesLines = change.start === change.end && change.removals[0]?.lines;
    return change.start <= end && change.end >= start && !onlyRemovesLines;
  });
  return html`<span
    class=${isChanged ? 'n changed' : 'n'}
    aria-hidden="true"
    data-line=${line}
    data-last=${last ?? nothing}
  ></span>`;
}

export function removedLines(text: string): TemplateResult {
  const count = text.split('\n').length;
  const removed = html`<del class="lines">${spelledOut(text)}</del>`;
  if (count <= MOST_REMOVED_LINES) return removed;
  const summary = html`<summary>${counted(count, 'line')} removed</summary>`;
  return html`<details class="removed">${summary}${removed}</details>`;
}

function flag(pen: Pen, finding: Finding): TemplateResult {
  const label = `Flagged: ${finding.message}`;
  const onClick = (): void => pen.emit({ type: 'finding', finding });
  return html`<button class="flag" title=${label} aria-label=${label} @click=${onClick}></button>`;
}

/** Of what stands at one offset, removed text comes first. */
export function addSigns(pen: Pen, tree: Block[]): void {
  pen.inserts = [...pen.inserts, ...signsFor(pen, tree)].sort((a, b) => a.at - b.at);
}

/** A sign's text is drawn by CSS, so it is never selected or copied. */
const addedSign = (text: string): TemplateResult =>
  html`<ins class="sign" title="Spacing or markup that was added" data-text=${text}></ins>`;

const removedSign = (text: string): TemplateResult =>
  html`<del class="sign" title="Spacing or markup that was removed" data-text=${text}></del>`;

/** Underlines a piece of text if it is new. */
export function markIfNew(pen: Pen, span: Span, drawn: TemplateResult): TemplateResult {
  const change = pen.changes.find((each) => overlaps(each, span));
  if (!change) return drawn;
  const look = isOnlySpaces(pen.view.text, change) ? 'spaces' : nothing;
  return html`<ins class=${look}>${drawn}</ins>`;
}

export function drawInserts(pen: Pen, inserts: Insert[]): TemplateResult[] {
  return inserts.map((insert) => {
    if ('finding' in insert) return flag(pen, insert.finding);
    if ('proposal' in insert) {
      return html`<span class="proposal" data-text=${insert.proposal.text}></span>`;
    }
    if ('sign' in insert) return addedSign(insert.sign);
    const { text, lines, spelled } = insert.removal;
    if (spelled) return removedSign(signOf(text));
    return lines ? removedLines(text) : html`<del>${spelledOut(text)}</del>`;
  });
}

/** The inserts up to an offset that stand within a line. */
export const inlineInserts = (pen: Pen, upTo: number): unknown =>
  drawInserts(
    pen,
    take(pen, upTo, (insert) => !isRemovedLines(insert)),
  );

type DrawRemoved = (text: string) => unknown;

export function removedBefore(pen: Pen, upTo: number, draw: DrawRemoved = removedLines): unknown {
  const inserts = take(pen, upTo, isRemovedLines);
  return inserts.map((insert) => 'removal' in insert && draw(insert.removal.text));
}

/** Draws each child after the lines that were removed before it. */
export function withRemovals<Child extends Span>(
  pen: Pen,
  { children, end }: { children: Child[]; end: number },
  draw: (child: Child) => unknown,
  drawRemoved?: DrawRemoved,
): unknown {
  return [
    children.map((child) => [removedBefore(pen, child.start, drawRemoved), draw(child)]),
    removedBefore(pen, end, drawRemoved),
  ];
}
