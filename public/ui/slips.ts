// Keeps a slip of the hand from pressing a button: typing outside a box, and the second half of a
// double click or tap, which lands on whatever the first half put under the pointer.
import { toast } from './status.ts';

const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };
const CONTROL = 'button, label, summary, .n, main input';
/** Pressing these twice means to go twice as far. */
const REPEATING = '.stepper button, .search button, .zoom .tools button';

export const isInTextBox = ({ target }: Event): boolean => target instanceof HTMLTextAreaElement;

/** Whether a key would put a character in a box. AltGr comes as Ctrl with Alt. */
export function isTyping(event: KeyboardEvent): boolean {
  const { key, ctrlKey, altKey, metaKey } = event;
  const isShortcut = metaKey || ((ctrlKey || altKey) && !event.getModifierState('AltGraph'));
  return !isShortcut && ([...key].length === 1 || key === 'Dead' || key === 'Process');
}

/** What was typed on since the reviewer last chose where the focus goes. */
let typedOn = new WeakSet<EventTarget>();

export function forgetTyping(): void {
  typedOn = new WeakSet();
}

function refuse(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A deliberate button takes Enter alone, and not the Enter that ends a line of stray typing. */
function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.key === 'Tab') forgetTyping();
  if (!target.hasAttribute?.('data-deliberate')) return;
  const isStrayEnter = event.key === 'Enter' && (typedOn.has(target) || event.repeat);
  // Firefox presses a button when the space comes up.
  if (event.key === ' ' || isStrayEnter) refuse(event);
  if (event.type === 'keyup') return;
  if (isStrayEnter) toast('Typing presses no button. Click it, or Tab to it and press Enter.');
  else if (event.key === ' ' && !typedOn.has(target)) toast('Press Enter for this button.');
  else if (isTyping(event)) typedOn.add(target);
}

let last: { control: Element | null; event: MouseEvent } | undefined;
let isTouch = false;

const controlOf = ({ target }: Event): Element | null => (target as Element).closest(CONTROL);

/** A browser counts the clicks of a mouse, and not always the taps of a finger. */
function isSecondHalf(event: MouseEvent): boolean {
  if (!last || (!isTouch && event.detail < 2)) return false;
  const { clientX, clientY, timeStamp } = last.event;
  const distance = Math.hypot(event.clientX - clientX, event.clientY - clientY);
  const isSoon = event.timeStamp - timeStamp < DOUBLE_TAP.milliseconds;
  return event.detail > 1 || (isSoon && distance < DOUBLE_TAP.pixels);
}

function isSlip(event: MouseEvent): boolean {
  const control = controlOf(event);
  if (!isSecondHalf(event)) return false;
  if (control === last?.control) return !!control && !control.matches(REPEATING);
  return true;
}

function onPointerDown(event: PointerEvent): void {
  isTouch = event.pointerType !== 'mouse';
  forgetTyping();
  if (isTouch && isSlip(event)) event.stopImmediatePropagation();
}

function onMouseDown(event: MouseEvent): void {
  if (isSlip(event)) refuse(event);
}

function onClick(event: MouseEvent): void {
  // A key or assistive technology makes a click with no count, and a label repeats its own.
  const isRepeat = event.timeStamp === last?.event.timeStamp && event.detail === last.event.detail;
  if (event.detail === 0 || isRepeat) return;
  if (isSlip(event)) refuse(event);
  else last = { control: controlOf(event), event };
}

export function guardAgainstSlips(): void {
  addEventListener('keydown', onKey, true);
  addEventListener('keyup', onKey, true);
  addEventListener('pointerdown', onPointerDown, true);
  addEventListener('mousedown', onMouseDown, true);
  addEventListener('click', onClick, true);
}
