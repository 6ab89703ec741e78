// Small pieces of wording that several parts of the page use.
import { NOUNS } from '../../lib/review/instructions.ts';
import { state } from './store.ts';

export const projectName = (): string =>
  state.review.project.split(/[/\\]/).findLast(Boolean) ?? '/';

/** What is under review, as in "plan". */
export const subjectNoun = (): string => NOUNS[state.review.kind];

export function roundNumber(): number {
  const { record, previous } = state.review;
  return record?.round ?? (previous?.number ?? 0) + 1;
}
