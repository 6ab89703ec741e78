// The list beside the documents: the outline, or with several documents the files.
import { html, nothing, render } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { holdsSeveral } from '../../lib/review/places.ts';
import { bisect } from '../../lib/text/lines.ts';
import type { Direction } from '../viewer/direction.ts';
import { pause } from '../viewer/schedule.ts';
import { viewerOf } from './documents.ts';
import { cards } from './marks.ts';
import { jumpTo } from './navigation.ts';
import {
  absentRows,
  directionOfRows,
  drawRow,
  listRows,
  type Row,
  sharedFolderLength,
} from './outline-rows.ts';
import { part, sidebar } from './parts.ts';
import { state } from './store.ts';

interface Listing {
  inputs: unknown[];
  rows: Row[];
  shared: number;
  direction?: Direction;
}

/** Rows are drawn in groups, and only a group that has changed is drawn again. */
const GROUP = 25;
/** So many more are added at a time, so that thousands of them never hold up the page. */
const BATCH = GROUP * 6;

/** The outlines that the reviewer has opened or closed. Any other is open while it is read. */
let chosen = new Map<string | undefined, boolean>();
let listing: Listing | undefined;
let drawn = BATCH;
let isGrowing = false;
let followed: Row | undefined;

const keyOf = (doc: number): string | undefined => state.review.docs[doc].path;

function list(): Listing {
  const inputs = [state.review, state.isFilled, state.doc, chosen];
  if (!listing || inputs.some((input, index) => input !== listing?.inputs[index])) {
    const rows = listRows((doc) => chosen.get(keyOf(doc)) ?? doc === state.doc);
    const shared = listing?.inputs[0] === state.review ? listing.shared : sharedFolderLength();
    listing = { inputs, rows, shared, direction: directionOfRows(rows) };
  }
  return listing;
}

/** The last row at or before a place. A file's own row comes before all its text. */
function rowAt(doc: number, offset: number): number {
  const { rows } = list();
  const isPast = ({ doc: its, heading, start }: Row): boolean =>
    its > doc || (its === doc && heading >= 0 && start > offset);
  return bisect(rows.length, (index) => isPast(rows[index])) - 1;
}

function currentRow(): number {
  const start = viewerOf(state.doc).parsed.headings[state.heading]?.start ?? -1;
  return Math.max(0, rowAt(state.doc, start));
}

function setOpen({ doc }: Row, isOpen: boolean): void {
  chosen = new Map(chosen).set(keyOf(doc), isOpen);
  drawOutline();
}

function indexOf({ target }: Event): number {
  return Number((target as Element).closest<HTMLElement>('.entry')?.dataset.index);
}

const entryAt = (index: number): Element | undefined =>
  part('outline')?.children[Math.floor(index / GROUP)]?.children[index % GROUP];

/** The list is one stop for Tab, and the arrow keys move within it. */
function onKey(event: KeyboardEvent): void {
  const index = indexOf(event);
  const row = list().rows[index];
  if (!row || !event.key.startsWith('Arrow') || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
    const entry = entryAt(index + (event.key === 'ArrowDown' ? 1 : -1));
    ((entry?.querySelector('a') ?? entry) as HTMLElement | undefined)?.focus();
  } else if (row.isOpen !== undefined) setOpen(row, event.key === 'ArrowRight');
}

function onClick(event: Event): void {
  const row = list().rows[indexOf(event)];
  if (!row) return;
  event.preventDefault();
  const isOpener = (event.target as Element).closest('button.opener');
  if (isOpener) setOpen(row, !row.isOpen);
  else jumpTo(row.doc, row.start);
  // A file's outline opens as it is reached, which moves the rows under the focus.
  if (row.heading === -1)
    entryAt(rowAt(row.doc, -1))?.querySelector('a')?.focus({ preventScroll: true });
}

function onApproach(event: Event): void {
  const row = list().rows[indexOf(event)];
  if (row && state.isFilled) viewerOf(row.doc).expect(row.start);
}

let tally: { cards: unknown; rows: unknown; counts: Map<number, number> } | undefined;

/** A file counts all of its comments, and a heading those under it. */
function commentsByRow(): Map<number, number> {
  const { rows } = list();
  if (tally?.cards === cards() && tally.rows === rows) return tally.counts;
  const counts = new Map<number, number>();
  tally = { cards: cards(), rows, counts };
  for (const { doc, start, note } of cards()) {
    const own = holdsSeveral(state.review) ? [rowAt(doc, -1)] : [];
    for (const index of note ? new Set([...own, rowAt(doc, start)]) : []) {
      counts.set(index, (counts.get(index) ?? 0) + 1);
    }
  }
  return counts;
}

function groups(): unknown[] {
  const { rows, shared } = list();
  const current = currentRow();
  const counts = commentsByRow();
  const commented = Map.groupBy(counts, ([index]) => Math.floor(index / GROUP));
  const length = Math.ceil(Math.min(rows.length, drawn) / GROUP);
  return Array.from({ length }, (_, group) => {
    const from = group * GROUP;
    const own = rows.slice(from, from + GROUP);
    const isCurrent = Math.floor(current / GROUP) === group;
    const inputs = [
      state.review,
      state.findings,
      state.showChanges && state.rounds,
      JSON.stringify([own[0], own.at(-1), own.length, state.isFilled, commented.get(group)]),
      own.some(({ doc }) => doc === state.doc) && [state.doc, isCurrent && state.heading].join(),
      chosen,
    ];
    return guard(inputs, () => {
      const entries = own.map((row, at) => {
        const index = from + at;
        const comments = counts.get(index) ?? 0;
        return drawRow(row, { index, comments, isCurrent: index === current }, shared);
      });
      return html`<div class=${isCurrent ? 'group current' : 'group'}>${entries}</div>`;
    });
  });
}

async function grow(): Promise<void> {
  isGrowing = true;
  await pause();
  isGrowing = false;
  drawn += BATCH;
  drawOutline();
}

/** Keeps the current entry in sight. */
function follow(): void {
  const nav = part('outline');
  const entry = entryAt(currentRow());
  if (!nav || !entry) return;
  const outer = nav.getBoundingClientRect();
  const { top, bottom } = entry.getBoundingClientRect();
  if (top < outer.top || bottom > outer.bottom) nav.scrollBy(0, top - outer.top - outer.height / 3);
}

export function drawOutline(): void {
  if (state.isClosed) return;
  const { rows, direction } = list();
  const isSeveral = holdsSeveral(state.review);
  const nav = html`<nav
    id="outline"
    class="outline ${isSeveral ? 'files' : ''} ${state.drawer === 'outline' ? 'drawn' : ''}"
    dir=${direction ?? nothing}
    aria-label=${isSeveral ? 'Files' : 'Outline'}
    @click=${onClick}
    @pointerover=${onApproach}
    @focusin=${onApproach}
    @keydown=${onKey}
  >${groups()}${isSeveral ? absentRows() : nothing}</nav>`;
  render(rows.length > 0 ? nav : nothing, sidebar);
  if (drawn < rows.length && !isGrowing) grow();
  const current = rows[currentRow()];
  if (current !== followed) requestAnimationFrame(follow);
  followed = current;
}
