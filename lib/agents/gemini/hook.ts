// Runs on BeforeTool for exit_plan_mode. Gemini CLI shows its own dialog after anything but a deny.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Hook } from '../contract.ts';
import { textAt } from '../json.ts';
import { read } from './transcript.ts';

export const hook: Hook = {
  wording: {
    resubmit: 'Update the plan file, then call exit_plan_mode again.',
    proceed:
      'Call exit_plan_mode again with the plan file unchanged. The user will then confirm it in Gemini CLI.',
    afterApprove: 'Now confirm in Gemini CLI, which asks once more.',
  },
  // With nothing on stdout, Gemini CLI takes stderr for the answer.
  abstain: '{}',
  read(input) {
    const folder = process.env.GEMINI_PLANS_DIR;
    const name = textAt(input, 'tool_input', 'plan_filename');
    if (textAt(input, 'tool_name') !== 'exit_plan_mode' || !folder || !name) return undefined;
    const conversation = {
      id: textAt(input, 'session_id'),
      path: textAt(input, 'transcript_path'),
    };
    return {
      // The model chooses the name, so only its last part counts, as in Gemini CLI.
      plan: readFileSync(join(folder, basename(name)), 'utf8'),
      project: textAt(input, 'cwd'),
      conversation,
      entries: () => read(conversation),
      // Only a deny reaches the model, so notes on an approval travel as one.
      reply: ({ approved, feedback, notes }) =>
        approved && !notes ? {} : { decision: 'deny', reason: feedback },
    };
  },
};
