// Finds the conversation to hand over, and the target's conversation to resume.
import type { Adapter } from '../agents/contract.ts';
import { listed, type Source } from '../agents/last-message.ts';
import { originOf, type Part } from '../review/receipt.ts';
import { arrivalsIn, type History, marksHeld, readHistory } from './history.ts';

export interface Found extends Source {
  history: History;
}

/** A conversation that changed this shortly before the newest one may as well be the one that is meant. */
const RIVAL_MS = 10 * 60_000;
/** How many of the target's newest conversations are searched for a receipt. */
const SEARCHED = 10;

const updated = ({ conversation }: Source): number => conversation.updated ?? 0;
const nameOf = ({ adapter, conversation }: Source): string =>
  originOf({ agent: adapter.id, conversation: conversation.id });
const namesInReceipts = (history: History): string[] =>
  arrivalsIn(history).flatMap(({ marks }) => marks.map(originOf));

async function newestFirst(adapters: Adapter[], project: string): Promise<Source[]> {
  const lists = adapters.map(async (adapter) =>
    (await listed(adapter, project)).map((conversation) => ({ adapter, conversation })),
  );
  return (await Promise.all(lists)).flat().sort((a, b) => updated(b) - updated(a));
}

/** The conversations that may be meant, newest first. There is at least one. */
export async function sourcesThatFit(
  adapters: Adapter[],
  project: string,
  session?: string,
): Promise<Found[]> {
  const fitting: Found[] = [];
  const handedOver = new Set<string>();
  for (const source of await newestFirst(adapters, project)) {
    if (session !== undefined && source.conversation.id !== session) continue;
    if (fitting.length > 0 && updated(fitting[0]) - updated(source) > RIVAL_MS) break;
    if (handedOver.has(nameOf(source))) continue;
    const history = await readHistory(source);
    if (history.entries.length > 0) fitting.push({ ...source, history });
    for (const name of namesInReceipts(history)) handedOver.add(name);
  }
  if (fitting.length > 0) return fitting;
  const agents = adapters.map(({ displayName }) => displayName).join(', ');
  throw new Error(
    `Found no conversation${session ? ` "${session}"` : ''} for ${project} in ${agents}.`,
  );
}

export interface Earlier {
  /** The target's newest conversation that the source came from, or that the source was delivered to. */
  resume?: Found;
  /** The parts of handoffs from the source that got no reply, oldest first. */
  unanswered: Part[];
}

export async function earlierDealings(
  target: Adapter,
  project: string,
  source: History,
): Promise<Earlier> {
  const named = new Set(namesInReceipts(source));
  const own = originOf(source);
  let unanswered: Part[] = [];
  for (const [index, candidate] of (await newestFirst([target], project)).entries()) {
    const isNamed = named.has(nameOf(candidate));
    if (!isNamed && index >= SEARCHED) continue;
    const history = await readHistory(candidate);
    const failed = arrivalsIn(history).filter(
      ({ delivered, marks }) => !delivered && originOf(marks[0]) === own,
    );
    unanswered = [...failed.flatMap(({ parts }) => parts ?? []), ...unanswered];
    if (isNamed || marksHeld(history).map(originOf).includes(own))
      return { resume: { ...candidate, history }, unanswered };
  }
  return { unanswered };
}
