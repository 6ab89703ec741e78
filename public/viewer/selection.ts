// The browser's selection, as a span of the source.
import { tidy } from '../../lib/text/lines.ts';
import type { Span } from '../../lib/text/types.ts';
import { type Edge, edgeAfter, edgeBefore, rangeOf, stopOf } from './places.ts';
import type { Selected, View } from './types.ts';

const LONGEST_MARKS = 8;

/** The part of the selection that lies in an element. */
function selectedRange(element: Element): Range | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  // Firefox makes several ranges of a selection that crosses a button or table cells.
  const range = selection.getRangeAt(0).cloneRange();
  const { endContainer, endOffset } = selection.getRangeAt(selection.rangeCount - 1);
  range.setEnd(endContainer, endOffset);
  if (!range.intersectsNode(element)) return undefined;
  if (!element.contains(range.startContainer)) range.setStart(element, 0);
  if (!element.contains(range.endContainer)) range.setEnd(element, element.childNodes.length);
  return range;
}

/** The source spans of the emphasis, code and links around a run, from the innermost out. */
function markupAround(run: Element): Span[] {
  const outer = run.parentElement?.closest<HTMLElement>('[data-from]');
  if (!outer) return [];
  const span = { start: Number(outer.dataset.from), end: Number(outer.dataset.to) };
  return [span, ...markupAround(outer)];
}

/** A selection that takes in all of `**this**` and goes on takes its marks too. */
function withMarks(text: string, first: Edge, last: Edge): Span {
  const onlyMarks = (from: number, to: number): boolean =>
    to - from <= LONGEST_MARKS && /^[*_~`[\]]*$/.test(text.slice(from, to));
  const opening = markupAround(first.run).findLast(
    ({ start, end }) => last.at > end && onlyMarks(start, first.at),
  );
  const closing = markupAround(last.run).findLast(
    ({ start, end }) => first.at < start && onlyMarks(last.at, end),
  );
  return { start: opening?.start ?? first.at, end: closing?.end ?? last.at };
}

function selectedSpan(view: View): Span | undefined {
  const range = selectedRange(view.element);
  if (!range) return undefined;
  const first = edgeAfter(view, { node: range.startContainer, offset: range.startOffset });
  const last = edgeBefore(view, { node: range.endContainer, offset: range.endOffset });
  if (!first || !last || first.at >= last.at) return undefined;
  return tidy(view.lines, withMarks(view.text, first, last));
}

function selectedRemoval(view: View): Selected['removal'] {
  const touched = [...view.element.querySelectorAll('del')]
    .map((node) => ({ node, words: String(selectedRange(node) ?? '').trim() }))
    .filter(({ words }) => words);
  if (touched.length === 0) return undefined;
  const point = { node: touched[0].node, offset: 0 };
  const { at = 0 } = edgeAfter(view, point) ?? edgeBefore(view, point) ?? {};
  const block = point.node.closest<HTMLElement>('[data-stop]');
  const line = Math.min(view.lines.lineOf(at), block ? stopOf(block).last : view.lines.count);
  return { words: touched.map(({ words }) => words), line };
}

export function selectionIn(view: View): Selected | undefined {
  if (!selectedRange(view.element)) return undefined;
  const span = selectedSpan(view);
  const removal = selectedRemoval(view);
  return span || removal ? { span, removal } : undefined;
}

export function select(view: View, span: Span): void {
  const range = rangeOf(view, span);
  if (!range) return;
  getSelection()?.removeAllRanges();
  getSelection()?.addRange(range);
}

/** Redrawing replaces text nodes, which would move a selection that ends in them. */
export function keepingSelection(view: View, section: Element, redraw: () => void): void {
  const selection = getSelection() as Selection;
  const ends = [
    { node: selection.anchorNode, offset: selection.anchorOffset },
    { node: selection.focusNode, offset: selection.focusOffset },
  ];
  const isInside = ends.map(({ node }) => section.contains(node));
  const span = isInside.includes(true) && selectedSpan(view);
  const isBackward = span && selection.direction === 'backward';
  redraw();
  const range = span && rangeOf(view, span);
  if (!range) return;
  const redrawn = [
    { node: range.startContainer, offset: range.startOffset },
    { node: range.endContainer, offset: range.endOffset },
  ];
  if (isBackward) redrawn.reverse();
  // The other end may lie in another document.
  const [anchor, focus] = ends.map((end, index) => (isInside[index] ? redrawn[index] : end));
  selection.setBaseAndExtent(anchor.node as Node, anchor.offset, focus.node as Node, focus.offset);
}
