// Finds the answer that the user last saw, and refuses to guess between conversations.
import { dirname } from 'node:path';
import type { Adapter, Conversation, Entry } from './contract.ts';
import { possibleProjects } from './folders.ts';
import { isInside, isOnPath } from './lookup.ts';

export interface Source {
  adapter: Adapter;
  conversation: Conversation;
}

const INVOCATION = /planbridge-last/;

/** `session` is a conversation's id, when the user gave one. */
export async function findConversation(
  adapters: Adapter[],
  project: string,
  session?: string,
): Promise<Source> {
  const inside = session ? [] : adapters.filter(isInside);
  let sources: Source[] = [];
  for (const adapter of inside) {
    const found = await possiblyRunning(adapter, project);
    sources.push(...found.map((conversation) => ({ adapter, conversation })));
  }
  if (inside.length === 0) sources = (await nearestProject(adapters, project, session)).sources;
  if (sources.length > 1 && inside.length > 0) {
    const asking: Source[] = [];
    for (const source of sources) if (await isAsking(source)) asking.push(source);
    if (asking.length > 0) sources = asking;
  }
  const [only] = sources;
  if (!only) {
    throw new Error(`Found no conversation${session ? ` "${session}"` : ''} for ${project}.`);
  }
  if (sources.length > 1) {
    throw new Error(`Cannot tell which conversation is meant. Choose one:\n${choices(sources)}`);
  }
  return only;
}

/** The conversations of this folder, or else of the nearest one above it that has any. */
export async function nearestProject(
  adapters: Adapter[],
  folder: string,
  session?: string,
): Promise<{ project: string; sources: Source[] }> {
  for (const project of possibleProjects(folder)) {
    const sources = (await sourcesIn(adapters, project)).filter(
      ({ conversation }) => session === undefined || conversation.id === session,
    );
    if (sources.length > 0) return { project, sources };
  }
  return { project: folder, sources: [] };
}

/** Newest first. */
export async function sourcesIn(adapters: Adapter[], project: string): Promise<Source[]> {
  const lists = adapters.map(async (adapter) =>
    (await listConversations(adapter, project)).map((conversation) => ({ adapter, conversation })),
  );
  return newestFirst((await Promise.all(lists)).flat());
}

export const updated = ({ conversation }: Source): number => conversation.updated ?? 0;
const newestFirst = (sources: Source[]): Source[] =>
  sources.toSorted((a, b) => updated(b) - updated(a));

async function listConversations(adapter: Adapter, project: string): Promise<Conversation[]> {
  try {
    return (await adapter.conversations?.(project)) ?? [];
  } catch (error) {
    // Some adapters ask the agent's own program, which this user may not have.
    if (adapter.command && !isOnPath(adapter.command)) return [];
    const cause = (error as Error).message.replace(/\.$/, '');
    throw new Error(
      `The conversations of ${adapter.displayName} cannot be listed: ${cause}. ` +
        'If you mean another agent, name it with --agent, or --from for a handoff.',
    );
  }
}

/**
 * The conversations that may be running us. The agent may have changed to a folder below its
 * project.
 */
async function possiblyRunning(adapter: Adapter, folder: string): Promise<Conversation[]> {
  if (adapter.current) return [(await adapter.current()) ?? []].flat();
  const found = await listConversations(adapter, folder);
  return dirname(folder) === folder
    ? found
    : [...found, ...(await possiblyRunning(adapter, dirname(folder)))];
}

/** Whether its unfinished turn is the one that runs our skill. */
async function isAsking({ adapter, conversation }: Source): Promise<boolean> {
  for await (const entry of adapter.read?.(conversation) ?? []) {
    if (entry.complete) return false;
    if (entry.role === 'user') return INVOCATION.test(entry.text);
  }
  return false;
}

function choices(sources: Source[]): string {
  return newestFirst(sources)
    .slice(0, 10)
    .map(({ adapter, conversation: { id, updated } }) => {
      const time = updated ? `  # ${new Date(updated).toISOString()}` : '';
      return `  contextbridge last --agent ${adapter.id} --session ${id}${time}`;
    })
    .join('\n');
}

/** Newest first. Inside the agent, the newest turn may be the one that runs our skill. */
async function* beforeInvocation({ adapter, conversation }: Source): AsyncGenerator<Entry> {
  let newestTurn: Entry[] | undefined = isInside(adapter) ? [] : undefined;
  for await (const entry of adapter.read?.(conversation) ?? []) {
    if (!newestTurn) {
      yield entry;
      continue;
    }
    newestTurn.push(entry);
    if (entry.role !== 'user') continue;
    if (!INVOCATION.test(entry.text)) yield* newestTurn;
    newestTurn = undefined;
  }
  yield* newestTurn ?? [];
}

export async function lastMessage(source: Source): Promise<string> {
  const agent = source.adapter.displayName;
  // An agent may go on with an answer that was cut off, and the person saw every piece.
  const pieces: string[] = [];
  let isAfterGap = false;
  for await (const { role, text, complete, cutOff } of beforeInvocation(source)) {
    const isAnswer = role === 'assistant' && (cutOff || (complete && pieces.length === 0));
    if (isAnswer && text) pieces.unshift(text);
    else if (pieces.length > 0) break;
    else if (role === 'unknown') {
      throw new Error(`The end of this ${agent} conversation does not show who said what.`);
    } else if (role === 'user' && isAfterGap) {
      throw new Error(`The transcript of ${agent} is damaged where its last answer would be.`);
    }
    isAfterGap ||= role === 'gap';
  }
  if (pieces.length > 0) return pieces.join('\n\n');
  throw new Error(`${agent} has not finished a message in this conversation yet.`);
}
