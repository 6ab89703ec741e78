// Raises an earlier comment again.
import type { Remark } from '../../lib/review/types.ts';
import { type Note, say, state, update } from '../state.ts';
import type { Carried } from './compare.ts';

const idOf = (earlier: Carried): string => `raised-${state.comparison?.carried.indexOf(earlier)}`;

/** A suggestion cannot apply to text that has changed, so it is put into words. */
function inWords({ kind, body, replacement, quote }: Carried): string {
  const suggestion = {
    comment: '',
    question: '',
    delete: `Delete: ${quote}`,
    replace: `Replace: ${quote}\nWith: ${replacement}`,
  };
  return [body, suggestion[kind]].filter(Boolean).join('\n\n');
}

const asGeneral = (earlier: Carried): string =>
  (earlier.quote ? `About the earlier "${earlier.quote}": ` : '') +
  inWords(earlier) +
  (earlier.kind === 'question' ? '\nThis is a question: answer it.' : '');

export const isRaised = (earlier: Carried): boolean =>
  state.notes.some(({ id }) => id === idOf(earlier)) || state.general.includes(asGeneral(earlier));

/** A comment whose text is gone, or was not found, joins the general feedback: any line would be the wrong one. */
export function raiseAgain(earlier: Carried): void {
  const { kind, body, replacement, status, place } = earlier;
  if (isRaised(earlier)) return;
  if (!place || status === 'removed') {
    update({ general: [state.general, asGeneral(earlier)].filter(Boolean).join('\n\n') });
    say('Added to the general feedback.', { toast: true });
    return;
  }
  const remark: Remark =
    status === 'unchanged'
      ? { kind, body, replacement }
      : { kind: kind === 'question' ? kind : 'comment', body: inWords(earlier) };
  const note: Note = { id: idOf(earlier), ...place, ...remark };
  update({
    notes: [...state.notes, note],
    deleted: state.deleted.filter(({ id }) => id !== note.id),
  });
  say('Raised again.');
}
