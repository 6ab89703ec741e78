// Picking text with the pointer: a selection, or lines in the gutter.
import type { Span } from '../../lib/review/types.ts';
import { startComment } from '../comments/actions.ts';
import { state, update } from '../state.ts';
import { main, selectedRemoval, selectedSpan } from './places.ts';
import { TOP, topOffset } from './view.ts';

let pressed = false;

/** Shows the Comment button by the end of the selection, once the pointer has let go. */
function offerComment(): void {
  const selection = getSelection();
  if (
    pressed ||
    state.review.record ||
    !selection?.focusNode ||
    !(selectedSpan() ?? selectedRemoval())
  ) {
    if (state.offer) update({ offer: undefined });
    return;
  }
  const end = new Range();
  end.setStart(selection.focusNode, selection.focusOffset);
  const column = main.getBoundingClientRect();
  const anchor = selection.anchorNode?.parentElement;
  const box =
    end.getClientRects()[0] ??
    (anchor && main.contains(anchor) ? [...anchor.getClientRects()].at(-1) : undefined);
  const x = Math.max(column.left + 100, Math.min(column.right - 60, box?.right ?? column.right));
  const below = selection.direction === 'backward' ? (box?.top ?? 0) - 38 : (box?.bottom ?? 0) + 6;
  update({
    offer: { x: x + scrollX, y: Math.max(TOP, Math.min(innerHeight - 48, below)) + scrollY },
    picked: undefined,
  });
}

let gutterAnchor: number | undefined;

function dragGutter(event: PointerEvent, number: HTMLElement): void {
  const own = Number(number.dataset.line);
  const extending = event.shiftKey && gutterAnchor !== undefined;
  const anchor = extending ? (gutterAnchor as number) : own;
  gutterAnchor = anchor;
  const span = (line: number): Span =>
    state.lines.span(Math.min(anchor, line), Math.max(anchor, line));
  const drag = new AbortController();
  const { signal } = drag;
  event.preventDefault();
  update({ picked: span(Number(number.dataset.last ?? own)) });
  addEventListener(
    'pointermove',
    ({ clientY }) => {
      if (Math.abs(clientY - event.clientY) < 4) return;
      if (clientY < TOP || clientY > innerHeight - 24) scrollBy(0, clientY < TOP ? -24 : 24);
      update({ picked: span(state.lines.lineOf(topOffset(clientY))) });
    },
    { signal },
  );
  addEventListener(
    'pointerup',
    () => {
      drag.abort();
      startComment(state.picked);
    },
    { signal },
  );
  addEventListener(
    'pointercancel',
    () => {
      drag.abort();
      update({ picked: undefined });
    },
    { signal },
  );
}

export function listenToPointer(): void {
  main.addEventListener('click', (event) => state.later?.onClick(event));
  main.addEventListener('pointerdown', (event) => {
    const number = (event.target as Element).closest<HTMLElement>('.n');
    if (number && event.button === 0 && !state.review.record) dragGutter(event, number);
    else pressed = event.pointerType === 'mouse' && event.button === 0;
  });
  for (const name of ['pointerup', 'pointercancel']) {
    addEventListener(name, () => {
      if (!pressed) return;
      pressed = false;
      offerComment();
    });
  }
  document.addEventListener('selectionchange', offerComment);
}
