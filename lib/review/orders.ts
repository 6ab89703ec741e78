// The few sentences at the top of the feedback that tell the agent what to do now.
import type { Review, Submission } from './types.ts';

export type Subject = Pick<Review, 'docs' | 'unshown' | 'kind' | 'wording'>;

export const NOUNS = { plan: 'plan', file: 'document', message: 'message', handoff: 'handoff' };

function said({ general, comments }: Submission): string {
  const counted =
    ['', 'the comment', 'both comments'][comments.length] ?? `all ${comments.length} comments`;
  return [counted, general && 'the general feedback'].filter(Boolean).join(' and ');
}

export function orders({ kind, wording }: Subject, submission: Submission, length: number): string {
  const notes = said(submission);
  const questions = submission.comments.filter((comment) => comment.kind === 'question').length;
  const onlyQuestions = questions === submission.comments.length && !submission.general;
  const sentences: (string | false | undefined)[] = [
    length > (wording?.cutAfter ?? Number.POSITIVE_INFINITY) &&
      `This review has ${submission.comments.length} comment(s) and may be cut short. ` +
        'If a file with the full text is named, you MUST read that file first.',
    submission.script && 'A script answered this review, not a person.',
  ];
  if (submission.verdict === 'approved') {
    sentences.push(
      wording?.proceed ??
        (kind === 'plan' ? 'Implement the plan now.' : `The ${NOUNS[kind]} is approved. Go on.`),
      notes &&
        `You MUST follow ${notes} below as notes while implementing. No further review is needed.`,
    );
  } else {
    sentences.push(
      onlyQuestions
        ? `You MUST answer ${notes}.`
        : `You MUST revise the ${NOUNS[kind]} to address ${notes}.`,
      kind === 'plan' && 'Do not start implementing until it is approved.',
      wording?.resubmit,
    );
  }
  return sentences.filter(Boolean).join(' ');
}
