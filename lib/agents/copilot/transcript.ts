// Copilot CLI keeps a conversation in session-state/<id>/events.jsonl, and its plan beside that in
// plan.md.
import { basename, join } from 'node:path';
import type { Conversation, Entry } from '../contract.ts';
import { conversationAt, folderFrom, namesIn } from '../folders.ts';
import { listAt, textAt, valueAt } from '../json.ts';
import { readBackwards, readForwards } from '../jsonl.ts';
import { TornLine } from '../partial-line.ts';
import { picksEntry } from '../picks.ts';
import { type Step, withPlans } from '../plan-file.ts';
import { verdictIn } from '../verdict.ts';

export const home = (): string => folderFrom('COPILOT_HOME', '.copilot');

export const fileOf = (id: string, name: string): string =>
  join(home(), 'session-state', basename(id), name);

const conversationNamed = (id: string): Conversation | undefined =>
  conversationAt(id, fileOf(id, 'events.jsonl'));

export function conversations(project: string): Conversation[] {
  return namesIn(join(home(), 'session-state'))
    .filter((name) => /^[\w-]+$/.test(name))
    .flatMap((id) => conversationNamed(id) ?? [])
    .filter(({ path = '' }) => {
      const [start] = readForwards(path);
      return textAt(start, 'data', 'context', 'cwd') === project;
    });
}

export const current = (): Conversation | undefined =>
  conversationNamed(process.env.COPILOT_AGENT_SESSION_ID ?? '');

export function read({ path = '' }: Conversation): Iterable<Entry> {
  return withPlans(steps(path));
}

function* steps(path: string): Generator<Step> {
  const results = new Map<string, unknown>();
  for (const event of readBackwards(path)) {
    if (event instanceof TornLine) yield event.gap;
    const id = textAt(event, 'id');
    const type = textAt(event, 'type');
    const data = valueAt(event, 'data');
    const text = textAt(data, 'content');
    // A subagent's events are in the same file.
    if (valueAt(event, 'agentId') || valueAt(data, 'parentToolCallId')) continue;
    if (type === 'tool.execution_complete') results.set(textAt(data, 'toolCallId'), data);
    // A skill's body and other injected text name their source.
    if (type === 'user.message' && text && !valueAt(data, 'source')) {
      yield { id, role: 'user', text };
    }
    if (type !== 'assistant.message') continue;
    const calls = listAt(data, 'toolRequests');
    for (const call of calls.toReversed()) {
      yield* callSteps(call, results.get(textAt(call, 'toolCallId')));
    }
    results.clear();
    if (text) yield { id, role: 'assistant', text, complete: calls.length === 0 };
  }
}

function* callSteps(call: unknown, result: unknown): Generator<Step> {
  const id = textAt(call, 'toolCallId');
  const name = textAt(call, 'name');
  const args = valueAt(call, 'arguments');
  if (name === 'exit_plan_mode') {
    const verdict = verdictIn(
      `${id}-answer`,
      textAt(result, 'error', 'message'),
      'Denied by preToolUse hook: ',
    );
    if (verdict) yield verdict;
    const output = textAt(result, 'result', 'content');
    if (output.startsWith('Plan approved')) {
      yield { id: `${id}-answer`, role: 'approval', text: '' };
    }
    const words = /^Plan not approved\. User feedback:\n\n(.+)\n\nPlease update the plan/s.exec(
      output,
    )?.[1];
    if (words) yield { id: `${id}-answer`, role: 'user', text: words };
    yield { submit: 'plan.md', id };
  }
  if (!valueAt(result, 'success')) return;
  if (name === 'ask_user') {
    const question = textAt(args, 'message') || textAt(args, 'question');
    const output = textAt(result, 'result', 'content');
    const [, answer = ''] = /^User (?:responded|selected):\s*(.*)/s.exec(output) ?? [];
    yield* picksEntry(id, [{ question, answer }]);
  }
  const path = textAt(args, 'path');
  const diff = planDiff(textAt(result, 'result', 'detailedContent'));
  if (name === 'create' && isPlan(path)) {
    yield { write: 'plan.md', text: textAt(args, 'file_text') };
  } else if (diff) {
    yield { patch: 'plan.md', diff };
    if (/^--- a\/dev\/null$/m.test(diff)) yield { write: 'plan.md', text: '' };
  } else if (name === 'edit' && isPlan(path)) {
    yield { edit: 'plan.md', from: textAt(args, 'old_str'), to: textAt(args, 'new_str') };
  }
  // With no diff on record, the plan counts as unknown from here on.
  else if (name === 'apply_patch' && JSON.stringify(args ?? '').includes('plan.md')) {
    yield { patch: 'plan.md', diff: '' };
  }
}

/** The result of an edit or a patch has a diff of what it really did to each file. */
const planDiff = (details: string): string | undefined =>
  details.split(/^diff --git /m).find((diff) => isPlan(/^\+\+\+ (.*)$/m.exec(diff)?.[1] ?? ''));

const isPlan = (path: string): boolean =>
  basename(path) === 'plan.md' && path.includes('session-state');
