// Reads a conversation as what was said in it and the handoffs that it was given.
import type { Entry } from '../agents/contract.ts';
import type { Source } from '../agents/last-message.ts';
import { type Mark, type Part, parseParts, parseReceipt, type Receipt } from '../review/receipt.ts';

export interface Arrival extends Receipt {
  /** Absent when the transcript does not hold the whole text. */
  parts?: Part[];
  /** A completed reply came after it, and before any other handoff. */
  delivered: boolean;
}

export interface History {
  agent: string;
  displayName: string;
  conversation: string;
  /** Oldest first. */
  entries: (Entry & { arrival?: Arrival })[];
}

export async function readHistory({ adapter, conversation }: Source): Promise<History> {
  const entries: History['entries'] = [];
  let attached: Map<string, string> | undefined;
  let delivered = false;
  for await (const entry of adapter.read?.(conversation) ?? []) {
    const receipt = entry.role === 'user' ? parseReceipt(entry.text) : undefined;
    if (receipt) {
      attached ??= (await adapter.launch?.attached?.(conversation)) ?? new Map();
      const text =
        attached.get(receipt.id) ?? (await adapter.launch?.restore?.(entry.text)) ?? entry.text;
      entries.push({
        ...entry,
        arrival: { ...receipt, parts: parseParts(receipt, text), delivered },
      });
      delivered = false;
    } else {
      entries.push(entry);
      delivered ||= entry.role === 'assistant' && entry.complete === true;
    }
  }
  entries.reverse();
  return {
    agent: adapter.id,
    displayName: adapter.displayName,
    conversation: conversation.id,
    entries,
  };
}

export const arrivalsIn = ({ entries }: History): Arrival[] =>
  entries.flatMap(({ arrival }) => arrival ?? []);

/** Every entry that a conversation was sent, or was told that it had been sent up to. */
export function marksHeld(history: History): Mark[] {
  return arrivalsIn(history)
    .filter(({ delivered }) => delivered)
    .flatMap(({ marks, parts = [] }) => [...marks, ...parts.flatMap(({ mark }) => mark ?? [])]);
}
