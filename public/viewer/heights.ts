// Between offsets in the source and heights in the window.
import { bisect } from '../../lib/text/lines.ts';
import { pointAt, sectionAt, stopOf } from './places.ts';
import { indexBelow } from './screen.ts';
import type { Slot } from './slots.ts';
import type { Stop, View } from './types.ts';

const SHOWING = ':not(details:not([open]) *)';

const topOfBox = (boxed: Element | Range): number => boxed.getBoundingClientRect().top;

/** The line numbers of a section that can be seen, in order. */
const numbersIn = (section: Element): NodeListOf<HTMLElement> =>
  section.querySelectorAll<HTMLElement>(`.n${SHOWING}`);

const lineOfNumber = (number: HTMLElement): number => Number(number.dataset.line);

export function stopsIn(section: Element): Stop[] {
  return [...section.querySelectorAll<HTMLElement>(`[data-stop]${SHOWING}`)].map(stopOf);
}

/** Far text is not laid out, so its place within its section is estimated. */
function roughTopOf({ parsed }: View, section: Element, offset: number): number {
  const { start, end } = parsed.sections[parsed.indexAt(offset)];
  const { top, height } = section.getBoundingClientRect();
  return top + (height * (offset - start)) / (end - start || 1);
}

/** Where a long line wraps, its text is lower than its number. */
function topWithinLine(view: View, offset: number, line: number): number | undefined {
  const point = pointAt(view, offset, 'start');
  if (!(point?.node instanceof Text)) return undefined;
  if (point.offset > 0) {
    const range = new Range();
    range.setStart(point.node, point.offset);
    range.setEnd(point.node, Math.min(point.node.length, point.offset + 1));
    return topOfBox(range);
  }
  const run = point.node.parentElement;
  const isOnLine = run && view.lines.lineOf(Number(run.dataset.at)) === line;
  return isOnLine && offset > view.lines.span(line).start ? topOfBox(run) : undefined;
}

/** How far below the top of the window the text at an offset is. */
export function topOf(view: View, offset: number): number {
  const section = sectionAt(view, offset);
  if (!section) return view.element.getBoundingClientRect().bottom;
  if (!section.classList.contains('near')) return roughTopOf(view, section, offset);
  const numbers = numbersIn(section);
  const line = view.lines.lineOf(offset);
  const after = bisect(numbers.length, (index) => lineOfNumber(numbers[index]) > line);
  const number = numbers[Math.max(0, after - 1)];
  if (!number) return topOfBox(section);
  const exact = lineOfNumber(number) === line ? topWithinLine(view, offset, line) : undefined;
  return exact ?? topOfBox(number);
}

/** The start of the first line below a height in the window. */
export function offsetBelow({ lines }: View, slots: Slot[], y: number): number {
  const { section, element } = slots[indexBelow(slots, y)];
  const numbers = numbersIn(element);
  const isBelow = (index: number): boolean => numbers[index].getBoundingClientRect().bottom > y;
  const number = numbers[bisect(numbers.length - 1, isBelow)];
  return number ? lines.span(lineOfNumber(number)).start : section.start;
}
