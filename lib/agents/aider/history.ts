// Aider logs all chats to one Markdown file that cannot be parsed: a reply may hold lines that look
// like the user's. So roles come only from what observer.py recorded beside it. Any other bytes
// stay unclassified.
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Conversation, Entry } from '../contract.ts';
import { textAt, valueAt } from '../json.ts';
import { readForwards } from '../jsonl.ts';

const NAME = '.aider.chat.history.md';
const SUFFIX = '.contextbridge.jsonl';
/** The conversation that has whatever came before the first observation. */
const UNOBSERVED = 'history';
const REASONING = /<(thinking-content-[0-9a-f]+)>.*?(<\/\1>|$)/gs;

interface Stretch {
  conversation: string;
  /** `user`, `assistant`, `command`, `tool` or `unknown`. */
  role: string;
  start: number;
  bytes: Buffer;
  complete?: boolean;
  cutOff?: boolean;
  time?: number;
}

export function historyPath(project: string): string {
  if (process.env.AIDER_CHAT_HISTORY_FILE) {
    return resolve(project, process.env.AIDER_CHAT_HISTORY_FILE);
  }
  for (let folder = project; dirname(folder) !== folder; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return join(folder, NAME);
  }
  return join(project, NAME);
}

/**
 * These files lie in the project, so a cloned repository could make them links to the user's
 * secrets.
 */
const isPlainFile = (path: string): boolean =>
  lstatSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** The observations whose bytes are still as they were seen, in the file's order. */
function observations(path: string, history: Buffer): Stretch[] {
  const records = isPlainFile(path + SUFFIX) ? [...readForwards(path + SUFFIX)] : [];
  const found = records.flatMap((record) => {
    const start = Number(valueAt(record, 'start'));
    const end = Number(valueAt(record, 'end'));
    const time = Number(valueAt(record, 'time'));
    const bytes = history.subarray(start, end);
    const same = createHash('sha256').update(bytes).digest('hex') === textAt(record, 'sha256');
    const conversation = textAt(record, 'conversation');
    const role = textAt(record, 'role');
    if (valueAt(record, 'v') !== 1 || !same || !conversation || bytes.length === 0) return [];
    return {
      conversation,
      role,
      start,
      bytes,
      complete: valueAt(record, 'complete') === true,
      cutOff: valueAt(record, 'cutOff') === true,
      time: time || 0,
    };
  });
  // Of two that cover the same bytes, as after the history was deleted, the later one counts.
  return found.reverse().sort((a, b) => a.start - b.start);
}

/** Covers every byte. A gap belongs to the conversation before it. */
function stretches(path: string): Stretch[] {
  if (!isPlainFile(path)) return [];
  const history = readFileSync(path);
  const all: Stretch[] = [];
  let at = 0;
  function gapUpTo(end: number): void {
    const conversation = all.at(-1)?.conversation ?? UNOBSERVED;
    if (end > at) {
      all.push({ conversation, role: 'unknown', start: at, bytes: history.subarray(at, end) });
    }
  }
  for (const seen of observations(path, history)) {
    if (seen.start < at) continue;
    gapUpTo(seen.start);
    all.push(seen);
    at = seen.start + seen.bytes.length;
  }
  gapUpTo(history.length);
  return all;
}

export function conversations(project: string): Conversation[] {
  const path = historyPath(project);
  const all = stretches(path);
  const times = new Map(all.map(({ conversation }) => [conversation, 0]));
  for (const { conversation, time } of all) if (time) times.set(conversation, time);
  const last = all.at(-1);
  if (last) times.set(last.conversation, lstatSync(path).mtimeMs);
  return [...times].map(([id, updated]) => ({ id, path, updated }));
}

export function* read({ id: conversation, path = '' }: Conversation): Generator<Entry> {
  for (const { role, start, bytes, complete, cutOff, ...stretch } of stretches(path).reverse()) {
    if (stretch.conversation !== conversation) continue;
    const id = String(start);
    const text = bytes.toString().replaceAll('\r\n', '\n');
    if (role === 'unknown') yield { id, role, text };
    // Aider logs each line of input as `#### line  `.
    if (role === 'user') {
      yield {
        id,
        role,
        text: text.slice('\n#### '.length).replaceAll('  \n#### ', '\n').trimEnd(),
      };
    }
    if (role === 'assistant') {
      yield {
        id,
        role,
        text: text.replace(REASONING, '').trim(),
        complete,
        ...(cutOff && { cutOff }),
        ...(!complete && { failed: true }),
      };
    }
  }
}
