// Editing the source of whole lines. That is one note in the draft, a Replace with `isRewrite`.
//
// The editor starts from the text with its suggestions made. At the first letter those become
// part of the rewrite, so that no two suggestions say different things about the same words.
import { contains, isSuggestion } from '../../lib/review/edits.ts';
import { byPlace } from '../../lib/review/places.ts';
import type { Place } from '../../lib/review/types.ts';
import { type Lines, linesAround } from '../../lib/text/lines.ts';
import { absorb, changeNote, type Draft, type Note, noteWith, putNote } from './draft.ts';

/** The suggestions on any of a passage's lines. */
export const suggestionsOn = ({ notes }: Draft, { doc, start, end }: Place): Note[] =>
  notes.filter(
    (note) => note.doc === doc && note.start <= end && note.end >= start && isSuggestion(note),
  );

/** Whole lines, and enough of them that no suggestion lies across their edge. */
function passageAround(draft: Draft, lines: Lines, place: Place): Place {
  const { start, end } = linesAround(lines, place);
  const passage = { doc: place.doc, start, end };
  const across = suggestionsOn(draft, passage).find((note) => !contains(passage, note));
  if (!across) return passage;
  const both = { start: Math.min(start, across.start), end: Math.max(end, across.end) };
  return passageAround(draft, lines, { ...passage, ...both });
}

/** The rewrite that these lines already have, or a new one. */
export function rewriteOf(draft: Draft, lines: Lines, place: Place, id: string): Note {
  const passage = passageAround(draft, lines, place);
  const known = draft.notes.find((note) => note.isRewrite && byPlace(note, passage) === 0);
  return known ?? { ...passage, id, kind: 'replace', body: '', isRewrite: true, editing: {} };
}

/** `replacement` is absent if the text is as the document has it. */
export function typeRewrite(
  draft: Draft,
  id: string,
  replacement: string | undefined,
  caret: number,
): Draft {
  const changed = changeNote(draft, id, { replacement });
  const note = noteWith(changed, id);
  if (!note) return draft;
  const others = suggestionsOn(draft, note).filter((other) => other.id !== id);
  const absorbed = [...(note.editing?.absorbed ?? []), ...others];
  const editing = { ...note.editing, absorbed, caret };
  return putNote(others.reduce(absorb, changed), { ...note, editing });
}
