// Picking whole lines by their numbers: a click, a drag, or a click with Shift.
import { readingLine } from '../viewer/screen.ts';
import type { ViewerEvent } from '../viewer/types.ts';
import { startComment } from './commenting.ts';
import { viewerOf } from './documents.ts';
import { isReadOnly, state, update } from './store.ts';

const LEAST_DRAG = 4;
const SCROLL_STEP = 24;

/** The line from which Shift extends. */
let anchor: { doc: number; line: number } | undefined;

export function pickLines(doc: number, event: ViewerEvent & { type: 'gutter' }): void {
  if (isReadOnly()) return;
  const { pointer } = event;
  const viewer = viewerOf(doc);
  if (!pointer.shiftKey || anchor?.doc !== doc) anchor = { doc, line: event.line };
  const from = Math.min(anchor.line, viewer.lines.count);
  const drag = new AbortController();

  function pickTo(line: number): void {
    update({ picked: { doc, ...viewer.lines.span(Math.min(from, line), Math.max(from, line)) } });
  }

  function onMove({ clientY }: PointerEvent): void {
    if (Math.abs(clientY - pointer.clientY) < LEAST_DRAG) return;
    if (clientY < readingLine()) scrollBy(0, -SCROLL_STEP);
    if (clientY > innerHeight - SCROLL_STEP) scrollBy(0, SCROLL_STEP);
    pickTo(viewer.lines.lineOf(viewer.offsetBelow(clientY)));
  }

  function onEnd({ type }: PointerEvent): void {
    drag.abort();
    if (type === 'pointerup') startComment(state.picked);
    else update({ picked: undefined });
  }

  pointer.preventDefault();
  pickTo(event.last);
  addEventListener('pointermove', onMove, { signal: drag.signal });
  addEventListener('pointerup', onEnd, { signal: drag.signal });
  addEventListener('pointercancel', onEnd, { signal: drag.signal });
}
