// Checks what arrives in the one POST. Errors name the field and never echo its content.
import { type Lines, linesOf, tidy } from '../text/lines.ts';
import { byPlace } from './places.ts';
import type { Comment, Doc, Submission } from './types.ts';

const MOST_COMMENTS = 10_000;

function need(holds: unknown, what: string): asserts holds {
  if (!holds) throw new Error(`The submission is not valid: ${what}.`);
}

function words(value: unknown, field: string): string {
  need(typeof value === 'string', `${field} must be text`);
  return value.replace(/\r\n?/g, '\n').toWellFormed();
}

const blankToEmpty = (text: string): string => (text.trim() ? text : '');

function comment(value: Partial<Comment> | null, texts: Lines[]): Comment {
  const { kind, doc = 0, start = -1, end = -1 } = value ?? {};
  need(
    kind === 'comment' || kind === 'question' || kind === 'replace' || kind === 'delete',
    'unknown comment kind',
  );
  need(Number.isInteger(doc) && doc in texts, 'a comment must name a document of the review');
  const lines = texts[doc];
  const inside = Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start <= end;
  const span = inside && end <= lines.text.length && tidy(lines, { start, end });
  need(span, 'a comment must lie on text of the document');
  const body = blankToEmpty(words(value?.body, "a comment's body"));
  if (kind === 'replace') {
    return { kind, body, replacement: words(value?.replacement, 'a replacement'), doc, ...span };
  }
  need(body || kind === 'delete', 'a comment needs words');
  return { kind, body, doc, ...span };
}

function dismissals(dismissed: unknown): Pick<Submission, 'dismissed'> {
  if (dismissed === undefined) return {};
  const isId = (id: unknown): boolean => typeof id === 'string' && /^[\da-f]{8}$/.test(id);
  const isList = Array.isArray(dismissed) && dismissed.length <= MOST_COMMENTS;
  need(isList && dismissed.every(isId), 'dismissed must list ids of eight hex digits');
  return { dismissed };
}

/** The texts of `docs` must be cleaned. */
export function checkSubmission(value: unknown, docs: Doc[]): Submission {
  const { verdict, general = '', comments = [], dismissed } = (value ?? {}) as Partial<Submission>;
  need(verdict === 'approved' || verdict === 'changes_requested', 'unknown verdict');
  need(
    Array.isArray(comments) && comments.length <= MOST_COMMENTS,
    `comments must list at most ${MOST_COMMENTS}`,
  );
  const texts = docs.map(({ text }) => linesOf(text));
  const submission = {
    verdict,
    general: blankToEmpty(words(general, 'the general feedback')),
    comments: comments.map((each) => comment(each, texts)).sort(byPlace),
    ...dismissals(dismissed),
  };
  const said = submission.general || comments.length > 0;
  need(verdict === 'approved' || said, 'requesting changes needs something to say');
  return submission;
}
