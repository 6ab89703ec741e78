// Answers that take one press. Each is an ordinary note, and a second press takes it back.
import { byPlace } from '../../lib/review/places.ts';
import type { Place, Remark } from '../../lib/review/types.ts';
import { type Draft, type Note, putNote, withoutNote } from './draft.ts';

export const CHOSEN: Remark = { kind: 'comment', body: 'Choose this.' };
export const REFUSED: Remark = { kind: 'comment', body: 'Not this.' };

/** What turns a task's box, `[ ]` or `[x]`, into the other. */
export const flipOf = (box: string): Remark => ({
  kind: 'replace',
  body: '',
  replacement: box.includes('x') || box.includes('X') ? '[ ]' : '[x]',
});

/** A note to which the reviewer has added words is no longer just that answer, and stays. */
export function answerOn(draft: Draft, place: Place, answer: Remark): Note | undefined {
  return draft.notes.find(
    (note) =>
      byPlace(note, place) === 0 &&
      !note.editing &&
      note.kind === answer.kind &&
      note.body === answer.body &&
      note.replacement === answer.replacement,
  );
}

/** Gives an answer, in the place of its opposite, or takes it back. */
export function toggleAnswer(draft: Draft, place: Place, answer: Remark, id: string): Draft {
  const given = answerOn(draft, place, answer);
  if (given) return withoutNote(draft, given.id);
  const opposite = answerOn(draft, place, answer === CHOSEN ? REFUSED : CHOSEN);
  return putNote(draft, { ...answer, ...place, id: opposite?.id ?? id });
}
