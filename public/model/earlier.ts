// Comments on an earlier text, and how one is said again about this text.
import type { Place, Remark, Submission, Unplaced } from '../../lib/review/types.ts';
import type { Carried } from './carry.ts';
import { addOnce, addToGeneral, type Draft, type Note, putNote, remarkOf } from './draft.ts';

/** A comment, and what has become of its text. */
export interface Followed extends Remark, Omit<Carried, 'place'> {
  /** The text that it was about, and with several files the one that held it. */
  quote: string;
  path?: string;
  /** Where that text is now. For removed text, the point where it stood. */
  place?: Place;
}

export interface Earlier extends Followed {
  id: string;
  /** The number of the round in which it was made. */
  round: number;
  /** Whether it asks for a change to text that has not changed. */
  isOpen: boolean;
}

/** A suggestion cannot apply to text that has changed, so it is put into words. */
function inWords({ kind, body, replacement, quote }: Omit<Followed, 'status'>): string {
  const replacing = replacement === undefined ? '' : `Replace: ${quote}\nWith: ${replacement}`;
  const suggestion = kind === 'delete' ? `Delete: ${quote}` : replacing;
  return [body, suggestion].filter(Boolean).join('\n\n');
}

function asGeneral(earlier: Omit<Followed, 'status'>): string {
  const { quote, path, kind } = earlier;
  const about = quote && `About the earlier "${quote}"${path ? ` in ${path}` : ''}: `;
  return about + inWords(earlier) + (kind === 'question' ? '\nThis is a question: answer it.' : '');
}

/** The page asks about every earlier comment at each key press. */
const noteIds = new WeakMap<Note[], Set<string>>();

export function isRaised({ notes, general }: Draft, earlier: Earlier): boolean {
  if (!restated(earlier)) return general.includes(asGeneral(earlier));
  const ids = noteIds.get(notes) ?? new Set(notes.map(({ id }) => id));
  noteIds.set(notes, ids);
  return ids.has(`raised-${earlier.id}`);
}

export const isDismissed = (draft: Draft, { id }: Earlier): boolean => draft.dismissed.includes(id);

/** Dismisses a request, or takes that back. */
export function toggleDismissed(draft: Draft, earlier: Earlier): Draft {
  const others = draft.dismissed.filter((id) => id !== earlier.id);
  return { ...draft, dismissed: isDismissed(draft, earlier) ? others : [...others, earlier.id] };
}

export const withDismissed = (draft: Draft, ids: string[] = []): Draft => ({
  ...draft,
  dismissed: [...new Set([...draft.dismissed, ...ids])],
});

export const openRequests = (draft: Draft, all: Earlier[]): Earlier[] =>
  all.filter((earlier) => earlier.isOpen && !isDismissed(draft, earlier));

/** What an earlier comment says at its new place. Without one, any line would be the wrong one. */
export function restated(earlier: Followed): (Remark & Place) | undefined {
  const { kind, status, place } = earlier;
  if (!place || status === 'removed') return undefined;
  if (status === 'unchanged') return { ...remarkOf(earlier), ...place };
  return { kind: kind === 'question' ? kind : 'comment', body: inWords(earlier), ...place };
}

/** Says it again as a note with this id, or else in the general feedback. */
export function restate(draft: Draft, earlier: Followed, id: string): Draft {
  const comment = restated(earlier);
  return comment ? putNote(draft, { id, ...comment }) : addToGeneral(draft, asGeneral(earlier));
}

export function raise(draft: Draft, earlier: Earlier): Draft {
  return isRaised(draft, earlier) ? draft : restate(draft, earlier, `raised-${earlier.id}`);
}

/** Takes in feedback that was copied from the page of an earlier run. */
export function restoreFeedback(
  draft: Draft,
  { general, comments, unplaced, dismissed }: Submission & { unplaced: Unplaced[] },
  newId: () => string,
): Draft {
  let next = general ? addToGeneral(draft, general) : draft;
  for (const comment of comments) next = addOnce(next, { ...comment, id: newId() });
  for (const remark of unplaced) next = addToGeneral(next, asGeneral({ quote: '', ...remark }));
  return withDismissed(next, dismissed);
}
