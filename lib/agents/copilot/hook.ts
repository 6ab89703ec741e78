// Runs on preToolUse for exit_plan_mode. Copilot CLI shows its own dialog after anything but a
// deny.
import { readFileSync } from 'node:fs';
import type { Answer, Hook } from '../contract.ts';
import { textAt } from '../json.ts';
import { fileOf, read } from './transcript.ts';

export const hook: Hook = {
  wording: {
    resubmit: 'Update plan.md, then call exit_plan_mode again.',
    proceed: 'Implement the plan if the user has confirmed it in Copilot CLI too.',
    afterApprove: 'Now confirm in Copilot CLI, which asks once more.',
  },
  read(input) {
    const id = textAt(input, 'sessionId');
    if (textAt(input, 'toolName') !== 'exit_plan_mode' || !id) return undefined;
    const conversation = { id, path: fileOf(id, 'events.jsonl') };
    // The input holds only a summary.
    const file = fileOf(id, 'plan.md');
    return {
      plan: readFileSync(file, 'utf8'),
      file,
      project: textAt(input, 'cwd'),
      conversation,
      entries: () => read(conversation),
      reply,
      // Copilot CLI shows such a line above its dialog.
      unanswered: (failure) => failure && { type: 'progress', message: failure },
    };
  },
};

function reply({ approved, feedback, notes }: Answer): object {
  if (!approved) return { permissionDecision: 'deny', permissionDecisionReason: feedback };
  return notes ? { additionalContext: feedback } : {};
}
