// The part of `hook` that is loaded once there is a plan: the earlier round, the review, and the reply.
import { BUILT_IN } from '../agents/built-in.ts';
import { whileAwaited } from '../agents/caller.ts';
import type { Proposal } from '../agents/contract.ts';
import { adapterNamed } from '../agents/lookup.ts';
import { earlierRounds } from '../agents/rounds.ts';
import { INPUT_LIMIT } from '../input.ts';
import { log } from '../log.ts';
import type { Outcome, Review } from '../review/types.ts';
import { loadSettings } from '../settings.ts';
import { conduct } from './conduct.ts';

const UNOPENED_SECONDS = 600;

/** Gives whether the agent was answered. */
export async function reviewProposal(id: string, proposal: Proposal): Promise<boolean> {
  const { displayName: agent, hook } = adapterNamed(BUILT_IN, id);
  const { plan, project, conversation, answered } = proposal;
  if (plan.length > INPUT_LIMIT) throw new Error('The plan is too large to review.');
  const signal = whileAwaited(agent, answered);
  const earlier = await earlierRounds(proposal, hook?.silentApproval).catch(
    (error: NodeJS.ErrnoException) => {
      log('warn', `Earlier rounds cannot be read (${error.code ?? error.name}).`);
      return undefined;
    },
  );
  if (earlier?.approved?.trim() === plan.trim()) return false;

  const review: Review = {
    docs: [{ text: plan }],
    kind: 'plan',
    readFrom: proposal.file ? [proposal.file] : undefined,
    project: project || process.cwd(),
    agent,
    conversation: conversation?.id || undefined,
    wording: hook?.wording,
    previous: earlier?.previous,
  };
  const { approvalMode } = loadSettings();
  function reply({ review: shown, submission, feedback }: Outcome): string {
    const { verdict, general, comments } = submission;
    const notes = general !== '' || comments.length > 0;
    return `${JSON.stringify(proposal.reply({ approved: verdict === 'approved', plan: shown.docs[0].text, feedback, notes, approvalMode }))}\n`;
  }
  await conduct(review, { signal, reply, unopenedSeconds: UNOPENED_SECONDS });
  return true;
}
