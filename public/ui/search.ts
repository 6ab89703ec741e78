// Searches all the documents for a phrase, and steps through the matches.
import type { Place } from '../../lib/review/types.ts';
import { findInSection, findInSource, type Query, queryFor } from '../markdown/search.ts';
import { pause } from '../viewer/schedule.ts';
import { isOnScreen, placeBelow, reveal, viewerOf } from './documents.ts';
import { type Search, state, update } from './store.ts';

export const MOST_MATCHES = 10_000;
/** How long one go at searching may take, in milliseconds. */
const SLICE = 12;

/** Gives the matches of one section at a time. */
function* matchesOf(query: Query): Generator<Place[]> {
  const { review, asSource } = state;
  for (const [doc, { text }] of review.docs.entries()) {
    const { parsed } = viewerOf(doc);
    parsed.indexAt(text.length);
    for (const section of parsed.sections) {
      const spans = asSource
        ? findInSource(text, section, query)
        : findInSection(text, parsed, section, query);
      yield spans.map((span) => ({ doc, ...span }));
    }
  }
}

function goToMatch(search: Search, index: number): void {
  const current = search.matches.at(index % search.matches.length);
  update({ search: { ...search, current } });
  if (current) reveal(current);
}

/** The steps that were asked for while the search was under way. */
let owed = 0;

/** Goes to the first match from where the reviewer is. A newer search ends this one. */
export async function searchFor(phrase: string): Promise<void> {
  const { current } = state.search ?? {};
  const from = current && isOnScreen(current) ? current : placeBelow(0);
  const query = queryFor(phrase);
  const mine: Search = { phrase, matches: [], current, isBusy: true };
  const { review } = state;
  const matches: Place[] = [];
  owed = 0;
  update({ search: mine });
  let until = performance.now() + SLICE;
  for (const found of query ? matchesOf(query) : []) {
    matches.push(...found.slice(0, MOST_MATCHES - matches.length));
    if (matches.length === MOST_MATCHES) break;
    if (performance.now() < until) continue;
    await pause();
    if (state.search !== mine || state.review !== review || state.isClosed) return;
    until = performance.now() + SLICE;
  }
  const isAhead = ({ doc, start }: Place): boolean =>
    doc > from.doc || (doc === from.doc && start >= from.start);
  goToMatch({ phrase, matches }, Math.max(0, matches.findIndex(isAhead)) + owed);
}

export function stepMatch(by: 1 | -1): void {
  const { search } = state;
  if (search?.isBusy) owed += by;
  else if (search?.current) goToMatch(search, search.matches.indexOf(search.current) + by);
}
