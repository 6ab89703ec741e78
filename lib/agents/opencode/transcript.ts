// opencode keeps its conversations in a database, which we read through its own command.
import type { Conversation, Entry } from '../contract.ts';
import { joinText, listAt, numberAt, textAt, valueAt } from '../json.ts';
import { picksEntry } from '../picks.ts';
import { verdictIn } from '../verdict.ts';
import { SESSION_VARIABLE } from './plugin.ts';

async function runOpencode(args: string[], cwd?: string): Promise<unknown> {
  const { captureThroughFile } = await import('../../system/spawn.ts');
  const output = captureThroughFile(['opencode', ...args], { cwd, npmPackage: 'opencode-ai' });
  try {
    return JSON.parse(output.trim() || '[]');
  } catch {
    throw new Error(`opencode ${args[0]} did not print JSON.`);
  }
}

export async function conversations(project: string): Promise<Conversation[]> {
  return listAt(await runOpencode(['session', 'list', '--format', 'json'], project))
    .filter((session) => textAt(session, 'directory') === project)
    .map((session) => ({ id: textAt(session, 'id'), updated: numberAt(session, 'updated') }));
}

export function current(): Conversation | undefined {
  const id = process.env[SESSION_VARIABLE];
  return id ? { id } : undefined;
}

export async function* read({ id }: Conversation): AsyncGenerator<Entry> {
  if (!/^ses_\w+$/.test(id)) {
    throw new Error('An opencode conversation has an id that starts with ses_.');
  }
  yield* exportedEntries(await runOpencode(['export', id]));
}

/** Takes `{ info, messages }`, as `opencode export` prints it. */
export function* exportedEntries(session: unknown): Generator<Entry> {
  const messages = listAt(session, 'messages');
  // Undone messages stay until the next prompt.
  const undone = textAt(session, 'info', 'revert', 'messageID');
  const cut = undone
    ? messages.findIndex((message) => textAt(message, 'info', 'id') === undone)
    : -1;
  for (const message of messages.slice(0, cut < 0 ? undefined : cut).reverse()) {
    const info = valueAt(message, 'info');
    const id = textAt(info, 'id');
    const parts = listAt(message, 'parts');
    const text = joinText(
      parts.filter((part) => textAt(part, 'type') === 'text' && !valueAt(part, 'synthetic')),
    );
    if (textAt(info, 'role') === 'user' && text) yield { id, role: 'user', text };
    if (textAt(info, 'role') !== 'assistant' || valueAt(info, 'summary') === true) continue;
    for (const call of parts.toReversed()) {
      if (textAt(call, 'tool') === 'question') yield* picksIn(call);
      if (textAt(call, 'tool') !== 'submit_plan') continue;
      const verdict = verdictIn(`${textAt(call, 'id')}-answer`, textAt(call, 'state', 'output'));
      if (verdict) yield verdict;
      yield { id: textAt(call, 'id'), role: 'plan', text: textAt(call, 'state', 'input', 'plan') };
    }
    const failed = valueAt(info, 'error') !== undefined;
    const complete = textAt(info, 'finish') === 'stop' && !failed;
    const cutOff = textAt(info, 'finish') === 'length';
    if (text) {
      yield {
        id,
        role: 'assistant',
        text,
        complete,
        ...(cutOff && { cutOff }),
        ...(failed && { failed }),
      };
    }
  }
}

function picksIn(call: unknown): Entry[] {
  const picks = listAt(call, 'state', 'input', 'questions').map((asked, index) => ({
    question: textAt(asked, 'question'),
    answer: listAt(call, 'state', 'metadata', 'answers', String(index)).join(', '),
  }));
  return picksEntry(textAt(call, 'id'), picks);
}
