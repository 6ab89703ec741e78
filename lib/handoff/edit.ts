// Applies what the reviewer did in the page to the parts of a handoff.
import { inOrder, shortened } from '../review/lines.ts';
import { codeSpan } from '../review/place.ts';
import type { Comment, Span, Submission } from '../review/types.ts';
import { quote, safe } from './compose.ts';
import type { Part } from './receipt.ts';

const GAP = '\n\n';
const MOST_QUOTED = 120;

/** What the page shows. It has no receipt and no part lines, so they cannot be edited. */
export const reviewText = (parts: Part[]): string => parts.map(({ text }) => text + GAP).join('');

const cuts = (comments: Comment[]): Comment[] =>
  inOrder(comments.filter(({ kind }) => kind === 'delete' || kind === 'replace'));

/** A span after the cuts. A replacement goes where its selection began. */
function remainder(text: string, { start, end }: Span, edits: Comment[]): string {
  let result = '';
  let at = start;
  for (const edit of edits.filter((each) => each.start < end && each.end >= start)) {
    result += text.slice(at, Math.max(at, edit.start));
    if (edit.start >= start) result += safe(edit.replacement ?? '');
    at = Math.max(at, edit.end);
  }
  return result + text.slice(at, Math.max(at, end));
}

/** Gives as many parts as it takes, in the same order. */
export function applyEdits(parts: Part[], { comments }: Submission): Part[] {
  const text = reviewText(parts);
  const edits = cuts(comments);
  let end = 0;
  return parts.map((part) => {
    const start = end;
    end += part.text.length + GAP.length;
    return { ...part, text: remainder(text, { start, end }, edits).replace(/\n{1,2}$/, '') };
  });
}

/** The reviewer's words. Each says where it was made, by words that were not cut. */
export function notesOf(parts: Part[], { general, comments }: Submission): string[] {
  const text = reviewText(parts);
  const edits = cuts(comments);
  const placed = inOrder(comments.filter(({ body }) => body.trim())).map((comment) => {
    const words = remainder(text, comment, edits)
      .replaceAll('\n> ', ' ')
      .replace(/\s+/g, ' ')
      .trim();
    const place = words ? codeSpan(shortened(words, MOST_QUOTED)) : 'a passage that was cut';
    return `${comment.kind === 'question' ? 'A question' : 'A note'} on ${place}:\n\n${quote(comment.body)}`;
  });
  return general.trim() ? [quote(general), ...placed] : placed;
}
