// The record of an answer: what --json prints, and the part of it that history saves too.
import { createHash } from 'node:crypto';
import { holdsSeveral, printablePath } from './review/places.ts';
import type { Contents, Doc, Outcome, Verdict } from './review/types.ts';
import { clean, linesOf, position } from './text/lines.ts';

export interface Ruling {
  verdict: Verdict;
  sha256: string;
  answeredBy: 'person' | 'script';
}

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

const digestsOf = (docs: Doc[]): { path: string; sha256: string }[] =>
  docs.map(({ path = '', text }) => ({ path, sha256: sha256(text) }));

/** Of the one text, or of the list that `sha256sum` prints for several. */
export function digestOf(contents: Contents): string {
  if (!holdsSeveral(contents)) return sha256(contents.docs[0].text);
  const rows = digestsOf(contents.docs).map(
    (file) => `${file.sha256}  ${printablePath(file.path)}\n`,
  );
  return sha256(rows.join(''));
}

export const rulingOf = ({ review, submission }: Outcome): Ruling => ({
  verdict: submission.verdict,
  sha256: digestOf(review),
  answeredBy: submission.script ? 'script' : 'person',
});

/** A field that is undefined is not printed, which keeps those of several files from one text. */
export function resultOf(outcome: Outcome): object {
  const { review, submission, feedback } = outcome;
  const several = holdsSeveral(review);
  const texts = review.docs.map(({ text }) => linesOf(clean(text)));
  const comments = submission.comments.map(({ doc, start, end, ...remark }) => ({
    ...remark,
    path: several ? review.docs[doc].path : undefined,
    ...position(texts[doc], { start, end }),
    selected: texts[doc].text.slice(start, end),
  }));
  return {
    ...rulingOf(outcome),
    files: several ? digestsOf(review.docs) : undefined,
    unshown: several ? (review.unshown ?? []) : undefined,
    general: submission.general,
    comments,
    feedback,
  };
}
