// Between points in the page and offsets in the source, by arithmetic on the runs' `data-at`. No text is searched for.

import type { Span } from '../../lib/review/types.ts';
import { bisect, tidy } from '../../lib/text/lines.ts';
import { state } from '../state.ts';

/** Its children are the sections, in order. */
export const main = document.createElement('main');

export const sectionAt = (offset: number): HTMLElement | undefined =>
  main.children[state.parsed.indexAt(offset)] as HTMLElement;

const textIn = (run: Element): Text =>
  [...run.childNodes].find((node) => node instanceof Text) ?? new Text();

function spanOfRun(run: HTMLElement): Span {
  const start = Number(run.dataset.at);
  return { start, end: run.dataset.end ? Number(run.dataset.end) : start + textIn(run).length };
}

/** The offset of the first visible character after a point, or the end of the last one before it. */
function edge(
  node: Node,
  offset: number,
  forward: boolean,
): { at: number; run: HTMLElement } | undefined {
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  let from: Node = node instanceof CharacterData ? node : node.childNodes[offset];
  let counts = forward || from === node;
  if (!from) {
    for (from = node; from.lastChild; ) from = from.lastChild;
    counts = !forward;
  }
  walker.currentNode = from;
  const step = (): Node | null => (forward ? walker.nextNode() : walker.previousNode());
  for (
    let text = counts && from instanceof Text ? from : step();
    text instanceof Text;
    text = step()
  ) {
    const run = text.parentElement;
    if (!run?.dataset.at) continue;
    let index = text === node ? offset : forward ? 0 : text.length;
    while (/[ \t\n]/.test(text.data[forward ? index : index - 1] ?? '')) index += forward ? 1 : -1;
    if (index === (forward ? text.length : 0)) continue;
    const { start, end } = spanOfRun(run);
    return { run, at: run.dataset.end ? (forward ? start : end) : start + index };
  }
  return undefined;
}

export const offsetAt = (node: Node, offset: number): number | undefined =>
  edge(node, offset, true)?.at;

function selectedRange(): Range | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  // Firefox makes several ranges of a selection that crosses a button or table cells.
  const range = selection.getRangeAt(0).cloneRange();
  const { endContainer, endOffset } = selection.getRangeAt(selection.rangeCount - 1);
  range.setEnd(endContainer, endOffset);
  if (!range.intersectsNode(main)) return undefined;
  if (!main.contains(range.startContainer)) range.setStart(main, 0);
  if (!main.contains(range.endContainer)) range.setEnd(main, main.childNodes.length);
  return range;
}

/** The source span of the selected part of the document. */
export function selectedSpan(): Span | undefined {
  const range = selectedRange();
  if (!range) return undefined;
  const first = edge(range.startContainer, range.startOffset, true);
  const last = edge(range.endContainer, range.endOffset, false);
  if (!first || !last || first.at >= last.at) return undefined;

  // A selection that takes in all of `**this**` and goes on takes its opening marks too, and likewise at the end.
  const span = { start: first.at, end: last.at };
  const onlyMarks = (from: number, to: number): boolean =>
    to - from < 9 && /^[*_~`[\]]*$/.test(state.review.text.slice(from, to));
  const around = (inner: Element): HTMLElement | null | undefined =>
    inner.parentElement?.closest('[data-from]');
  for (let mark = around(first.run); mark; mark = around(mark)) {
    if (last.at > Number(mark.dataset.to) && onlyMarks(Number(mark.dataset.from), first.at))
      span.start = Number(mark.dataset.from);
  }
  for (let mark = around(last.run); mark; mark = around(mark)) {
    if (first.at < Number(mark.dataset.from) && onlyMarks(last.at, Number(mark.dataset.to)))
      span.end = Number(mark.dataset.to);
  }
  return tidy(state.lines, span);
}

/** The selected text that only the last round had, and the line where it stood. */
export function selectedRemoval(): { words: string[]; line: number } | undefined {
  const range = selectedRange();
  if (!range) return undefined;
  function selectedIn(
    removal: Element,
    { startContainer, startOffset, endContainer, endOffset }: Range,
  ): string {
    const part = new Range();
    part.selectNodeContents(removal);
    if (removal.contains(startContainer)) part.setStart(startContainer, startOffset);
    if (removal.contains(endContainer)) part.setEnd(endContainer, endOffset);
    return String(part).trim();
  }
  const touched = [...main.querySelectorAll('del')].filter((each) => range.intersectsNode(each));
  const words = touched.map((each) => selectedIn(each, range));
  const removal = touched[words.findIndex(Boolean)];
  if (!removal) return undefined;
  const within = Number(removal.closest<HTMLElement>('[data-stop]')?.dataset.stop?.split(' ')[1]);
  const { at = 0 } = edge(removal, 0, true) ?? edge(removal, 0, false) ?? {};
  return {
    words: words.filter(Boolean),
    line: Math.min(state.lines.lineOf(at), within || state.lines.count),
  };
}

/** The point in the page at which a span starts, or ends. */
function pointAt(offset: number, isEnd: boolean): [Node, number] | undefined {
  const section = sectionAt(isEnd ? offset - 1 : offset);
  const runs = section?.querySelectorAll<HTMLElement>('[data-at]');
  if (!section || !runs) return undefined;
  const index = bisect(runs.length, (at) =>
    isEnd ? spanOfRun(runs[at]).start >= offset : spanOfRun(runs[at]).end > offset,
  );
  const run = runs[isEnd ? index - 1 : index];
  if (!run) return [section, isEnd ? 0 : section.childNodes.length];
  const text = textIn(run);
  const within = run.dataset.end ? Number(isEnd) * text.length : offset - spanOfRun(run).start;
  return [text, Math.max(0, Math.min(text.length, within))];
}

export function rangeOf({ start, end }: Span): Range | undefined {
  const [from, to] = [pointAt(start, false), pointAt(end, true)];
  if (!from || !to) return undefined;
  const range = new Range();
  range.setStart(...from);
  if (start < end) range.setEnd(...to);
  else range.collapse(true);
  return range;
}

/** The line numbers of a section that can be seen, in order. */
export const numbersIn = (section: Element): HTMLElement[] => [
  ...section.querySelectorAll<HTMLElement>('.n:not(details:not([open]) *)'),
];

/** How far below the top of the window the text at an offset is. Its section must be laid out. */
export function topOf(offset: number): number {
  const section = sectionAt(offset) ?? main;
  const numbers = numbersIn(section);
  const line = state.lines.lineOf(offset);
  const number =
    numbers[
      Math.max(0, bisect(numbers.length, (index) => Number(numbers[index].dataset.line) > line) - 1)
    ];
  // The text itself counts where it is on that line: a long line wraps.
  const [node, within] = (Number(number?.dataset.line) === line && pointAt(offset, false)) || [];
  if (node instanceof Text && within) {
    const range = new Range();
    range.setStart(node, within);
    range.setEnd(node, Math.min(node.length, within + 1));
    return range.getBoundingClientRect().top;
  }
  const onLine =
    node instanceof Text &&
    state.lines.lineOf(Number(node.parentElement?.dataset.at)) === line &&
    offset > state.lines.span(line).start;
  return ((onLine && node.parentElement) || number || section).getBoundingClientRect().top;
}

/** Redrawing replaces text nodes, which would move a selection that ends in them. */
export function keepingSelection(section: Element, redraw: () => void): void {
  const selection = getSelection();
  const span =
    selection?.rangeCount &&
    (section.contains(selection.anchorNode) || section.contains(selection.focusNode)) &&
    selectedSpan();
  const backward = span && selection.direction === 'backward';
  redraw();
  const range = span && rangeOf(span);
  if (!range) return;
  const ends: [Node, number][] = [
    [range.startContainer, range.startOffset],
    [range.endContainer, range.endOffset],
  ];
  if (backward) ends.reverse();
  selection.setBaseAndExtent(...ends[0], ...ends[1]);
}
