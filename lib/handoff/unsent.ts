// Works out what the target does not have yet.
import type { Entry } from '../agents/contract.ts';
import { type Mark, originOf, type Part } from '../review/receipt.ts';
import { arrivalsIn, type History, marksHeld } from './history.ts';

/** An entry of the source's own, or a part that it was given, as it was given. */
export type Item = { mark: Mark } & (
  | { entry: Entry; keep?: 'request' | 'plan' }
  | { entry?: undefined; text: string }
);

export interface Unsent {
  /** Oldest first. */
  items: Item[];
  /** The newest mark of each conversation, for the receipt. The source's own is first. */
  marks: Mark[];
}

const keyOf = (mark: Mark): string => `${originOf(mark)}/${mark.entry}`;

/**
 * `target` is the conversation that will be resumed, if there is one. `unanswered` holds the parts
 * of earlier handoffs that got no reply.
 */
export function findUnsent(
  source: History,
  target: History | undefined,
  unanswered: Part[],
): Unsent {
  const held = target ? marksHeld(target) : [];
  const tried = unanswered.flatMap(({ mark, text }) => (mark ? { mark, text } : []));
  const fresh = timeline(source, [...held, ...tried.map(({ mark }) => mark)]);
  const last = fresh.findLast(({ entry }) => entry)?.mark;
  if (!last) throw new Error(`That ${source.displayName} conversation is empty.`);

  // A second try keeps the cuts and the notes of the first.
  const edited = new Map(tried.map((item) => [keyOf(item.mark), item]));
  const candidates = [
    ...fresh.map((item) => edited.get(keyOf(item.mark)) ?? item),
    ...tried.filter(({ mark }) => !mark.agent),
  ];

  // Whatever comes before something that the target holds was sent, cut or left out by an earlier
  // handoff, so it is not sent now.
  const heldKeys = new Set(held.map(keyOf));
  const passed = new Set(target ? [originOf(target)] : []);
  const seen = new Set<string>();
  const items = candidates.reverse().filter(({ mark }) => {
    if (heldKeys.has(keyOf(mark))) passed.add(originOf(mark));
    // A handoff that failed and was sent again holds the same parts. The later one has the later
    // cuts.
    const repeated = seen.has(keyOf(mark));
    seen.add(keyOf(mark));
    return !repeated && !passed.has(originOf(mark));
  });

  const given = arrivalsIn(source).flatMap(({ marks, parts }) => (parts ? marks : []));
  const newest = new Map([last, ...given, last].map((mark) => [originOf(mark), mark]));
  return { items: items.reverse(), marks: [...newest.values()] };
}

function timeline(source: History, held: Mark[]): Item[] {
  const { agent, conversation, entries } = source;
  const own = originOf(source);
  const request = entries.find(({ role }) => role === 'user');
  const plan = approvedPlan(entries);
  const sent = held.filter((mark) => originOf(mark) === own).map(({ entry }) => entry);
  const itemOf = (entry: Entry): Item => ({
    mark: { agent, conversation, entry: entry.id },
    entry,
    keep: entry === request ? 'request' : entry === plan ? 'plan' : undefined,
  });
  return entries.flatMap((entry): Item[] => {
    if (entry.role === 'unknown') return stretches(entry, sent).map(itemOf);
    if (!entry.arrival) return [itemOf(entry)];
    const { parts = [] } = entry.arrival;
    const given = parts.flatMap(({ mark, text }) =>
      mark && originOf(mark) !== own ? { mark, text } : [],
    );
    // The message that delivered these parts has nothing more to say, but a receipt may name it.
    return [...given, itemOf({ ...entry, text: '' })];
  });
}

/** The newest plan whose answer was an approval. */
function approvedPlan(entries: Entry[]): Entry | undefined {
  const approval = entries.findLastIndex(({ role }) => role === 'approval');
  return entries.findLast(({ role }, index) => role === 'plan' && index < approval);
}

/**
 * Unclassified text grows at its end. So its id carries its length, and it is split where the last
 * handoff ended.
 */
function stretches(entry: Entry, sent: string[]): Entry[] {
  const { id, text } = entry;
  const ends = sent
    .filter((name) => name.startsWith(`${id}+`))
    .map((name) => Number(name.slice(id.length + 1)));
  const from = Math.max(0, ...ends.filter((end) => end <= text.length));
  const stretch = (start: number, end: number): Entry[] =>
    start < end ? [{ ...entry, id: `${id}+${end}`, text: text.slice(start, end) }] : [];
  return [...stretch(0, from), ...stretch(from, text.length)];
}
