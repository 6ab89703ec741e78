// Codex keeps a conversation in sessions/YYYY/MM/DD/rollout-<time>-<id>.jsonl. A rewind or a fork
// starts a new file, whose first record says which earlier file it continues, and up to where.
import { basename, join } from 'node:path';
import type { Conversation, Entry } from '../contract.ts';
import { conversationAt, folderFrom, namesIn } from '../folders.ts';
import { joinText, listAt, numberAt, textAt, valueAt } from '../json.ts';
import { readBackwards, readForwards } from '../jsonl.ts';
import { TornLine } from '../partial-line.ts';
import { verdictIn } from '../verdict.ts';
import { picksReader } from './questions.ts';

export const home = (): string => folderFrom('CODEX_HOME', '.codex');

/** Oldest first. */
function rollouts(): string[] {
  const sessions = join(home(), 'sessions');
  const names = namesIn(sessions, true).filter((name) =>
    /^rollout-.*\.jsonl$/.test(basename(name)),
  );
  return names.sort().map((name) => join(sessions, name));
}

export function headerOf(path: string): unknown {
  const [first] = readForwards(path);
  return valueAt(first, 'payload');
}

export function conversations(project: string): Conversation[] {
  const newest = new Map<string, string>();
  for (const path of rollouts()) {
    const header = headerOf(path);
    const subagent = valueAt(header, 'source', 'subagent');
    if (textAt(header, 'cwd') === project && !subagent) newest.set(textAt(header, 'id'), path);
  }
  return [...newest].flatMap(([id, path]) => conversationAt(id, path) ?? []);
}

export function current(): Conversation | undefined {
  const id = process.env.CODEX_THREAD_ID;
  if (!id) return undefined;
  const path = rollouts().findLast((candidate) => basename(candidate).includes(`-${id}`));
  return path ? conversationAt(id, path) : undefined;
}

export function* branch(newest: string): Generator<object> {
  const visited = new Set<string>();
  let before = Number.POSITIVE_INFINITY;
  let end: number | undefined;
  for (let path: string | undefined = newest; path && !visited.has(path); ) {
    visited.add(path);
    for (const record of readBackwards(path, end)) {
      if ((numberAt(record, 'ordinal') ?? 0) < before) yield record;
    }
    const base = valueAt(headerOf(path), 'history_base');
    if (!base) return;
    before = numberAt(base, 'end_ordinal_exclusive') ?? before;
    end = numberAt(base, 'end_byte_offset');
    path = rollouts().find((candidate) => candidate.endsWith(`${textAt(base, 'thread_id')}.jsonl`));
  }
}

/** The finished item that a record announces, such as `{ type: 'Plan', text }`. */
export function itemOf(record: object): unknown {
  return textAt(record, 'payload', 'type') === 'item_completed'
    ? valueAt(record, 'payload', 'item')
    : undefined;
}

export function* read({ path = '' }: Conversation): Generator<Entry> {
  // Some models mark no phase. Their answer is then the last message of a finished turn.
  let turnEnded = false;
  const picksIn = picksReader();
  for (const record of branch(path)) {
    if (record instanceof TornLine) yield record.gap;
    const payload = valueAt(record, 'payload');
    yield* picksIn(payload);
    if (textAt(payload, 'type') === 'task_complete') turnEnded = true;
    if (textAt(payload, 'type') === 'task_started') turnEnded = false;
    if (textAt(record, 'type') === 'response_item' && textAt(payload, 'role') === 'assistant') {
      const text = joinText(valueAt(payload, 'content'));
      if (!text || valueAt(record, 'metadata', 'compaction_output')) continue;
      const phase = textAt(payload, 'phase');
      const withoutPlan = text.replace(/^<proposed_plan>.*?(^<\/proposed_plan>|(?!.))/gms, '');
      const complete = phase ? phase === 'final_answer' : turnEnded;
      yield {
        id: idOf(record),
        role: 'assistant',
        text,
        complete,
        ...(withoutPlan !== text && { withoutPlan }),
      };
      turnEnded = false;
    }
    yield* itemEntries(idOf(record), itemOf(record));
  }
}

function idOf(record: object): string {
  // Ordinals are reused after a rewind, and a model's own ids may repeat, so neither is enough
  // alone.
  const own = textAt(record, 'payload', 'id') || textAt(record, 'payload', 'item', 'id');
  return `${numberAt(record, 'ordinal')}-${own}`;
}

function* itemEntries(id: string, item: unknown): Generator<Entry> {
  const type = textAt(item, 'type');
  if (type === 'Plan') yield { id, role: 'plan', text: textAt(item, 'text') };
  if (type === 'UserMessage') {
    const text = joinText(valueAt(item, 'content'));
    yield isConfirmation(text) ? { id, role: 'approval', text: '' } : { id, role: 'user', text };
  }
  const verdict = type === 'HookPrompt' && verdictOfHooks(id, item);
  if (verdict) yield verdict;
}

/** What Codex sends when the person confirms a plan: in its terminal's menu, and in its app. */
const isConfirmation = (text: string): boolean =>
  text === 'Implement the plan.' || text.startsWith('PLEASE IMPLEMENT THIS PLAN:');

/** Our verdict, among the replies of all the hooks that blocked the end of a turn. */
export function verdictOfHooks(id: string, hookPrompt: unknown): Entry | undefined {
  return listAt(hookPrompt, 'fragments')
    .map((fragment) => verdictIn(id, withoutWarning(textAt(fragment, 'text'))))
    .find(Boolean);
}

/** Codex puts two lines of its own before a reply that it has cut. */
const withoutWarning = (reply: string): string =>
  reply.replace(/^Warning: truncated .*\nTotal output lines: \d+\n+/, '');
