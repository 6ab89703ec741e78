// The text that a handoff sends. The page previews it with the function that the command sends by.

import { clean, shortened } from '../text/lines.ts';
import { applyEdits, type Edit, editsOf } from './edits.ts';
import { codeSpan } from './place.ts';
import { formatHandoff, type Part } from './receipt.ts';
import { checkSubmission } from './submission.ts';
import type { Comment, HandoffLayout, Review, Submission } from './types.ts';

/** Follows each part in the review's text. */
export const GAP = '\n\n';
const MOST_QUOTED = 120;

const symbol = (control: string): string =>
  control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : '\uFFFD';

/** Draws control characters as symbols, so that they cannot drive a terminal. */
export const printable = (text: string): string =>
  clean(text)
    .replace(/[^\P{Cc}\n\t]/gu, symbol)
    .toWellFormed();

/** Inside a quote, no text can pass for one of our headings. */
export const quote = (text: string): string =>
  `> ${printable(text).trimEnd().replaceAll('\n', '\n> ')}`;

/** All that is sent, with the receipt and the part lines. The verdict makes no difference. */
export function handoffText(
  { docs, handoff }: Pick<Review, 'docs' | 'handoff'>,
  submission: Pick<Submission, 'general' | 'comments'>,
): string {
  if (!handoff) throw new Error('This review is not a handoff.');
  // The server tidies what it is sent, so a preview must do the same.
  const { general, comments } = checkSubmission({ ...submission, verdict: 'approved' }, docs);
  const [{ text }] = docs;
  const edits = editsOf(text, comments).map((edit) => ({
    ...edit,
    replacement: printable(edit.replacement),
  }));
  const parts = editedParts(text, handoff, edits);
  const notes = comments.filter(({ body }) => body).map((each) => placedNote(text, each, edits));
  if (general) notes.unshift(quote(general));
  if (notes.length > 0) {
    parts.push({ mark: handoff.notes.mark, text: [handoff.notes.heading, ...notes].join(GAP) });
  }
  return formatHandoff(handoff.receipt, parts);
}

function editedParts(text: string, { parts }: HandoffLayout, edits: Edit[]): Part[] {
  let end = 0;
  return parts.map(({ length, mark, markIfEdited = mark }) => {
    const start = end;
    end += length + GAP.length;
    const edited = applyEdits(text, { start, end }, edits);
    return {
      mark: edited === text.slice(start, end) ? mark : markIfEdited,
      text: edited.replace(/\n{1,2}$/, ''),
    };
  });
}

/** A note says where it was made, by words that were not cut. */
function placedNote(text: string, comment: Comment, edits: Edit[]): string {
  const words = applyEdits(text, comment, edits)
    .replaceAll('\n> ', ' ')
    .replace(/\s+/g, ' ')
    .trim();
  const place = words ? codeSpan(shortened(words, MOST_QUOTED)) : 'a passage that was cut';
  const kind = comment.kind === 'question' ? 'A question' : 'A note';
  return `${kind} on ${place}:\n\n${quote(comment.body)}`;
}
