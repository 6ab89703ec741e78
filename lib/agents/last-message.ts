// Finds the answer that the user last saw, and refuses to guess between conversations.
import { dirname } from 'node:path';
import type { Adapter, Conversation } from './contract.ts';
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
  for (const adapter of inside.length > 0 ? inside : adapters) {
    const found =
      inside.length > 0 ? await running(adapter, project) : await listed(adapter, project);
    sources.push(...found.map((conversation) => ({ adapter, conversation })));
  }
  if (session) sources = sources.filter(({ conversation }) => conversation.id === session);
  if (sources.length > 1 && inside.length > 0) {
    const asking: Source[] = [];
    for (const source of sources) if (await isAsking(source)) asking.push(source);
    if (asking.length > 0) sources = asking;
  }
  const [only] = sources;
  if (!only)
    throw new Error(`Found no conversation${session ? ` "${session}"` : ''} for ${project}.`);
  if (sources.length > 1)
    throw new Error(`Cannot tell which conversation is meant. Choose one:\n${choices(sources)}`);
  return only;
}

export async function listed(adapter: Adapter, project: string): Promise<Conversation[]> {
  try {
    return (await adapter.conversations?.(project)) ?? [];
  } catch (error) {
    // Some adapters ask the agent's own program, which this user may not have.
    if (adapter.command && !isOnPath(adapter.command)) return [];
    throw new Error(
      `The conversations of ${adapter.displayName} cannot be listed: ${(error as Error).message.replace(/\.$/, '')}. ` +
        'If you mean another agent, name it with --agent, or --from for a handoff.',
    );
  }
}

/** The conversations that may be running us. The agent may have changed to a folder below its project. */
async function running(adapter: Adapter, folder: string): Promise<Conversation[]> {
  if (adapter.current) return [(await adapter.current()) ?? []].flat();
  const found = await listed(adapter, folder);
  return dirname(folder) === folder
    ? found
    : [...found, ...(await running(adapter, dirname(folder)))];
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
  const newest = sources.toSorted(
    (a, b) => (b.conversation.updated ?? 0) - (a.conversation.updated ?? 0),
  );
  return newest
    .slice(0, 10)
    .map(({ adapter, conversation: { id, updated } }) => {
      const time = updated ? `  # ${new Date(updated).toISOString()}` : '';
      return `  contextbridge last --agent ${adapter.id} --session ${id}${time}`;
    })
    .join('\n');
}

export async function lastMessage({ adapter, conversation }: Source): Promise<string> {
  // Inside the agent, the newest turn may be the one that runs our skill. Nothing in it is the answer.
  let undecided = isInside(adapter);
  let answer: string | undefined;
  for await (const entry of adapter.read?.(conversation) ?? []) {
    if (entry.role === 'unknown' && !answer) {
      throw new Error(
        `The end of this ${adapter.displayName} conversation does not show who said what.`,
      );
    }
    if (entry.role === 'assistant' && entry.complete) answer ??= entry.text;
    if (undecided && entry.role === 'user') {
      if (INVOCATION.test(entry.text)) answer = undefined;
      undecided = false;
    }
    if (answer && !undecided) break;
  }
  if (!answer)
    throw new Error(`${adapter.displayName} has not finished a message in this conversation yet.`);
  return answer;
}
