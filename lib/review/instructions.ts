// The few sentences at the top of the feedback that tell the agent what to do now.
import type { Review, Submission } from './types.ts';

export type Subject = Pick<Review, 'docs' | 'unshown' | 'kind' | 'wording'>;

export const NOUNS = { plan: 'plan', file: 'document', message: 'message', handoff: 'handoff' };

/** What the reviewer wrote, as in "both comments and the general feedback". Empty if nothing. */
function remarksNamed({ general, comments }: Submission): string {
  const counted =
    ['', 'the comment', 'both comments'][comments.length] ?? `all ${comments.length} comments`;
  return [counted, general && 'the general feedback'].filter(Boolean).join(' and ');
}

function afterApproval({ kind, wording }: Subject, submission: Submission): string[] {
  const remarks = remarksNamed(submission);
  const usual =
    kind === 'plan' ? 'Implement the plan now.' : `The ${NOUNS[kind]} is approved. Go on.`;
  const proceed = wording?.proceed ?? usual;
  if (!remarks) return [proceed];
  return [
    proceed,
    `You MUST follow ${remarks} below as notes while implementing.`,
    'No further review is needed.',
  ];
}

function task({ kind }: Subject, submission: Submission): string {
  const remarks = remarksNamed(submission);
  if (!remarks) return 'The reviewer left no comment. Ask the user what should change.';
  const onlyQuestions =
    !submission.general && submission.comments.every((comment) => comment.kind === 'question');
  return onlyQuestions
    ? `You MUST answer ${remarks}.`
    : `You MUST revise the ${NOUNS[kind]} to address ${remarks}.`;
}

const DISMISSED = 'The reviewer has dismissed some earlier requests, which need nothing from you';

/**
 * Under a hook, feedback is all that is left of a round. So it says which earlier requests were
 * dropped, in the last sentence of the instructions, where no text of the agent's can stand.
 */
function dismissals({ dismissed = [] }: Submission): string {
  return dismissed.length > 0 ? `${DISMISSED} (${dismissed.join(' ')}).` : '';
}

/** The ids that `dismissals` wrote, as a field that is absent without any. */
export function dismissedIn(feedback: string): Pick<Submission, 'dismissed'> {
  const [, , line = ''] = feedback.split('\n', 3);
  const ids = new RegExp(`${DISMISSED} \\(([\\da-f ]+)\\)\\.$`).exec(line)?.[1];
  return ids ? { dismissed: ids.split(' ') } : {};
}

function afterRequest(subject: Subject, submission: Submission): string[] {
  return [
    task(subject, submission),
    subject.kind === 'plan' ? 'Do not start implementing until it is approved.' : '',
    subject.wording?.resubmit ?? '',
    dismissals(submission),
  ];
}

export function instructions(subject: Subject, submission: Submission): string {
  const next = submission.verdict === 'approved' ? afterApproval : afterRequest;
  const script = submission.script ? 'A script answered this review, not a person.' : '';
  return [script, ...next(subject, submission)].filter(Boolean).join(' ');
}

/** For both ends of feedback that is long enough for an agent to cut. */
export function cutWarning({ comments }: Submission): string {
  return (
    `This review has ${comments.length} comment(s) and may be cut short. ` +
    'If a file with the full text is named, you MUST read that file first. ' +
    'If a part is missing and no file is named, stop and tell the user.'
  );
}
