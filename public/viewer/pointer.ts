// Tells of the pointer on a line's number, and of a click on the text.
import type { Studio } from './pen.ts';
import { edgeAfter } from './places.ts';

export function listenToPointer({ view, emit }: Studio, signal: AbortSignal): void {
  function onPointerDown(pointer: PointerEvent): void {
    const number = (pointer.target as Element).closest<HTMLElement>('.n');
    if (!number || pointer.button !== 0) return;
    const line = Number(number.dataset.line);
    emit({ type: 'gutter', line, last: Number(number.dataset.last ?? line), pointer });
  }

  function onClick(event: MouseEvent): void {
    const target = event.target as Element;
    const { focusNode: node, focusOffset: offset, isCollapsed } = getSelection() as Selection;
    // A drag or a double-click within a link selects its text, and opens nothing.
    if (target.closest('a') && event.detail > 0 && !isCollapsed) event.preventDefault();
    if (!isCollapsed || target.closest('.n, button, input, a[href="#"], img')) return;
    const edge = node && view.element.contains(node) && edgeAfter(view, { node, offset });
    if (edge) emit({ type: 'text', offset: edge.at });
  }

  view.element.addEventListener('pointerdown', onPointerDown, { signal });
  view.element.addEventListener('click', onClick, { signal, capture: true });
}
