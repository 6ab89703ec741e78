// Rebuilds the previous round from what the agent's own transcript holds, so that we store nothing.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseFeedback } from '../review/feedback.ts';
import type { Round } from '../review/types.ts';
import { isApprovedText } from './approved-text.ts';
import type { Entry, Proposal } from './contract.ts';

/** Feedback this far before the current turn is other work's, and is not searched for. */
const ENTRIES_SEARCHED = 200;

type Entries = Iterable<Entry> | AsyncIterable<Entry>;

export interface Earlier {
  previous?: Round;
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

async function rebuild(plan: string, entries: Entries, silentApproval: boolean): Promise<Earlier> {
  let previous: Round | undefined;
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
      // Only the newest feedback is shown. If its plan is not on record, no older one stands in.
      verdict = rounds === 0 ? entry : { ...entry, text: '' };
      rounds++;
      searched = 0;
    }
    if (entry.role !== 'plan') continue;
    if (verdict?.role === 'approval')
      return { approved: isApprovedText(plan, verdict.text, entry.text) };
    // The first plan with no answer is the one under review.
    if (!verdict && ++unanswered > 1 && silentApproval) break;
    const docs = [{ text: entry.text }];
    const parsed = verdict && parseFeedback(verdict.text, docs);
    if (parsed) {
      const { general, comments, unplaced } = parsed;
      const reply = said.filter(Boolean).join('\n\n') || undefined;
      previous = { number: 1, docs, general, comments, unplaced, reply };
    }
    verdict = undefined;
  }
  return { previous: previous && { ...previous, number: rounds } };
}
