// What an agent gets for an answer: the feedback, or where its hook owns the approved text, the
// plan with the reviewer's edits made. The page previews it with the function that the hook uses.
import { clean, type Lines, linesOf, overlaps, shortened, tidy } from '../text/lines.ts';
import type { Span } from '../text/types.ts';
import { applyEdits, contains, type Edit, editsOf, isSuggestion } from './edits.ts';
import { formatFeedback } from './feedback.ts';
import type { Subject } from './instructions.ts';
import { checkSubmission } from './submission.ts';
import type { Comment, Submission } from './types.ts';

const MOST_QUOTED = 200;

export function replyTo(review: Subject, submission: Submission): string {
  if (submission.verdict !== 'approved' || !review.wording?.returnsPlan) {
    return formatFeedback(review, submission);
  }
  const { plan, comments } = withEditsMade(review.docs[0].text, submission);
  if (!submission.general && comments.length === 0) return plan;
  const notes = formatFeedback({ ...review, docs: [{ text: plan }] }, { ...submission, comments });
  // Of a long plan the model gets only the first 2 KB and a path, so the notes come first.
  return `${notes}\n---\n\n${plan}`;
}

/** The plan after the suggestions, and what is left to say, with its places in that plan. */
function withEditsMade(shown: string, submission: Submission) {
  const text = clean(shown);
  // The server tidies what it is sent, so a preview must do the same.
  const { comments } = checkSubmission(submission, [{ text }]);
  const edits = editsOf(text, comments);
  const plan = applyEdits(text, { start: 0, end: text.length }, edits);
  // An agent that is handed no text may fall back on its own copy, which has none of the edits.
  if (edits.length === 0 || !plan.trim()) return { plan: shown, comments };

  const lines = linesOf(plan);
  const replaces = comments.filter(({ kind }) => kind === 'replace');
  const notes = comments.flatMap((comment): Comment[] => {
    const now = spanAfter(comment, edits);
    const words = plan.slice(now.start, now.end);
    const body = [comment.body, overruled(comment, replaces, words)].filter(Boolean).join('\n\n');
    if (!body) return [];
    const kind = isSuggestion(comment) ? 'comment' : comment.kind;
    const place = (words.trim() && tidy(lines, now)) || lineAt(lines, now.start);
    const source = shortened(text.slice(comment.start, comment.end), MOST_QUOTED);
    const about = source && !words.trim() ? `About the removed "${source}": ` : '';
    return [{ kind, body: about + body, doc: 0, ...place }];
  });
  return { plan, comments: notes };
}

/** The words of a Replace that a wider one has overwritten are not lost. */
function overruled(comment: Comment, replaces: Comment[], result: string): string {
  const { replacement } = comment;
  if (!replacement || result.includes(replacement)) return '';
  const isInner = replaces.some((other) => other !== comment && contains(other, comment));
  return isInner ? `Possible wording: ${replacement}` : '';
}

function lineAt(lines: Lines, offset: number): Span {
  return lines.span(Math.min(lines.count, lines.lineOf(offset)));
}

/** Where a span lies once the edits are made. It takes in each replacement that it touches. */
function spanAfter(span: Span, edits: Edit[]): Span {
  const touching = edits.filter(
    (edit) => edit.replacement && (overlaps(edit, span) || contains(span, edit)),
  );
  const start = Math.min(span.start, ...touching.map((edit) => edit.start));
  const end = Math.max(span.end, ...touching.map((edit) => edit.start + 1));
  return { start: lengthBefore(start, edits), end: lengthBefore(end, edits) };
}

/** How long the text before an offset is once the edits are made. */
function lengthBefore(offset: number, edits: Edit[]): number {
  let length = 0;
  let at = 0;
  for (const { start, end, replacement } of edits) {
    if (start >= offset) break;
    length += Math.max(0, start - at) + replacement.length;
    at = Math.max(at, end);
  }
  return length + Math.max(0, offset - at);
}
