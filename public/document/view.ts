// Keeps the sections in the page. One that is far from the screen stands as plain source, and is drawn when approached.
import { render } from 'lit-html';
import { bisect } from '../../lib/text/lines.ts';
import type { Section } from '../markdown/sections.ts';
import { type Branch, sourceBlock } from '../markdown/tree.ts';
import { state, update } from '../state.ts';
import { drawSection } from './draw-blocks.ts';
import type { Wants } from './loads.ts';
import { proposalsIn, shownChanges } from './marks.ts';
import { keepingSelection, main, numbersIn, topOf } from './places.ts';

interface Slot {
  section: Section;
  element: HTMLElement;
  tree?: Branch[];
  /** What it was last drawn from. */
  inputs?: unknown[];
  wants: Wants;
}

/** A document up to the first size is laid out whole. One up to the second is drawn whole in idle time. */
const [SMALL, MEDIUM] = [32_000, 256_000];
/** The height that the bar covers, with some air. */
export const TOP = 72;

const slots: Slot[] = [];
const laidOut = new Set<Slot>();
let expected: Slot[] = [];
let idling = false;
let draws = 0;

/** Lets input and painting through. Unlike a timer, it is not slowed in a background tab. */
export const pause = (): Promise<unknown> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });

function asSource({ start, end }: Section, height: number): HTMLElement {
  const element = document.createElement('section');
  const source = element.appendChild(document.createElement('span'));
  source.dataset.at = String(start);
  source.textContent = state.review.text.slice(start, end);
  element.style.containIntrinsicHeight = `auto ${height}px`;
  element.className = 'waiting';
  return element;
}

/** Puts the sections up to an offset in the page, as plain source, and gives the index of the last. */
function extend(offset: number): number {
  const { parsed, lines } = state;
  const last = parsed.indexAt(offset);
  for (const section of parsed.sections.slice(slots.length, last + 1)) {
    const rows =
      lines.lineOf(section.end) - lines.lineOf(section.start) + (section.end - section.start) / 250;
    slots.push({
      section,
      element: main.appendChild(asSource(section, Math.round(rows * 22))),
      wants: [],
    });
  }
  return last;
}

/** In a large document, what is left behind turns back into source: the browser slows as the page gains elements. */
function leave(left: Slot[]): void {
  const heights = left.map(({ element }) => element.getBoundingClientRect().height);
  const held = [getSelection()?.anchorNode, getSelection()?.focusNode];
  left.forEach((slot, index) => {
    laidOut.delete(slot);
    slot.element.classList.remove('near');
    if (
      state.review.text.length <= MEDIUM ||
      held.some((node) => node && slot.element.contains(node))
    )
      return;
    const element = asSource(slot.section, heights[index]);
    slot.element.replaceWith(element);
    Object.assign(slot, { element, inputs: undefined, tree: undefined, wants: [] });
  });
}

const complete = (): boolean => slots.at(-1)?.section.end === state.review.text.length;

/** The page is ready once it has all its text and all its code, and so can outlive the command. */
function settle(): void {
  if (complete() && state.later && main.ariaBusy === 'true') main.ariaBusy = 'false';
}

function inputsOf({ section }: Slot): unknown[] {
  return [
    state.source,
    state.loads,
    state.findings,
    state.folds,
    shownChanges().length,
    ...proposalsIn(section),
  ];
}

function isStale(slot: Slot): boolean {
  const inputs = inputsOf(slot);
  return (
    inputs.length !== slot.inputs?.length ||
    inputs.some((input, index) => input !== slot.inputs?.[index])
  );
}

/** After an update that changes how text parses. */
export function forgetTrees(): void {
  for (const slot of slots) slot.tree = undefined;
}

function draw(slot: Slot): void {
  if (!isStale(slot)) return;
  const { section, element } = slot;
  draws++;
  if (!state.source) slot.tree ??= state.parsed.tree(section);
  const tree = (!state.source && slot.tree) || [sourceBlock(state.review.text, section)];
  const plain =
    state.source || (section.kind !== 'front' && tree[0]?.tag === 'block' && !!tree[0].on);
  keepingSelection(element, () => {
    if (!slot.inputs) element.replaceChildren();
    [slot.inputs, slot.wants] = [inputsOf(slot), []];
    render(drawSection(section, tree, plain, slot.wants), element);
  });
  const classes = {
    plain,
    front: section.kind === 'front',
    open: section.open,
    continued: section.inside,
    near: laidOut.has(slot),
  };
  element.className = Object.entries(classes)
    .flatMap(([name, on]) => (on ? name : []))
    .join(' ');
}

/** Draws a section and has the browser lay it out, wherever it is. */
function layOut(slot: Slot): void {
  laidOut.add(slot);
  draw(slot);
  slot.element.classList.add('near');
}

const box = (index: number): DOMRect => slots[index].element.getBoundingClientRect();
const indexBelow = (y: number): number =>
  bisect(slots.length - 1, (index) => box(index).bottom > y);

/** Runs a change to the sections, and scrolls so that what is being read stays where it is. */
function steadily(change: () => void): void {
  const index = indexBelow(TOP);
  const side = laidOut.has(slots[index]) || box(index).top >= 0 ? 'top' : 'bottom';
  const before = box(index)[side];
  change();
  const moved = box(index)[side] - before;
  if (scrollY > 0 && Math.abs(moved) >= 1) scrollBy(0, moved);
}

/** The start of the first line below the bar. */
export function topOffset(y = TOP): number {
  const { section, element } = slots[indexBelow(y)];
  const numbers = numbersIn(element);
  const number =
    numbers[
      bisect(numbers.length - 1, (index) => numbers[index].getBoundingClientRect().bottom > y)
    ];
  return number ? state.lines.span(Number(number.dataset.line)).start : section.start;
}

function drawScreen(): void {
  for (let index = indexBelow(0); index < slots.length && box(index).top < innerHeight; index++) {
    const slot = slots[index];
    if (!laidOut.has(slot) || isStale(slot)) {
      steadily(() => layOut(slot));
      index = Math.min(index, indexBelow(0) - 1);
    }
    if (slot === slots.at(-1) && !complete()) extend(slot.section.end);
  }
}

/** Does one piece of the work around the screen, and says whether there was any. */
function drawAround(): boolean {
  const { length } = state.review.text;
  const [first, last] = [indexBelow(-innerHeight), indexBelow(innerHeight * 2)];
  const close = slots.slice(first, last + 1);
  const wanted = length <= SMALL ? [...close, ...slots] : [...close, ...expected];
  for (const want of close.flatMap((slot) => slot.wants.splice(0))) want();
  const next = wanted.find((slot) => !laidOut.has(slot) || isStale(slot));
  const left = [...laidOut].filter((slot) => !wanted.includes(slot));
  if (left.length > 0) steadily(() => leave(left));
  if (next) steadily(() => layOut(next));
  const later = next || length > MEDIUM || !complete() ? undefined : slots.find(isStale);
  if (later) draw(later);
  return !!(next ?? later);
}

let reported = '';

/** Tells the rest of the page what is on the screen, if that has changed or was drawn again. */
function report(): void {
  const heading = state.parsed.headingAt(topOffset(TOP + 24));
  let first = indexBelow(0);
  let last = first;
  while (laidOut.has(slots[first - 1])) first--;
  while (laidOut.has(slots[last + 1])) last++;
  const now = `${heading} ${first} ${last} ${draws}`;
  if (now === reported) return;
  reported = now;
  update({ heading, near: { start: slots[first].section.start, end: slots[last].section.end } });
}

async function idle(): Promise<void> {
  if (idling) return;
  idling = true;
  await Promise.all([firstScreen, afterPaint()]);
  while (!state.ended && drawAround()) {
    report();
    await pause();
  }
  idling = false;
  if (!state.ended) report();
  settle();
}

const afterPaint = (): Promise<unknown> =>
  new Promise((resolve) => {
    requestAnimationFrame(() => pause().then(resolve));
    // A tab in the background paints nothing.
    setTimeout(resolve, 100);
  });

/** Resolves once the first screen is on the display, so that other work does not compete with getting it there. */
export const firstScreen: Promise<unknown> = new Promise((resolve) => {
  new PerformanceObserver(
    (list) => list.getEntriesByName('first-contentful-paint').length > 0 && resolve(0),
  ).observe({
    type: 'paint',
    buffered: true,
  });
  setTimeout(resolve, 300);
});

/** Draws what is on the screen now, and the rest when there is time. */
export function refresh(): void {
  if (state.ended) return;
  if (state.review.text.length > SMALL) settle();
  drawScreen();
  report();
  idle();
}

/** Draws the text at an offset in idle time, because a jump to it is likely. */
export function expect(offset: number): void {
  const index = extend(offset);
  expected = slots.slice(Math.max(0, index - 1), index + 2);
  idle();
}

/** Draws the section at an offset, and gives its element. */
export function prepare(offset: number): HTMLElement {
  const slot = slots[extend(offset)];
  steadily(() => layOut(slot));
  return slot.element;
}

/** Scrolls the text at an offset to a height in the window. Without one, it scrolls only if the text is out of sight. */
export function reveal(offset: number, y?: number): void {
  const fold = state.folds?.find(({ start, end }) => start < offset && offset < end);
  if (fold) update({ folds: state.folds?.filter((other) => other !== fold) });
  // A jump needs nothing kept steady.
  if (y === undefined) prepare(offset);
  else layOut(slots[extend(offset)]);
  const top = topOf(offset);
  if (y === undefined && top >= TOP && top < innerHeight * 0.75) return;
  // Drawing what comes into view can move the text, so it takes two goes.
  for (let go = 0; go < 2; go++) {
    scrollBy(0, topOf(offset) - (y ?? innerHeight / 3));
    drawScreen();
  }
  refresh();
}

/** Changes how the document is shown, and keeps the same line at the top. */
export function keepingPlace(change: () => void): void {
  const [atTop, top] = [scrollY === 0, topOffset(TOP + 8)];
  // A blank line is drawn in one view only.
  const offset = top + Math.max(0, state.review.text.slice(top, top + 200).search(/[^\n]/));
  const y = topOf(offset);
  change();
  if (atTop) refresh();
  else reveal(offset, y);
}

/** For printing. */
export function drawAll(): void {
  for (const slot of slots) layOut(slot);
  report();
}

/** Draws the first screen at once. The promise resolves when all the text is in the page. */
export async function show(): Promise<void> {
  main.ariaBusy = 'true';
  layOut(slots[extend(0)]);
  drawScreen();
  report();
  await firstScreen;
  for (; !complete(); await pause()) {
    for (const until = performance.now() + 10; !complete() && performance.now() < until; )
      extend(slots[slots.length - 1].section.end);
  }
  addEventListener('scroll', refresh);
  addEventListener('resize', refresh);
  refresh();
}
