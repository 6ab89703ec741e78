// Gemini CLI keeps a conversation in tmp/<slug>/chats/session-*.jsonl, as a log of messages and of
// changes to them.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Conversation, Entry } from '../contract.ts';
import { conversationAt, folderFrom, namesIn } from '../folders.ts';
import { embeddedJson, joinText, listAt, parseJson, textAt, valueAt } from '../json.ts';
import { readBackwards, readForwards } from '../jsonl.ts';
import { TornLine } from '../partial-line.ts';
import { picksEntry } from '../picks.ts';
import { type Step, withPlans } from '../plan-file.ts';
import { verdictIn } from '../verdict.ts';

export const home = (): string => join(folderFrom('GEMINI_CLI_HOME'), '.gemini');

export function conversations(project: string): Conversation[] {
  // In its macOS sandbox it keeps its data apart from its settings.
  const sandboxed = join(folderFrom('GEMINI_CLI_HOME'), '.cache', '.gemini');
  return [home(), sandboxed].flatMap((folder) => conversationsIn(folder, project));
}

function slugOf(registry: string, project: string): string {
  if (!existsSync(registry)) return '';
  const key = process.platform === 'win32' ? project.toLowerCase() : project;
  try {
    return textAt(parseJson(readFileSync(registry)), 'projects', key);
  } catch (error) {
    throw new Error(`${registry} cannot be read: ${(error as Error).message}`);
  }
}

function conversationsIn(folder: string, project: string): Conversation[] {
  const slug = slugOf(join(folder, 'projects.json'), project);
  if (!slug) return [];
  const chats = join(folder, 'tmp', slug, 'chats');
  return namesIn(chats)
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) => {
      const [header] = readForwards(join(chats, name));
      const id = textAt(header, 'sessionId');
      return (
        (id && textAt(header, 'kind') !== 'subagent' && conversationAt(id, join(chats, name))) || []
      );
    });
}

export function read({ path = '' }: Conversation): Iterable<Entry> {
  return withPlans(steps(path));
}

/** The messages that the person saw and did not rewind, newest first. */
function* messages(path: string): Generator<unknown> {
  const seen = new Set<string>();
  let rewoundTo = '';
  // A `$patch` fits the log to the model's history, as after /compress. The records just before it
  // that no model wrote are a summary and copies. We leave out all of that, since it is not what
  // the person saw.
  let patching = false;
  for (const record of readBackwards(path)) {
    if (record instanceof TornLine) {
      if (!rewoundTo) yield record;
      else if (record.text.includes(`"id":"${rewoundTo}"`)) rewoundTo = '';
      continue;
    }
    const id = textAt(record, 'id');
    patching = '$patch' in record || (patching && id !== '' && !textAt(record, 'model'));
    const replacement = valueAt(record, '$set', 'messages');
    for (const message of Array.isArray(replacement) ? replacement.toReversed() : [record]) {
      const messageId = textAt(message, 'id');
      // A repeated id replaces the earlier record.
      if (messageId && !seen.has(messageId) && !rewoundTo && !patching) yield message;
      // A rewind to a copy goes on to its original.
      const words = `text:${joinText(valueAt(message, 'content'))}`;
      if (rewoundTo && [messageId, words].includes(rewoundTo)) rewoundTo = patching ? words : '';
      seen.add(messageId);
    }
    if (Array.isArray(replacement)) return;
    rewoundTo ||= textAt(record, '$rewindTo');
  }
}

function* steps(path: string): Generator<Step> {
  // A tool call may be logged only with its result, which is a later record.
  let beforeResult = false;
  for (const message of messages(path)) {
    if (message instanceof TornLine) yield message.gap;
    const id = textAt(message, 'id');
    const type = textAt(message, 'type');
    const content = valueAt(message, 'displayContent') ?? valueAt(message, 'content');
    const text = joinText(
      typeof content === 'string' ? content : listAt(content).filter(isSpoken),
      '',
    );
    if (type === 'user') {
      beforeResult = listAt(content).some((part) => valueAt(part, 'functionResponse'));
      if (text && !beforeResult && !/^<(session_context|state_snapshot)>/.test(text)) {
        yield { id, role: 'user', text };
      }
    }
    if (type !== 'gemini') continue;
    const calls = listAt(message, 'toolCalls');
    for (const call of calls.toReversed()) yield* callSteps(call);
    if (text) yield { id, role: 'assistant', text, complete: calls.length === 0 && !beforeResult };
  }
}

const isSpoken = (part: unknown): boolean => !valueAt(part, 'thought');

function* callSteps(call: unknown): Generator<Step> {
  const id = textAt(call, 'id');
  const name = textAt(call, 'name');
  const args = valueAt(call, 'args');
  const response = valueAt(call, 'result', '0', 'functionResponse', 'response');
  if (name === 'ask_user') {
    const result = embeddedJson(textAt(response, 'output'));
    const picks = listAt(args, 'questions').map((asked, index) => ({
      question: textAt(asked, 'question'),
      answer: textAt(result, 'answers', String(index)),
    }));
    yield* picksEntry(id, picks);
  }
  if (name === 'exit_plan_mode') {
    const verdict = verdictIn(
      `${id}-answer`,
      textAt(response, 'error'),
      'Tool execution blocked: ',
    );
    if (verdict) yield verdict;
    const output = textAt(response, 'output');
    if (output.startsWith('Plan approved')) {
      yield { id: `${id}-answer`, role: 'approval', text: '' };
    }
    const words = /^Plan rejected\. User feedback: (.+)\n\nThe plan is stored at: /s.exec(
      output,
    )?.[1];
    if (words) yield { id: `${id}-answer`, role: 'user', text: words };
    yield { submit: basename(textAt(args, 'plan_filename')), id };
  }
  if (textAt(call, 'status') !== 'success') return;
  // In plan mode a bare name means a file in the plans folder.
  const file = basename(textAt(args, 'file_path'));
  // An edit can be inexact, so the text that Gemini CLI kept for its own display comes first.
  const result = textAt(call, 'resultDisplay', 'newContent');
  if (result) yield { write: file, text: result };
  else if (name === 'write_file') yield { write: file, text: textAt(args, 'content') };
  else if (name === 'replace') {
    yield { edit: file, from: textAt(args, 'old_string'), to: textAt(args, 'new_string') };
  }
}
