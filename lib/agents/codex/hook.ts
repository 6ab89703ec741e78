// Runs on Stop, after every turn. Codex strips the plan from the hook's input, so it comes from
// the rollout.
import type { Answer, Hook } from '../contract.ts';
import { textAt } from '../json.ts';
import { REPEAT_WITH_NOTES, settleNotes } from './notes.ts';
import { headerOf, read } from './transcript.ts';
import { plansAndBlocks } from './turn.ts';

export const hook: Hook = {
  wording: {
    resubmit: 'Reply with the whole revised plan in a new <proposed_plan> block.',
    proceed: REPEAT_WITH_NOTES,
    afterApprove: 'Now confirm in Codex: it asks "Implement this plan?"',
    cutAfter: 9000,
  },
  silentApproval: true,
  read(input) {
    const path = textAt(input, 'transcript_path');
    if (textAt(input, 'hook_event_name') !== 'Stop' || !path) return undefined;
    const turn = plansAndBlocks(path, textAt(input, 'turn_id'));
    const plan = turn.find(({ type }) => type === 'plan');
    if (!plan || textAt(headerOf(path), 'source') === 'exec') return undefined;
    const settled = settleNotes(turn);
    // A block keeps the turn, and its old plan with it.
    if (!settled && plan !== turn[0]) return undefined;
    const conversation = { id: textAt(input, 'session_id'), path };
    return {
      plan: plan.text,
      project: textAt(input, 'cwd'),
      conversation,
      entries: () => read(conversation),
      settled,
      reply,
      unanswered: (failure) => failure && { systemMessage: failure },
    };
  },
};

function reply({ approved, feedback, notes }: Answer): object {
  // Only a block reaches the model. No reply leaves plan mode: that takes Codex's own menu.
  return approved && !notes
    ? { systemMessage: 'Plan approved in the browser.' }
    : { decision: 'block', reason: feedback };
}
