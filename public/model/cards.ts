// The cards in the margin: this round's notes, and earlier comments that still have a place.
import { byPlace } from '../../lib/review/places.ts';
import type { Place } from '../../lib/review/types.ts';
import { type Draft, type Note, saysSomething } from './draft.ts';
import type { Earlier } from './earlier.ts';

export type Card = Place & { id: string } & (
    | { note: Note; earlier?: undefined }
    | { note?: undefined; earlier: Earlier }
  );

/** An empty note has a card only in the tab that is editing it. */
export function cardsOf(draft: Draft, earlier: Earlier[], editing?: string): Card[] {
  const carried = earlier.flatMap((each): Card[] =>
    each.place ? [{ ...each.place, id: each.id, earlier: each }] : [],
  );
  const own = draft.notes
    .filter((note) => note.id === editing || saysSomething(note))
    .map((note): Card => ({ doc: note.doc, start: note.start, end: note.end, id: note.id, note }));
  return [...carried, ...own].sort(byPlace);
}

/** Whether two lists of notes differ in nothing but the words of the one that is being edited. */
export function differOnlyInWords(before: Note[], after: Note[], editing?: string): boolean {
  const isAlike = (a: Note, b: Note): boolean =>
    a === b || (a.id === editing && b.id === editing && a.kind === b.kind && byPlace(a, b) === 0);
  return before.length === after.length && before.every((note, at) => isAlike(note, after[at]));
}

/** The index of the next or the previous place: from `current`, else from `here`. It wraps. */
export function stepFrom(places: Place[], by: 1 | -1, current: number, here: Place): number {
  const passed = places.filter((place) => byPlace(place, here) < 0).length;
  const index = current === -1 ? passed - (by === 1 ? 0 : 1) : current + by;
  return (index + places.length) % places.length;
}
