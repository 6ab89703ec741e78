// Comments on an earlier text, and how one is said again about this text.
import type { Place, Remark, Submission, Unplaced } from '../../lib/review/types.ts';
import type { Carried } from './carry.ts';
import { addOnce, addToGeneral, type Draft, noteWith, putNote, remarkOf } from './draft.ts';

export interface Earlier extends Remark {
  id: string;
  status: Carried['status'];
  /** The text that it was about, and with several files the one that held it. */
  quote: string;
  path?: string;
  /** Where that text is now. For removed text, the point where it stood. */
  place?: Place;
}

/** A suggestion cannot apply to text that has changed, so it is put into words. */
function inWords({ kind, body, replacement, quote }: Omit<Earlier, 'id' | 'status'>): string {
  const replacing = replacement === undefined ? '' : `Replace: ${quote}\nWith: ${replacement}`;
  const suggestion = kind === 'delete' ? `Delete: ${quote}` : replacing;
  return [body, suggestion].filter(Boolean).join('\n\n');
}

function asGeneral(earlier: Omit<Earlier, 'id' | 'status'>): string {
  const { quote, path, kind } = earlier;
  const about = quote && `About the earlier "${quote}"${path ? ` in ${path}` : ''}: `;
  return about + inWords(earlier) + (kind === 'question' ? '\nThis is a question: answer it.' : '');
}

export const isRaised = (draft: Draft, earlier: Earlier): boolean =>
  !!noteWith(draft, `raised-${earlier.id}`) || draft.general.includes(asGeneral(earlier));

/** What an earlier comment says at its new place. Without one, any line would be the wrong one. */
export function restated(earlier: Earlier): (Remark & Place) | undefined {
  const { kind, status, place } = earlier;
  if (!place || status === 'removed') return undefined;
  if (status === 'unchanged') return { ...remarkOf(earlier), ...place };
  return { kind: kind === 'question' ? kind : 'comment', body: inWords(earlier), ...place };
}

/** Says it again as a note with this id, or else in the general feedback. */
export function restate(draft: Draft, earlier: Earlier, id: string): Draft {
  const comment = restated(earlier);
  return comment ? putNote(draft, { id, ...comment }) : addToGeneral(draft, asGeneral(earlier));
}

export function raise(draft: Draft, earlier: Earlier): Draft {
  return isRaised(draft, earlier) ? draft : restate(draft, earlier, `raised-${earlier.id}`);
}

/** Takes in feedback that was copied from the page of an earlier run. */
export function restoreFeedback(
  draft: Draft,
  { general, comments, unplaced }: Submission & { unplaced: Unplaced[] },
  newId: () => string,
): Draft {
  let next = general ? addToGeneral(draft, general) : draft;
  for (const comment of comments) next = addOnce(next, { ...comment, id: newId() });
  for (const remark of unplaced) next = addToGeneral(next, asGeneral({ quote: '', ...remark }));
  return next;
}
