// Runs on PermissionRequest for ExitPlanMode, while Claude Code's own dialog is on screen. The
// first answer wins.
import { existsSync, readFileSync, statSync } from 'node:fs';
import type { Answer, Hook } from '../contract.ts';
import { textAt, valueAt } from '../json.ts';
import { readBackwards } from '../jsonl.ts';
import { blocksOf, planCalls, read } from './transcript.ts';

/** Any other name would make Claude Code drop the whole reply, and the notes with it. */
export const MODES = ['default', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions'];

export const hook: Hook = {
  wording: {
    resubmit: 'Update the plan file, then call ExitPlanMode again.',
    proceed:
      'Implement the plan now. If you see only a preview, you MUST first read the file that it ' +
      "names. Lines count from the plan's own first line.",
    cutAfter: 45_000,
    returnsPlan: true,
  },
  read(input) {
    const event = textAt(input, 'hook_event_name');
    if (event !== 'PermissionRequest' || textAt(input, 'tool_name') !== 'ExitPlanMode')
      return undefined;
    // The plan in the input is a copy, which can be older than the file that the model follows.
    const path = textAt(input, 'tool_input', 'planFilePath');
    const file = existsSync(path) ? path : undefined;
    const conversation = {
      id: textAt(input, 'session_id'),
      path: textAt(input, 'transcript_path'),
    };
    return {
      plan: file ? readFileSync(file, 'utf8') : textAt(input, 'tool_input', 'plan'),
      file,
      project: textAt(input, 'cwd'),
      conversation,
      entries: () => read(conversation),
      answered: watchForAnswer(conversation.path),
      reply: (answer) => ({
        hookSpecificOutput: {
          hookEventName: event,
          decision: decide(answer, valueAt(input, 'tool_input')),
        },
      }),
      unanswered: (failure) => failure && notice(failure),
    };
  },
};

/** Its dialog hides a hook's message, so the terminal is also asked to show a notification. */
function notice(text: string): object {
  const notification = `\x1b]9;${text.replace(/\p{Cc}/gu, ' ')}\x07`;
  return { systemMessage: text, terminalSequence: notification };
}

function decide({ approved, feedback, approvalMode }: Answer, toolInput: unknown): object {
  if (!approved) return { behavior: 'deny', message: feedback };
  const mode = MODES.find((known) => known === approvalMode);
  return {
    behavior: 'allow',
    // An allow without `updatedInput` is ignored, and the plan is the only part of it that reaches
    // the model.
    updatedInput: { ...(toolInput as object), plan: feedback },
    ...(mode && { updatedPermissions: [{ type: 'setMode', mode, destination: 'session' }] }),
  };
}

/**
 * An answer in the terminal sends the hook no signal. It shows only as the call's result in the
 * transcript.
 */
function watchForAnswer(path: string): (() => boolean) | undefined {
  if (!existsSync(path)) return undefined;
  // The transcript is written with a delay, so its newest call may still be an earlier round's.
  const earlier = answeredCall(path);
  let size = 0;
  return () => {
    const before = size;
    size = statSync(path, { throwIfNoEntry: false })?.size ?? before;
    return size !== before && ![earlier, undefined].includes(answeredCall(path));
  };
}

/** The id of the newest ExitPlanMode call, if it is among the last records and has its result. */
function answeredCall(path: string): string | undefined {
  const results = new Set<string>();
  let left = 200;
  for (const record of readBackwards(path)) {
    for (const result of blocksOf(record, 'tool_result'))
      results.add(textAt(result, 'tool_use_id'));
    const id = textAt(planCalls(record).at(-1), 'id');
    if (id) return results.has(id) ? id : undefined;
    if (--left === 0) break;
  }
  return undefined;
}
