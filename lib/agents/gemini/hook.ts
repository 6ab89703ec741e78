// Runs on BeforeTool for exit_plan_mode. After anything but a deny, Gemini CLI shows its own
// dialog. Without a terminal it has none, and approves the plan.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { withDigest } from '../approved-text.ts';
import type { Answer, Conversation, Hook } from '../contract.ts';
import { textAt } from '../json.ts';
import { isInteractive } from './interactive.ts';
import { read } from './transcript.ts';

export const hook: Hook = {
  wording: {
    resubmit: 'Update the plan file, then call exit_plan_mode again.',
    proceed:
      'Call exit_plan_mode again with the plan file unchanged. ' +
      'The user will then confirm it in Gemini CLI.',
    afterApprove: 'Now confirm in Gemini CLI, which asks once more.',
  },
  // With nothing on stdout, Gemini CLI takes stderr for the answer.
  abstain: '{}',
  read(input) {
    const folder = process.env.GEMINI_PLANS_DIR;
    const name = textAt(input, 'tool_input', 'plan_filename').trim();
    if (textAt(input, 'tool_name') !== 'exit_plan_mode' || !folder || !name) return undefined;
    const project = textAt(input, 'cwd');
    const file = planFile(name, folder, project);
    if (!file) return undefined;
    const conversation = {
      id: textAt(input, 'session_id'),
      path: textAt(input, 'transcript_path'),
    };
    return {
      plan: readFileSync(file, 'utf8'),
      file,
      project,
      conversation,
      entries: () => read(conversation),
      reply,
      unanswered: (failure) => unanswered(conversation, failure),
    };
  },
};

/**
 * Gemini CLI tries the name from the project, then from the plans folder, and never leaves that.
 */
function planFile(name: string, plans: string, project: string): string | undefined {
  const isInPlans = (path: string): boolean => {
    const way = relative(realPath(plans), realPath(path));
    return way.split(sep)[0] !== '..' && !isAbsolute(way);
  };
  return [resolve(project, name), resolve(plans, name)].find(isInPlans);
}

const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/** Only a deny reaches the model, so notes on an approval travel as one. */
function reply({ approved, plan, feedback, notes }: Answer): object {
  if (!approved) return { decision: 'deny', reason: feedback };
  return notes ? { decision: 'deny', reason: withDigest(feedback, plan) } : {};
}

function unanswered(conversation: Conversation, failure?: string): object {
  if (isInteractive(conversation)) return { systemMessage: failure };
  const reason = `${failure ?? 'The review ended with no verdict.'} The plan is not approved.`;
  return { decision: 'deny', reason, continue: false, stopReason: reason, systemMessage: failure };
}
