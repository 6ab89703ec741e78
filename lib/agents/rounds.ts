// Rebuilds earlier rounds from what the agent's own transcript holds, so that we store nothing.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseFeedback } from '../review/feedback.ts';
import type { Review, Round } from '../review/types.ts';
import { isApprovedText } from './approved-text.ts';
import type { Entry, Proposal } from './contract.ts';

/** Feedback this far before the current turn is other work's, and is not searched for. */
const ENTRIES_SEARCHED = 200;

type Entries = Iterable<Entry> | AsyncIterable<Entry>;

export interface Earlier extends Pick<Review, 'previous' | 'olderRounds'> {
  /** This plan was just approved with notes. The agent sends it again to reach its own dialog. */
  approved?: boolean;
}

/** For `silentApproval`, see `Hook`. */
export async function earlierRounds(
  { plan, entries }: Proposal,
  silentApproval = false,
): Promise<Earlier> {
  if (!entries) return {};
  // Agents write their transcripts a moment late, so the words that came with this plan may not be
  // there yet.
  const deadline = Date.now() + 1000;
  while (!(await endsWith(plan, entries()).catch(() => false)) && Date.now() < deadline)
    await sleep(25);
  return rebuild(plan, entries(), silentApproval);
}

async function endsWith(plan: string, newestFirst: Entries): Promise<boolean> {
  for await (const { role, text } of newestFirst) {
    if (role !== 'assistant') return role === 'plan' && text.trim() === plan.trim();
  }
  return false;
}

/** A plan and its feedback. `age` is 1 for the last round. */
interface Answered {
  plan: string;
  feedback: string;
  age: number;
}

function roundOf({ plan, feedback, age }: Answered, rounds: number): Round | undefined {
  const docs = [{ text: plan }];
  const parsed = parseFeedback(feedback, docs);
  if (!parsed) return undefined;
  const { verdict: _, ...said } = parsed;
  return { number: rounds + 1 - age, docs, ...said };
}

async function rebuild(plan: string, entries: Entries, silentApproval: boolean): Promise<Earlier> {
  const answered: Answered[] = [];
  let verdict: Entry | undefined;
  let rounds = 0;
  let unanswered = 0;
  let searched = 0;
  let prompted = false;
  const said: string[] = [];
  for await (const entry of entries) {
    if (prompted && ++searched > ENTRIES_SEARCHED) break;
    if (entry.role === 'user') prompted = true;
    if (entry.role === 'assistant' && rounds === 0)
      said.unshift((entry.withoutPlan ?? entry.text).trim());
    if (entry.role === 'approval') {
      if (!entry.text || rounds > 0 || prompted) break;
      verdict = entry;
    }
    if (entry.role === 'feedback') {
      if (verdict?.role === 'approval') break;
      verdict = entry;
      rounds++;
      searched = 0;
    }
    if (entry.role !== 'plan') continue;
    if (verdict?.role === 'approval')
      return { approved: isApprovedText(plan, verdict.text, entry.text) };
    // The first plan with no answer is the one under review.
    if (!verdict && ++unanswered > 1 && silentApproval) break;
    if (verdict) answered.push({ plan: entry.text, feedback: verdict.text, age: rounds });
    verdict = undefined;
  }
  const [newest, ...older] = answered;
  // If the newest feedback's plan is not on record, no older one stands in.
  const previous = newest?.age === 1 ? roundOf(newest, rounds) : undefined;
  if (!previous) return {};
  return {
    previous: { ...previous, reply: said.filter(Boolean).join('\n\n') || undefined },
    olderRounds: () => older.toReversed().flatMap((each) => roundOf(each, rounds) ?? []),
  };
}
