// Ties comments to their text: highlights over it, and each card level with it. Neither changes the document's DOM.
import type { Span } from '../../lib/review/types.ts';
import { main, rangeOf, sectionAt, topOf } from '../document/places.ts';
import { isNear, state } from '../state.ts';
import type { Card } from './actions.ts';

const GAP = 8;
/** With more cards than this, only those near the screen are laid out. */
const MANY = 60;

export const narrow = matchMedia('(width < 900px)');

let inherited: boolean | undefined;

/** Firefox does not pass highlight styles down from `main`. Setting them on each run doubles the time to style a section. */
function styleHighlights(): void {
  const colour = (name: string): string =>
    getComputedStyle(main.children[0], `::highlight(${name})`).backgroundColor;
  inherited ??= colour('picked') !== colour('unstyled');
  main.classList.toggle('by-run', !inherited);
}

export function paintHighlights(cards: Card[]): void {
  const near = cards.filter(isNear);
  const cut = ({ note }: Card): boolean => note?.kind === 'delete' || note?.kind === 'replace';
  const [outer, nested]: Span[][] = [[], []];
  let reach = 0;
  // Ranges of one layer do not add up, so a comment that starts inside another gets a second layer.
  for (const card of near.filter((each) => each.note && !cut(each))) {
    (card.start < reach ? nested : outer).push(card);
    reach = Math.max(reach, card.end);
  }
  // Later ones are painted on top.
  const layers: Record<string, Span[]> = {
    earlier: near.filter(({ earlier }) => earlier),
    comment: outer,
    nested,
    cut: near.filter(cut),
    active: near.filter(({ id }) => id === state.active),
    picked: state.picked ? [state.picked] : [],
  };
  if (cards.length > 0 || state.picked) styleHighlights();
  for (const [name, spans] of Object.entries(layers)) {
    // A live Range would cost time at every later change to the page.
    const ranges = spans
      .flatMap((span) => rangeOf(span) ?? [])
      .map((range) => new StaticRange(range));
    if (ranges.length > 0 || CSS.highlights.get(name)?.size)
      CSS.highlights.set(name, new Highlight(...ranges));
  }
}

/** Far text is not laid out, so its place within its section is estimated. */
function roughTopOf(offset: number): number {
  const { start, end } = state.parsed.sections[state.parsed.indexAt(offset)];
  const box = sectionAt(offset)?.getBoundingClientRect();
  return box ? box.top + (box.height * (offset - start)) / (end - start) : 0;
}

let followed: HTMLElement | undefined;

/** In the sheet of a narrow screen the cards are a plain list, which scrolls to each card that becomes active. */
function followInSheet(card: HTMLElement | undefined): void {
  const shown = state.drawer === 'comments' ? card : undefined;
  if (shown !== followed) shown?.scrollIntoView({ block: 'nearest' });
  followed = shown;
}

/** The active card is level with its text. The others come as close as they can without overlapping. */
export function placeCards(margin: HTMLElement, all: Card[]): void {
  const children = [...margin.children] as HTMLElement[];
  if (narrow.matches) {
    followInSheet(children[all.findIndex(({ id }) => id === state.active)]);
    return;
  }
  const shown = all.map(
    (card) =>
      all.length <= MANY || isNear(card) || card.id === state.active || card.id === state.editing,
  );
  for (const [index, element] of children.entries())
    element.toggleAttribute('data-far', !shown[index]);
  const [cards, elements] = [
    all.filter((_, index) => shown[index]),
    children.filter((_, index) => shown[index]),
  ];
  const origin = margin.getBoundingClientRect().top + 8;
  const heights = elements.map((element) => element.offsetHeight + GAP);
  const tops = cards.map(
    ({ start }) => (isNear({ start, end: start }) ? topOf(start) : roughTopOf(start)) - origin,
  );
  const active = cards.findIndex(({ id }) => id === state.active);
  const wanted = tops[active];
  const pushDown = (from: number): void => {
    for (let index = from; index < tops.length; index++)
      tops[index] = Math.max(tops[index], index > 0 ? tops[index - 1] + heights[index - 1] : 0);
  };
  const level = [...tops];
  pushDown(0);
  // Pushing cards up can take them off the page, so it lasts only while the active text is on the screen.
  const inSight = wanted + origin > 0 && wanted + origin < innerHeight;
  if (inSight && tops[active] > wanted) {
    tops.splice(active, tops.length, ...level.slice(active));
    for (let index = active - 1; index >= 0; index--)
      tops[index] = Math.min(tops[index], tops[index + 1] - heights[index]);
    pushDown(active + 1);
  }
  elements.forEach((element, index) => {
    const top = `${Math.round(tops[index])}px`;
    if (element.style.top !== top) element.style.top = top;
  });
  margin.style.setProperty(
    '--reach',
    `${Math.round((tops.at(-1) ?? 0) + (heights.at(-1) ?? 0))}px`,
  );
}
