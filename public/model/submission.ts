// What a draft tells the agent.
import type { Comment, Place, Submission, Verdict } from '../../lib/review/types.ts';
import type { Deletion } from '../markdown/deletion.ts';
import { type Draft, type Note, saysSomething, settled } from './draft.ts';

/** Gives what must go from the source when rendered text is deleted. */
export type Deleter = (place: Place) => Deletion;

/** Gives the suggestions that a rewrite is sent as. */
export type Splitter = (rewrite: Note) => Comment[];

/** The agent gets this round's text only, so removed words are quoted. */
function bodyOf({ body, removed }: Note): string {
  if (!removed) return body;
  const quoted = `the removed "${removed.words}"`;
  return removed.alone
    ? `About ${quoted}: ${body}`
    : `${body}\n\n(The selection includes ${quoted}.)`;
}

function commentOf(note: Note, deleter?: Deleter): Comment {
  const { kind, body, replacement, doc, start, end } = note;
  const place = { doc, start, end };
  if (kind === 'replace') return { kind, body, replacement, ...place };
  if (kind === 'delete') {
    const { kept, ...span } = (note.isRendered && deleter?.(place)) || { kept: '' };
    const deletion = { body, ...place, ...span };
    return kept ? { kind: 'replace', replacement: kept, ...deletion } : { kind, ...deletion };
  }
  const wording = replacement ? `\n\nPossible wording: ${replacement}` : '';
  return { kind, body: bodyOf(note) + wording, ...place };
}

export function submissionOf(
  draft: Draft,
  verdict: Verdict,
  deleter?: Deleter,
  split?: Splitter,
): Submission {
  const notes = draft.notes.filter(saysSomething);
  const partsOf = (note: Note): Note[] =>
    note.isRewrite && split ? split(note).map((part) => ({ id: note.id, ...part })) : [note];
  return {
    verdict,
    general: draft.general.trim() ? draft.general : '',
    comments: notes.flatMap(partsOf).map((note) => commentOf(settled(note), deleter)),
    ...(draft.dismissed.length > 0 && { dismissed: draft.dismissed }),
  };
}
