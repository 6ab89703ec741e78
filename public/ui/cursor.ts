// Moving through the documents by block, with the keys.
import type { Place } from '../../lib/review/types.ts';
import type { Stop } from '../viewer/types.ts';
import { linesLabel, markedViewer, placeBelow, reveal, viewerOf } from './documents.ts';
import { focusBlock, markedPlace } from './focus.ts';
import { announce } from './status.ts';
import { state, update } from './store.ts';

interface Position extends Stop {
  doc: number;
}

/** The block that the keys last picked, the one from which Shift extends, and all between. */
let cursor: { head: Position; anchor: Position; picked: Place } | undefined;

function nextStop(doc: number, line: number, by: 1 | -1): Position | undefined {
  for (let at = doc; state.review.docs[at]; at += by) {
    const outside = by === 1 ? 0 : Number.POSITIVE_INFINITY;
    const stop = markedViewer(at).stopFrom(at === doc ? line : outside, by);
    if (stop) return { ...stop, doc: at };
  }
  return undefined;
}

/** From what is marked on the screen. With nothing there, the first step picks the top block. */
function stepFromScreen(by: 1 | -1): Position | undefined {
  const marked = markedPlace();
  const { doc, start } = marked ?? placeBelow();
  return nextStop(doc, viewerOf(doc).lines.lineOf(start) - (marked ? 0 : by), by);
}

export function moveCursor(by: 1 | -1, extend: boolean): void {
  const going = cursor && cursor.picked === markedPlace() ? cursor : undefined;
  const head = going ? nextStop(going.head.doc, going.head.first, by) : stepFromScreen(by);
  if (!head || (extend && going && head.doc !== going.head.doc)) return;
  const anchor = extend && going ? going.anchor : head;
  const { doc } = head;
  const { lines } = viewerOf(doc);
  const last = Math.min(lines.count, Math.max(anchor.last, head.last));
  const picked = { doc, ...lines.span(Math.min(anchor.first, head.first), last) };
  cursor = { head, anchor, picked };
  getSelection()?.removeAllRanges();
  reveal({ doc, start: lines.span(head.first).start });
  update({ picked, active: undefined });
  focusBlock(head.element);
  if (extend) announce(`${linesLabel(picked)} picked.`);
}
