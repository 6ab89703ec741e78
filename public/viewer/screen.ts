// Decides which sections are drawn, from where they are. This file only reads the layout.
import { bisect } from '../../lib/text/lines.ts';
import type { Slot, Slots } from './slots.ts';
import type { Effort } from './types.ts';

/** A text up to the first length is laid out whole, and one up to the second is drawn whole. */
const SMALL = 32_000;
const MEDIUM = 256_000;

/** The browser slows as the page gains elements. `length` is that of all the page's text. */
export function effortFor(length: number): Effort {
  if (length <= SMALL) return 'layout';
  return length <= MEDIUM ? 'draw' : 'source';
}

/** How far the reading line is below the page's bars. */
export const AIR = 24;

/** The height in the window at which reading starts. The stylesheet says which. */
export const readingLine = (): number =>
  Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;

export interface Placed {
  element: HTMLElement;
}

export const boxOf = ({ element }: Placed): DOMRect => element.getBoundingClientRect();

/** Of things in one column, the first that reaches below a height in the window, else the last. */
export const indexBelow = (column: Placed[], y: number): number =>
  bisect(column.length - 1, (index) => boxOf(column[index]).bottom > y);

export function between<T extends Placed>(column: T[], top: number, bottom: number): T[] {
  const first = bisect(column.length, (index) => boxOf(column[index]).bottom > top);
  let end = first;
  while (end < column.length && boxOf(column[end]).top < bottom) end++;
  return column.slice(first, end);
}

export const onScreen = <T extends Placed>(column: T[]): T[] => between(column, 0, innerHeight);

/** On the screen, or within one screen of it. */
export const nearScreen = <T extends Placed>(column: T[]): T[] =>
  between(column, -innerHeight, innerHeight * 2);

/** Whether the window reaches below the last thing in a column. */
export const leavesRoom = (column: Placed[]): boolean =>
  column.length === 0 || boxOf(column[column.length - 1]).bottom < innerHeight;

/** The next piece of work around the screen. */
export interface Plan {
  near: Slot[];
  /** A height is given where the section should turn back into source. */
  release: { slot: Slot; height?: number }[];
  layOut?: Slot;
  draw?: Slot;
}

/** `expected` are sections to which a jump is likely. */
export function planAround(slots: Slots, effort: Effort, expected: Slot[]): Plan {
  const near = nearScreen(slots.all);
  const wanted = [...near, ...(effort === 'layout' ? slots.all : expected)];
  const { anchorNode = null, focusNode = null } = getSelection() ?? {};
  const holdsSelection = ({ element }: Slot): boolean =>
    element.contains(anchorNode) || element.contains(focusNode);
  const release = [...slots.laidOut]
    .filter((slot) => !wanted.includes(slot))
    .map((slot) => {
      const staysDrawn = effort !== 'source' || holdsSelection(slot);
      return { slot, height: staysDrawn ? undefined : boxOf(slot).height };
    });
  const layOut = wanted.find(slots.isDue);
  const drawsAhead = !layOut && effort === 'draw' && slots.isComplete();
  return { near, release, layOut, draw: drawsAhead ? slots.all.find(slots.isStale) : undefined };
}
