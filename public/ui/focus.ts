// Keeps the focus on something that can be seen, whatever goes away or scrolls off under it.
import type { Place } from '../../lib/review/types.ts';
import { isOnScreen, main, placeBelow, viewerOf } from './documents.ts';
import { cards } from './marks.ts';
import { focusEditor } from './parts.ts';
import { isInTextBox } from './slips.ts';
import { state } from './store.ts';

export function isInView(element: Element): boolean {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight && right > 0 && left < innerWidth && right > left;
}

/** What is picked or active, if it is on the screen. */
export function markedPlace(): Place | undefined {
  const place = state.picked ?? cards().find(({ id }) => id === state.active);
  return place && isOnScreen(place) ? place : undefined;
}

/** Where the reviewer is. */
export const here = (): Place => markedPlace() ?? placeBelow();

/** Focus has a screen reader read the block, and lets Tab go on from it. */
export function focusBlock(element: HTMLElement): void {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** Focuses the block where the reviewer is. */
export function focusDocument(): void {
  const { doc, start } = here();
  const viewer = viewerOf(doc);
  const block = viewer.stopFrom(viewer.lines.lineOf(start) + 1, -1)?.element;
  focusBlock(block && isInView(block) ? block : main);
}

/** Until the reviewer acts, and after Tab has left for the browser's own bar, it is not ours. */
let isOurs = false;
let isPointerDown = false;

export function keepFocus(): void {
  const focused = document.activeElement ?? document.body;
  if (!isOurs || isPointerDown || state.dialog || state.isClosed) return;
  const isLost = focused === document.body || !focused.checkVisibility();
  if (!isLost && (focused === main || isInView(focused))) return;
  const isSelecting = getSelection()?.type === 'Range';
  if (!isLost || isSelecting) focusBlock(main);
  else if (!focusEditor()) focusDocument();
}

/** `check` asks for `keepFocus` to be called once the page has been laid out. */
export function watchFocus(check: () => void): void {
  function onInput(event: Event): void {
    isOurs = (event as KeyboardEvent).key !== 'Tab';
    isPointerDown = event.type === 'pointerdown';
    if (event.type !== 'keydown' || !isInTextBox(event)) check();
  }
  for (const type of ['keydown', 'pointerdown', 'pointerup', 'pointercancel']) {
    addEventListener(type, onInput, true);
  }
  addEventListener('focusin', () => {
    isOurs = true;
  });
  // Tab would otherwise start at the top of the whole text.
  main.addEventListener('keydown', ({ key, target }) => {
    if (key === 'Tab' && target === main) focusDocument();
  });
}
