// Claude Code keeps a conversation in projects/<encoded folder>/<id>.jsonl, as a tree of records.
import { basename, join } from 'node:path';
import type { Conversation, Entry } from '../contract.ts';
import { conversationAt, folderFrom, namesIn } from '../folders.ts';
import { joinText, listAt, textAt, valueAt } from '../json.ts';
import { readBackwards, readForwards } from '../jsonl.ts';
import { TornLine } from '../partial-line.ts';
import { picksEntry } from '../picks.ts';
import { type Step, withPlans } from '../plan-file.ts';
import { type Links, walkTree } from '../tree.ts';
import { verdictIn } from '../verdict.ts';

export const home = (): string => folderFrom('CLAUDE_CONFIG_DIR', '.claude');

/** One that has moved, by /cd or into a worktree, belongs to both the old folder and the new. */
export function conversations(project: string): Conversation[] {
  const projects = join(home(), 'projects');
  // Long names are cut and get a hash, and `a-b` and `a/b` share a name, so the records decide.
  const encoded = project.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200);
  return namesIn(projects).flatMap((folder) =>
    namesIn(join(projects, folder))
      .filter((name) => name.endsWith('.jsonl'))
      .flatMap(
        (name) => conversationAt(basename(name, '.jsonl'), join(projects, folder, name)) ?? [],
      )
      .filter(({ path = '' }) => {
        const isFiledHere = folder.slice(0, 200) === encoded;
        return startedIn(path) === project || (isFiledHere && movedTo(path) === project);
      }),
  );
}

function movedTo(path: string): string | undefined {
  for (const record of readBackwards(path)) {
    if (textAt(record, 'type') === 'relocated') return textAt(record, 'relocatedCwd');
  }
  return undefined;
}

function startedIn(path: string): string | undefined {
  for (const record of readForwards(path)) if (textAt(record, 'cwd')) return textAt(record, 'cwd');
  return undefined;
}

export function current(): Conversation | undefined {
  const id = process.env.CLAUDE_CODE_SESSION_ID;
  if (!id) return undefined;
  const projects = join(home(), 'projects');
  return namesIn(projects)
    .map((folder) => conversationAt(id, join(projects, folder, `${basename(id)}.jsonl`)))
    .find(Boolean);
}

const LINKS: Links = {
  idOf: (record) =>
    'parentUuid' in record && !valueAt(record, 'isSidechain') ? textAt(record, 'uuid') : '',
  parentKeys: ['parentUuid', 'logicalParentUuid'],
};

/**
 * The answers to tool calls, by the call's id. An approval also has the plan as it was approved.
 * `words` are what the person typed or picked in Claude Code's own dialog, for any tool.
 */
type Answers = Map<string, { verdict?: Entry; plan: string; words?: Entry }>;

export function* read({ path = '' }: Conversation): Generator<Entry> {
  // Parallel tool calls fork the tree, so some of a message's blocks and results lie beside the
  // branch.
  const answers: Answers = new Map();
  let beside: object[] = [];
  // One message is a record for each of its blocks.
  let message: object[] = [];
  for (const { record, isActive } of walkTree(path, LINKS)) {
    if (record instanceof TornLine) {
      yield* entriesOf(message.splice(0), answers);
      yield record.gap;
      continue;
    }
    const id = textAt(record, 'uuid');
    const type = textAt(record, 'type');
    for (const block of blocksOf(record, 'tool_result')) {
      const verdict = verdictOf(record, block);
      const plan = textAt(record, 'toolUseResult', 'plan');
      const text = textAt(record, 'userFeedback');
      const words: Entry | undefined = text
        ? { id: `${id}-words`, role: 'user', text }
        : picksIn(record)[0];
      if (verdict || words) answers.set(textAt(block, 'tool_use_id'), { verdict, plan, words });
    }
    const isSibling = (other: object): boolean =>
      textAt(other, 'message', 'id') === textAt(record, 'message', 'id');
    if (type === 'assistant') beside = [record, ...beside.filter(isSibling)];
    if (!isActive) continue;

    const prompt = type === 'user' ? typedText(record) : queuedText(record);
    if (prompt || (type === 'assistant' && !message.every(isSibling))) {
      yield* entriesOf(message, answers);
      message = [];
    }
    if (prompt) yield { id, role: 'user', text: prompt };
    if (type === 'assistant') message.unshift(...beside.splice(0));
  }
  yield* entriesOf(message, answers);
}

/** The result of AskUserQuestion has `answers: { "<question>": "<answer>" }`. */
function picksIn(record: object): Entry[] {
  const result = valueAt(record, 'toolUseResult');
  const picks = listAt(result, 'questions').map((asked) => {
    const question = textAt(asked, 'question');
    const notes = textAt(result, 'annotations', question, 'notes');
    const answer = [textAt(result, 'answers', question), notes].filter(Boolean).join('\n');
    return { question, answer };
  });
  return picksEntry(textAt(record, 'uuid'), picks);
}

function* entriesOf(message: object[], answers: Answers): Generator<Entry> {
  for (const call of message.flatMap((record) => blocksOf(record, 'tool_use')).reverse()) {
    const id = textAt(call, 'id');
    const answer = answers.get(id);
    if (answer?.words) yield answer.words;
    if (!isPlanCall(call)) continue;
    if (answer?.verdict) yield answer.verdict;
    yield* answer?.plan
      ? [{ id, role: 'plan', text: answer.plan } as const]
      : planOf(call, message);
  }
  yield* replyOf(message);
}

/**
 * A call records the plan file as it was before its message, which may itself write or edit that
 * file.
 */
function planOf(call: unknown, message: object[]): Iterable<Entry> {
  const steps: Step[] = [{ write: 'plan', text: textAt(call, 'input', 'plan') }];
  for (const record of message) {
    for (const each of blocksOf(record, 'tool_use')) {
      const name = textAt(each, 'name');
      const input = valueAt(each, 'input');
      if (each === call) steps.push({ submit: 'plan', id: textAt(call, 'id') });
      if (!valueAt(record, 'namesPlanFile')) continue;
      if (name === 'Write') steps.push({ write: 'plan', text: textAt(input, 'content') });
      if (name === 'Edit') {
        steps.push({
          edit: 'plan',
          from: textAt(input, 'old_string'),
          to: textAt(input, 'new_string'),
        });
      }
    }
  }
  return withPlans(steps.reverse());
}

export function blocksOf(record: object, type: string): unknown[] {
  // Other kinds of record, such as `api-request-blob`, repeat the messages.
  if (!['user', 'assistant'].includes(textAt(record, 'type'))) return [];
  return listAt(record, 'message', 'content').filter((block) => textAt(block, 'type') === type);
}

const isPlanCall = (call: unknown): boolean => textAt(call, 'name') === 'ExitPlanMode';

export const planCalls = (record: object): unknown[] =>
  blocksOf(record, 'tool_use').filter(isPlanCall);

function verdictOf(record: object, result: unknown): Entry | undefined {
  const id = textAt(record, 'uuid');
  const text = joinText(valueAt(result, 'content'));
  if (valueAt(result, 'is_error')) return verdictIn(id, text);
  return text.startsWith('User has approved') ? { id, role: 'approval', text: '' } : undefined;
}

function* replyOf(records: object[]): Generator<Entry> {
  const text = joinText(records.flatMap((record) => blocksOf(record, 'text')));
  if (!text) return;
  const last = records.at(-1);
  const failed = valueAt(last, 'isApiErrorMessage') === true;
  const reason = textAt(last, 'message', 'stop_reason');
  const ended = ['end_turn', 'stop_sequence'].includes(reason);
  const cutOff = ['max_tokens', 'model_context_window_exceeded'].includes(reason);
  yield {
    id: textAt(records[0], 'uuid'),
    role: 'assistant',
    text,
    complete: ended && !failed,
    ...(cutOff && { cutOff }),
    ...(failed && { failed }),
  };
}

/**
 * What the person typed. Skill bodies, summaries, notices and local commands are `user` records
 * too.
 */
function typedText(record: object): string {
  const origin = textAt(record, 'origin', 'kind');
  if (
    valueAt(record, 'isMeta') ||
    valueAt(record, 'isCompactSummary') ||
    (origin && origin !== 'human')
  ) {
    return '';
  }
  const text = joinText(valueAt(record, 'message', 'content'));
  if (!origin && /^(<(command|local-command|bash)-|\[Request interrupted)/.test(text)) return '';
  // `/x y` is stored as:
  //   <command-message>x</command-message> <command-name>/x</command-name>
  //   <command-args>y</command-args>
  const command = /^<command-message>[^<]*<\/command-message>\s*<command-name>([^<]*)</.exec(
    text,
  )?.[1];
  return command
    ? `${command} ${/<command-args>(.*)<\/command-args>/s.exec(text)?.[1] ?? ''}`.trim()
    : text;
}

/**
 * What the person typed while the agent was working. A background task's notice is queued in the
 * same way.
 */
function queuedText(record: object): string {
  const queued = valueAt(record, 'attachment');
  const typed =
    textAt(queued, 'commandMode') === 'prompt' &&
    ['', 'human'].includes(textAt(queued, 'origin', 'kind'));
  return typed && !valueAt(queued, 'isMeta') ? joinText(valueAt(queued, 'prompt')) : '';
}
