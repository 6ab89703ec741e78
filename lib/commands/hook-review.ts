// The part of `hook` that is loaded once there is a plan: the earlier round, the review, and the
// reply.
import { BUILT_IN } from '../agents/built-in.ts';
import { whileAwaited } from '../agents/caller.ts';
import type { Adapter, Answer, Proposal } from '../agents/contract.ts';
import { adapterNamed } from '../agents/lookup.ts';
import { type Earlier, earlierRounds } from '../agents/rounds.ts';
import { WAIT_SECONDS } from '../agents/skills.ts';
import { refuseIfTooBig } from '../input.ts';
import { log } from '../log.ts';
import { print } from '../output.ts';
import { replyTo } from '../review/reply.ts';
import type { Outcome, Review } from '../review/types.ts';
import { loadSettings } from '../settings.ts';
import { conduct } from './conduct.ts';

const UNOPENED_SECONDS = 600;
const ANSWER_SECONDS = WAIT_SECONDS - 60;

/** Gives whether a reply was printed. */
export async function reviewProposal(id: string, proposal: Proposal): Promise<boolean> {
  const adapter = adapterNamed(BUILT_IN, id);
  const awaited = whileAwaited(adapter.displayName, proposal.answered);
  let replied = false;
  function reply(answer: Answer): string {
    const json = JSON.stringify(proposal.reply(answer));
    replied = true;
    return `${json}\n`;
  }
  try {
    await holdReview(adapter, proposal, whileAbleToReply(awaited), reply);
  } catch (error) {
    const { message, exitCode } = error as Error & { exitCode?: number };
    log('error', message);
    // A second reply would spoil the first, and Gemini CLI takes what it cannot parse for consent.
    if (replied) return true;
    const chosen = exitCode !== undefined || awaited.aborted;
    const failure = chosen ? undefined : `ContextBridge got no verdict. ${message}`;
    const fallback = proposal.unanswered?.(failure);
    if (!fallback) return false;
    await print(`${JSON.stringify(fallback)}\n`);
    return true;
  }
  return replied;
}

/** Also aborts ahead of a crash or of the agent's time-out, which would leave it with no reply. */
function whileAbleToReply(awaited: AbortSignal): AbortSignal {
  const ending = new AbortController();
  const end = (message: string): void => ending.abort(new Error(message));
  awaited.addEventListener('abort', () => ending.abort(awaited.reason));
  // The error's own message could quote the plan.
  process.on('uncaughtException', ({ name }) => end(`The hook crashed (${name}).`));
  setTimeout(end, ANSWER_SECONDS * 1000, 'There was no answer in four days.').unref();
  return ending.signal;
}

async function holdReview(
  { displayName, hook }: Adapter,
  proposal: Proposal,
  signal: AbortSignal,
  reply: (answer: Answer) => string,
): Promise<void> {
  const { plan, file, project, conversation } = proposal;
  refuseIfTooBig(plan, 'The plan');
  const earlier = await earlierRounds(proposal, hook?.silentApproval).catch(withoutEarlierRounds);
  if (earlier.approved) return;

  const review: Review = {
    docs: [{ text: plan }],
    kind: 'plan',
    readFrom: file ? [file] : undefined,
    project: project || process.cwd(),
    agent: displayName,
    conversation: conversation?.id || undefined,
    wording: hook?.wording,
    previous: earlier.previous,
    olderRounds: earlier.olderRounds,
  };
  const { approvalMode } = loadSettings();
  await conduct(review, {
    signal,
    reply: (outcome) => reply({ ...answerOf(outcome), approvalMode }),
    unopenedSeconds: UNOPENED_SECONDS,
  });
}

function withoutEarlierRounds(error: NodeJS.ErrnoException): Earlier {
  log('warn', `Earlier rounds cannot be read (${error.code ?? error.name}).`);
  return {};
}

function answerOf({ review, submission }: Outcome): Answer {
  return {
    approved: submission.verdict === 'approved',
    plan: review.docs[0].text,
    feedback: replyTo(review, submission),
    notes: submission.general !== '' || submission.comments.length > 0,
  };
}
