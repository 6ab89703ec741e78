// Between points in the page and offsets in the source, by arithmetic on the runs' `data-at`.
// No text is searched for.
import { bisect } from '../../lib/text/lines.ts';
import type { Span } from '../../lib/text/types.ts';
import type { Stop, View } from './types.ts';

export interface Point {
  node: Node;
  offset: number;
}

/** An offset in the source, and the run that it lies in. */
export interface Edge {
  at: number;
  run: HTMLElement;
}

const SPACE = /[ \t\n]/;

export const sectionAt = ({ element, parsed }: View, offset: number): Element | undefined =>
  element.children[parsed.indexAt(offset)];

const textIn = (run: Element): Text =>
  [...run.childNodes].find((node) => node instanceof Text) ?? new Text();

function spanOfRun(run: HTMLElement): Span {
  const start = Number(run.dataset.at);
  return { start, end: run.dataset.end ? Number(run.dataset.end) : start + textIn(run).length };
}

/** The text nodes from a point on, in one direction. */
function* textsFrom(root: Element, { node, offset }: Point, forward: boolean): Generator<Text> {
  let from: Node = node instanceof CharacterData ? node : node.childNodes[offset];
  let counts = forward || from === node;
  if (!from) {
    for (from = node; from.lastChild; ) from = from.lastChild;
    counts = !forward;
  }
  if (counts && from instanceof Text) yield from;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  walker.currentNode = from;
  while (forward ? walker.nextNode() : walker.previousNode()) yield walker.currentNode as Text;
}

/** The start of the first visible character after a point. */
export function edgeAfter({ element }: View, point: Point): Edge | undefined {
  for (const text of textsFrom(element, point, true)) {
    const run = text.parentElement;
    if (!run?.dataset.at) continue;
    let index = text === point.node ? point.offset : 0;
    while (SPACE.test(text.data.charAt(index))) index++;
    if (index < text.length)
      return { run, at: spanOfRun(run).start + (run.dataset.end ? 0 : index) };
  }
  return undefined;
}

/** The end of the last visible character before a point. */
export function edgeBefore({ element }: View, point: Point): Edge | undefined {
  for (const text of textsFrom(element, point, false)) {
    const run = text.parentElement;
    if (!run?.dataset.at) continue;
    let index = text === point.node ? point.offset : text.length;
    while (SPACE.test(text.data.charAt(index - 1))) index--;
    const { start, end } = spanOfRun(run);
    if (index > 0) return { run, at: run.dataset.end ? end : start + index };
  }
  return undefined;
}

/** The point in the page at which a span starts, or ends. */
export function pointAt(view: View, offset: number, side: keyof Span): Point | undefined {
  const isEnd = side === 'end';
  const section = sectionAt(view, isEnd ? offset - 1 : offset);
  if (!section) return undefined;
  const runs = section.querySelectorAll<HTMLElement>('[data-at]');
  const index = bisect(runs.length, (at) =>
    isEnd ? spanOfRun(runs[at]).start >= offset : spanOfRun(runs[at]).end > offset,
  );
  const run = runs[isEnd ? index - 1 : index];
  if (!run) return { node: section, offset: isEnd ? 0 : section.childNodes.length };
  const node = textIn(run);
  const within = run.dataset.end ? Number(isEnd) * node.length : offset - spanOfRun(run).start;
  return { node, offset: Math.max(0, Math.min(node.length, within)) };
}

export function rangeOf(view: View, { start, end }: Span): Range | undefined {
  const from = pointAt(view, start, 'start');
  const to = pointAt(view, end, 'end');
  if (!from || !to) return undefined;
  const range = new Range();
  range.setStart(from.node, from.offset);
  if (start < end) range.setEnd(to.node, to.offset);
  else range.collapse(true);
  return range;
}

export function stopOf(element: HTMLElement): Stop {
  const [first, last] = (element.dataset.stop as string).split(' ').map(Number);
  return { first, last, element };
}
