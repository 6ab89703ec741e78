// Puts each card level with its text, as far as the others allow.

import { bisect } from '../../lib/text/lines.ts';
import type { Card } from '../model/cards.ts';
import { topOf } from './documents.ts';
import { narrow } from './parts.ts';
import { state } from './store.ts';

const GAP = 8;
/** With more cards than this, only those near the screen are laid out. */
const MANY = 60;
/** And then only those that come to lie within this many pixels of it are shown. */
const NEARBY = 150;

interface Box {
  card: Card;
  element: HTMLElement;
  height: number;
  /** Where it would like to be, and where it is put. */
  level: number;
  top: number;
}

/** As each card was last seen, so that one which is pushed off the screen is measured only once. */
const heights = new WeakMap<Card, number>();

let followed: HTMLElement | undefined;

/** In the sheet of a narrow screen the cards are a plain list, which follows the active one. */
function followInSheet(card: HTMLElement | undefined): void {
  const shown = state.drawer === 'comments' ? card : undefined;
  if (shown !== followed) shown?.scrollIntoView({ block: 'nearest' });
  followed = shown;
}

/** The first card to lay out, and the one after the last. */
function nearRange(all: Card[]): [number, number] {
  if (all.length <= MANY) return [0, all.length];
  const firstBelow = (y: number): number => bisect(all.length, (index) => topOf(all[index]) > y);
  return [firstBelow(-innerHeight), firstBelow(innerHeight * 2)];
}

function pushDown(boxes: Box[], from: number): void {
  for (let index = from; index < boxes.length; index++) {
    const above = boxes[index - 1];
    boxes[index].top = Math.max(boxes[index].level, above ? above.top + above.height : 0);
  }
}

/** Pushing cards up can take them off the page, so it lasts only while the active text is seen. */
function levelActive(boxes: Box[], origin: number): void {
  const index = boxes.findIndex(({ card }) => card.id === state.active);
  const active = boxes[index];
  const isInSight = active && active.level + origin > 0 && active.level + origin < innerHeight;
  if (!isInSight || active.top <= active.level) return;
  active.top = active.level;
  for (let above = index - 1; above >= 0; above--) {
    boxes[above].top = Math.min(boxes[above].top, boxes[above + 1].top - boxes[above].height);
  }
  pushDown(boxes, index + 1);
}

const isWanted = ({ id }: Card): boolean => id === state.active || id === state.editing;

function heightOf(card: Card, element: HTMLElement): number {
  if (!element.hasAttribute('data-far')) heights.set(card, element.offsetHeight + GAP);
  return heights.get(card) as number;
}

export function placeCards(holder: HTMLElement, all: Card[]): void {
  const [spacer, ...elements] = holder.children as unknown as HTMLElement[];
  if (narrow.matches) {
    followInSheet(elements[all.findIndex(({ id }) => id === state.active)]);
    return;
  }
  const [first, end] = nearRange(all);
  const near = all.flatMap((card, index) => {
    const element = elements[index];
    const isNear = isWanted(card) || (index >= first && index < end);
    if (!isNear || !heights.has(card)) element.toggleAttribute('data-far', !isNear);
    if (isWanted(card)) element.removeAttribute('data-far');
    return isNear ? { card, element } : [];
  });

  const origin = holder.getBoundingClientRect().top + GAP;
  const boxes = near.map(({ card, element }): Box => {
    const level = topOf(card) - origin;
    return { card, element, level, top: level, height: heightOf(card, element) };
  });
  pushDown(boxes, 0);
  levelActive(boxes, origin);

  for (const { card, element, top, height } of boxes) {
    const isOff = origin + top + height < -NEARBY || origin + top > innerHeight + NEARBY;
    element.toggleAttribute('data-far', isOff && all.length > MANY && !isWanted(card));
    // The editor stands in the flow, below a spacer, so that it can stay in sight by CSS.
    const isEditor = card.id === state.editing;
    if (isEditor) spacer.style.height = `${Math.max(0, Math.round(top))}px`;
    element.style.top = isEditor ? '' : `${Math.round(top)}px`;
  }
  const { top = 0, height = 0 } = boxes.at(-1) ?? {};
  holder.style.setProperty('--reach', `${Math.round(top + height)}px`);
}
