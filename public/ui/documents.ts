// The column of documents: a viewer for each, made when the column gets that far.
import { holdsSeveral } from '../../lib/review/places.ts';
import type { Place } from '../../lib/review/types.ts';
import { linesAround } from '../../lib/text/lines.ts';
import { linkFinder } from '../model/links.ts';
import { allIdleWorkDone, firstScreen, pause } from '../viewer/schedule.ts';
import {
  AIR,
  effortFor,
  indexBelow,
  leavesRoom,
  nearScreen,
  onScreen,
  readingLine,
} from '../viewer/screen.ts';
import type { Effort, ViewerEvent } from '../viewer/types.ts';
import { createViewer, type Viewer } from '../viewer/viewer.ts';
import { fileFrame } from './file-frame.ts';
import { marksFor } from './marks.ts';
import { get } from './session.ts';
import { state, update } from './store.ts';
import { typeset } from './typeset.ts';

interface Shown {
  doc: number;
  /** The viewer's element, or with several files the frame that also holds the name. */
  element: HTMLElement;
  viewer: Viewer;
}

type Listener = (doc: number, event: ViewerEvent) => void;

/** How long one go at putting text in the page may take, in milliseconds. */
const SLICE = 10;

/** Drawn text is taller than its source, so about this much of a screen of source fills one. */
const FIRST_GUESS = 0.6;

export const main = Object.assign(document.createElement('main'), { tabIndex: -1 });

const listeners: Listener[] = [];
let column: Shown[] = [];
let near: Shown[] = [];
let effort: Effort;
export let findLink: ReturnType<typeof linkFinder>;

export function onViewerEvents(listener: Listener): void {
  listeners.push(listener);
}

function addViewer(): Shown {
  const doc = column.length;
  const { review } = state;
  const body = document.createElement('div');
  const element = main.appendChild(holdsSeveral(review) ? fileFrame(doc, body) : body);
  const viewer = createViewer(review.docs[doc], body, {
    effort,
    canFollow: (url) => !!findLink(doc, url),
    loadImage: async (urlAt) => (await get(`image?${doc}.${urlAt}`)).blob(),
    typeset,
    onEvent(event) {
      for (const listener of listeners) listener(doc, event);
    },
  });
  viewer.setMarks(marksFor(doc));
  column.push({ doc, element, viewer });
  return column[doc];
}

const hasMore = (): boolean => column.length < state.review.docs.length;

/** Puts everything before a document in the page first, so that nothing later grows above it. */
export function viewerOf(doc: number): Viewer {
  while (column.length <= doc) {
    column.at(-1)?.viewer.fill();
    addViewer();
  }
  return column[doc].viewer;
}

/** The viewer, with the marks as they stand now. */
export function markedViewer(doc: number): Viewer {
  const viewer = viewerOf(doc);
  viewer.setMarks(marksFor(doc));
  return viewer;
}

export const viewers = (): Viewer[] => column.map(({ viewer }) => viewer);

export const isNear = (doc: number): boolean => near.some((shown) => shown.doc === doc);

/** Draws what is on the screen. Viewers that have just left it get to tidy up. */
export function refreshDocuments(): void {
  const done = new Set<Shown>();
  for (;;) {
    const due = onScreen(column).find((shown) => !done.has(shown));
    if (due) {
      done.add(due);
      markedViewer(due.doc).refresh();
    } else if (hasMore() && leavesRoom(column)) viewerOf(column.length);
    else break;
  }
  const before = near;
  near = nearScreen(column);
  for (const shown of new Set([...before, ...near])) {
    if (!done.has(shown)) markedViewer(shown.doc).refresh();
  }
  for (const shown of before) shown.element.classList.toggle('near', near.includes(shown));
  for (const shown of near) shown.element.classList.add('near');
}

async function fillColumn(mine: Shown[]): Promise<void> {
  await firstScreen;
  for (; column === mine; await pause()) {
    const until = performance.now() + SLICE;
    while (column[column.length - 1].viewer.fill(until) && performance.now() < until) {
      if (hasMore()) addViewer();
      else {
        update({ isFilled: true });
        if (effort === 'layout') await allIdleWorkDone();
        return;
      }
    }
  }
}

function giveUpFilling(error: unknown): void {
  reportError(error);
  update({ isTextMissing: true });
}

/** Puts the rest of the text in the page without waiting, and says whether it is all there. */
export function fillNow(): boolean {
  if (state.isTextMissing) return false;
  try {
    return viewerOf(state.review.docs.length - 1).fill();
  } catch (error) {
    giveUpFilling(error);
    return false;
  }
}

/** Takes out the documents, so that nothing looks at them while the review is replaced. */
export function clearDocuments(): void {
  for (const { viewer } of column) viewer.destroy();
  main.replaceChildren();
  column = [];
  near = [];
  anchor = undefined;
}

/** Draws the first screen at once. The promise resolves when all the text is in the page. */
export function showDocuments(): Promise<void> {
  const { docs } = state.review;
  effort = effortFor(docs.reduce((sum, { text }) => sum + text.length, 0));
  findLink = linkFinder(docs);
  // Enough is drawn before anything is measured, so that the first screen is seldom laid out twice.
  for (let pixels = innerHeight * FIRST_GUESS; pixels > 0 && hasMore(); ) {
    pixels = viewerOf(column.length).begin(pixels);
  }
  return fillColumn(column).catch(giveUpFilling);
}

/** The start of the first line below a height in the window. */
export function placeBelow(y = readingLine()): Place {
  const { doc, viewer } = column[indexBelow(column, y)];
  const start = viewer.offsetBelow(y);
  return { doc, start, end: start };
}

export const topOf = ({ doc, start }: Place): number => viewerOf(doc).topOf(start);

export function isOnScreen(place: Place): boolean {
  if (!isNear(place.doc)) return false;
  const bottom = viewerOf(place.doc).topOf(Math.max(place.start, place.end - 1));
  return topOf(place) < innerHeight && bottom > readingLine() - AIR * 2;
}

/** Scrolls a place to a height in the window. Without one, only if it is out of sight. */
export function reveal({ doc, start }: Pick<Place, 'doc' | 'start'>, y?: number): void {
  const { folds } = state;
  const open = folds?.[doc].filter((fold) => start <= fold.start || fold.end <= start);
  if (folds && open && open.length < folds[doc].length) update({ folds: folds.with(doc, open) });
  // What follows must be there, or the page could not scroll far enough.
  if (!state.isFilled && doc < state.review.docs.length - 1) viewerOf(doc + 1);
  markedViewer(doc).reveal(start, y);
  if (state.review.docs.length === 1) return;
  // Drawing the files beside it can move it.
  refreshDocuments();
  viewerOf(doc).reveal(start, y);
}

interface Anchor {
  place: Place;
  y: number;
  /** Where it came to stand. That differs from `y` where the page could not scroll so far. */
  reached?: number;
}

let anchor: Anchor | undefined;

/** Until the reviewer scrolls, each change of view keeps the same line. So two lead back. */
function currentAnchor(): Anchor {
  const isKept =
    anchor?.reached !== undefined && Math.abs(topOf(anchor.place) - anchor.reached) < 2;
  if (anchor && isKept) return anchor;
  const { doc, start: top } = placeBelow(readingLine() + 8);
  // A blank line is drawn in one view only.
  const ahead = state.review.docs[doc].text.slice(top, top + 200);
  const start = top + Math.max(0, ahead.search(/[^\n]/));
  const place = { doc, start, end: start };
  return { place, y: topOf(place) };
}

/** Changes how the documents are shown, and keeps the same line at the top. */
export function keepingPlace(change: () => void): void {
  const kept = currentAnchor();
  const staysAtTop = scrollY === 0 && kept !== anchor;
  change();
  if (staysAtTop) refreshDocuments();
  else reveal(kept.place, kept.y);
  anchor = staysAtTop ? undefined : { ...kept, reached: topOf(kept.place) };
}

export function linesLabel(place: Place): string {
  const { first, last } = linesAround(viewerOf(place.doc).lines, place);
  return first === last ? `Line ${first}` : `Lines ${first}–${last}`;
}
