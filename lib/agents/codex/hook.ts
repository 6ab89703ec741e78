// Runs on Stop, after every turn. Codex strips the plan from the hook's input, so it comes from the rollout.
import type { Answer, Hook } from '../contract.ts';
import { textAt } from '../json.ts';
import { readBackwards } from '../jsonl.ts';
import { headerOf, itemOf, read } from './transcript.ts';

/** A plan comes at the end of its turn. Looking no further back keeps a long turn cheap. */
const RECORDS_SEARCHED = 100;

export const hook: Hook = {
  wording: {
    resubmit: 'Reply with the whole revised plan in a new <proposed_plan> block.',
    proceed:
      'Do not repeat the plan. Acknowledge in one line and end your turn: the user will confirm it in Codex.',
    afterApprove: 'Now confirm in Codex: it asks "Implement this plan?"',
    cutAfter: 9000,
  },
  silentApproval: true,
  read(input) {
    const path = textAt(input, 'transcript_path');
    if (textAt(input, 'hook_event_name') !== 'Stop' || !path) return undefined;
    const plan = freshPlan(path, textAt(input, 'turn_id'));
    if (!plan || textAt(headerOf(path), 'source') === 'exec') return undefined;
    const conversation = { id: textAt(input, 'session_id'), path };
    return {
      plan,
      project: textAt(input, 'cwd'),
      conversation,
      entries: () => read(conversation),
      reply,
    };
  },
};

/** The turn's last plan, unless a hook has answered since: a block keeps the turn, and its old plan with it. */
function freshPlan(path: string, turn: string): string | undefined {
  let left = RECORDS_SEARCHED;
  for (const record of readBackwards(path)) {
    const type = textAt(itemOf(record), 'type');
    const otherTurn = type && textAt(record, 'payload', 'turn_id') !== turn;
    if (otherTurn || type === 'HookPrompt' || --left === 0) break;
    if (type === 'Plan') return textAt(itemOf(record), 'text');
  }
  return undefined;
}

function reply({ approved, feedback, notes }: Answer): object {
  // Only a block reaches the model. No reply leaves plan mode: that takes Codex's own menu.
  return approved && !notes
    ? { systemMessage: 'Plan approved in the browser.' }
    : { decision: 'block', reason: feedback };
}
