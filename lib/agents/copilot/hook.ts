// Runs on preToolUse for exit_plan_mode. Copilot CLI shows its own dialog after anything but a deny.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Hook } from '../contract.ts';
import { textAt } from '../json.ts';
import { conversationNamed, read } from './transcript.ts';

export const hook: Hook = {
  wording: {
    resubmit: 'Update plan.md, then call exit_plan_mode again.',
    proceed: 'Call exit_plan_mode again with plan.md unchanged. The user will then confirm it in Copilot CLI.',
    afterApprove: 'Now confirm in Copilot CLI, which asks once more.',
  },
  read(input) {
    const conversation = conversationNamed(textAt(input, 'sessionId'));
    if (textAt(input, 'toolName') !== 'exit_plan_mode' || !conversation?.path) return undefined;
    return {
      // The input holds only a summary.
      plan: readFileSync(join(dirname(conversation.path), 'plan.md'), 'utf8'),
      project: textAt(input, 'cwd'),
      conversation,
      entries: read(conversation),
      // Only a deny reaches the model, so notes on an approval travel as one.
      reply: ({ approved, feedback, notes }) =>
        approved && !notes ? {} : { permissionDecision: 'deny', permissionDecisionReason: feedback },
    };
  },
};
