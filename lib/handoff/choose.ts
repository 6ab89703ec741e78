// Finds the conversation to hand over, and the target's conversation to resume.
import type { Adapter } from '../agents/contract.ts';
import { nearestProject, type Source, sourcesIn, updated } from '../agents/last-message.ts';
import { originOf, type Part } from '../review/receipt.ts';
import { type Arrival, arrivalsIn, type History, marksHeld, readHistory } from './history.ts';

export interface Found extends Source {
  history: History;
}

/**
 * If two conversations last changed within this time of each other, either may be the one that the
 * person means.
 */
const AMBIGUOUS_WITHIN_MS = 10 * 60_000;
/** How many of the target's newest conversations are searched for a receipt. */
const SEARCHED = 10;

const nameOf = ({ adapter, conversation }: Source): string =>
  originOf({ agent: adapter.id, conversation: conversation.id });
const namesInReceipts = (history: History): string[] =>
  arrivalsIn(history).flatMap(({ marks }) => marks.map(originOf));

/** The conversations that may be meant, newest first. There is at least one. */
export async function sourcesThatFit(
  adapters: Adapter[],
  folder: string,
  session?: string,
): Promise<{ project: string; fitting: Found[] }> {
  const { project, sources } = await nearestProject(adapters, folder, session);
  const fitting: Found[] = [];
  const handedOver = new Set<string>();
  for (const source of sources) {
    if (fitting.length > 0 && updated(fitting[0]) - updated(source) > AMBIGUOUS_WITHIN_MS) break;
    if (handedOver.has(nameOf(source))) continue;
    const history = await readHistory(source);
    if (history.entries.length > 0) fitting.push({ ...source, history });
    for (const name of namesInReceipts(history)) handedOver.add(name);
  }
  if (fitting.length > 0) return { project, fitting };
  const agents = adapters.map(({ displayName }) => displayName).join(', ');
  throw new Error(
    `Found no conversation${session ? ` "${session}"` : ''} for ${project} in ${agents}.`,
  );
}

export interface EarlierHandoffs {
  /**
   * The target's newest conversation that the source came from, or that the source was delivered
   * to.
   */
  resume?: Found;
  /** The parts of handoffs from the source that got no reply, oldest first. */
  unanswered: Part[];
}

export async function earlierHandoffs(
  target: Adapter,
  project: string,
  source: History,
): Promise<EarlierHandoffs> {
  const named = new Set(namesInReceipts(source));
  const own = originOf(source);
  let unanswered: Part[] = [];
  for (const [index, candidate] of (await sourcesIn([target], project)).entries()) {
    const isNamed = named.has(nameOf(candidate));
    if (!isNamed && index >= SEARCHED) continue;
    const history = await readHistory(candidate);
    const failed = arrivalsIn(history).filter(
      ({ delivered, marks }) => !delivered && originOf(marks[0]) === own,
    );
    unanswered = [...failed.flatMap(({ parts }) => parts ?? []), ...unanswered];
    if (isNamed || marksHeld(history).map(originOf).includes(own)) {
      return { resume: { ...candidate, history }, unanswered };
    }
  }
  return { unanswered };
}

/** The handoff with this id, as one of the target's newest conversations holds it. */
export async function arrivalOf(
  id: string,
  target: Adapter,
  project: string,
): Promise<Arrival | undefined> {
  for (const source of (await sourcesIn([target], project)).slice(0, SEARCHED)) {
    const arrival = arrivalsIn(await readHistory(source)).find((each) => each.id === id);
    if (arrival) return arrival;
  }
  return undefined;
}
