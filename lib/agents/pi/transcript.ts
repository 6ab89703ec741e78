// Pi keeps a conversation in sessions/<encoded folder>/<time>_<id>.jsonl, as a tree whose last
// record is the leaf.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Conversation, Entry } from '../contract.ts';
import { conversationAt, folderFrom, namesIn } from '../folders.ts';
import { joinText, parseJson, textAt, valueAt } from '../json.ts';
import { readForwards } from '../jsonl.ts';
import { TornLine } from '../partial-line.ts';
import { type Links, walkTree } from '../tree.ts';

/** How Pi wraps the file that our launcher names with @. */
const HANDOFF_FILE = /^<file name="[^\n]*handoff-[0-9a-f]{8}\.md">\n/;

const LINKS: Links = {
  idOf: (record) => ('parentId' in record ? textAt(record, 'id') : ''),
  parentKeys: ['parentId'],
};

function sessionFolder(): string {
  const home = folderFrom('PI_CODING_AGENT_DIR', '.pi', 'agent');
  const settings = join(home, 'settings.json');
  const moved =
    process.env.PI_CODING_AGENT_SESSION_DIR || (existsSync(settings) && sessionDirIn(settings));
  return moved ? resolve(moved.replace(/^~(?=[/\\]|$)/, homedir)) : join(home, 'sessions');
}

function sessionDirIn(settings: string): string {
  try {
    return textAt(parseJson(readFileSync(settings)), 'sessionDir');
  } catch {
    throw new Error(`${settings} cannot be read as JSON.`);
  }
}

function headerOf(path: string): unknown {
  const [first] = readForwards(path);
  return textAt(first, 'type') === 'session' && valueAt(first, 'version') === 3 ? first : undefined;
}

/** `a-b` and `a/b` share a folder, so only the header says whose conversation it is. */
export function conversations(project: string): Conversation[] {
  const folder = sessionFolder();
  return namesIn(folder, true)
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) => {
      const header = headerOf(join(folder, name));
      return (
        (textAt(header, 'cwd') === project &&
          conversationAt(textAt(header, 'id'), join(folder, name))) ||
        []
      );
    });
}

export function current(): Conversation | undefined {
  const { PI_SESSION_ID: id, PI_SESSION_FILE: path } = process.env;
  return id && path ? conversationAt(id, resolve(path)) : undefined;
}

export function* read({ path = '' }: Conversation): Generator<Entry> {
  if (!headerOf(path)) throw new Error(`${path} is not a version 3 session.`);
  // What the branch has since put in a message's place. Null takes the message out.
  const edits = new Map<string, unknown>();
  let isAnswered = false;
  for (const { record, isActive } of walkTree(path, LINKS)) {
    if (record instanceof TornLine) yield record.gap;
    if (!isActive) continue;
    const id = textAt(record, 'id');
    const type = textAt(record, 'type');
    const edited = textAt(record, 'targetId');
    if (type === 'context_edit' && !edits.has(edited)) {
      edits.set(edited, valueAt(record, 'replacement'));
    }
    if (type !== 'message') continue;
    const message = valueAt(record, 'message');
    // Pi takes out a reply that was cut off, to try again. Until a new reply comes, the cut one
    // is what the person saw.
    if (!isAnswered && textAt(message, 'stopReason') === 'length') edits.delete(id);
    for (const entry of entryOf(id, message, edits)) {
      isAnswered = entry.role === 'assistant';
      yield entry;
    }
  }
}

function* entryOf(id: string, message: unknown, edits: Map<string, unknown>): Generator<Entry> {
  const text = joinText(valueAt(edits.has(id) ? edits.get(id) : message, 'content'));
  const role = textAt(message, 'role');
  if (text && role === 'user') yield { id, role, text: text.replace(HANDOFF_FILE, '') };
  if (text && role === 'assistant') {
    const reason = textAt(message, 'stopReason');
    const failed = ['error', 'aborted', 'length'].includes(reason);
    const cutOff = reason === 'length';
    yield {
      id,
      role,
      text,
      complete: reason === 'stop',
      ...(cutOff && { cutOff }),
      ...(failed && { failed }),
    };
  }
}
