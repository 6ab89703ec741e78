// What the server tells the page. Each format's writer stands beside its reader.
import type { Doc, Review, Submission } from './types.ts';

/** What the page gets: the review with its texts cleaned, and what belongs to this run. */
export interface Served extends Review {
  /** Tells this run's tabs and drafts from those of another at the same address. */
  run: string;
  /** Seals this run's drafts. */
  draftKey: string;
  /** The documents that were shown before a file changed, oldest first. */
  superseded: Doc[][];
  /** How long until `--timeout` ends the review. */
  secondsLeft?: number;
  singleKeys: boolean;
}

/**
 * One line of JSON, in which each `text` is only its length, and then the texts as they are. So a
 * large document is not escaped and parsed again.
 */
export function formatServed(served: Served): string {
  let texts = '';
  const json = JSON.stringify(served, (key, value) => {
    if (key !== 'text') return value;
    texts += value;
    return value.length;
  });
  return `${json}\n${texts}`;
}

export function parseServed(body: string): Served {
  let at = body.indexOf('\n') + 1;
  return JSON.parse(body.slice(0, at), (key, value) => {
    if (key !== 'text') return value;
    at += value;
    return body.slice(at - value, at);
  });
}

/** Counts from 0, and goes up each time that a changed file is shown. */
export const versionOf = (served: Served): number => served.superseded.length;

/** The body of the one POST. `version` names the text that the answer is about. */
export type Answer = (Submission & { version: number }) | { verdict: 'cancelled' };

/** The reply to that POST, once the result is written. */
export const SENT = 'sent';

/** The status of a POST that was refused because the file has changed. */
export const CHANGED = 412;

export type Ending =
  | { how: 'answered'; submission: Submission }
  | { how: 'cancelled' }
  | { how: 'stopped'; reason: string };

/** One line of the presence stream. */
export interface Heartbeat {
  /** The version that the page would get if it asked now. */
  latest: number;
  ending?: Ending;
}

export const formatHeartbeat = (heartbeat: Heartbeat): string => `${JSON.stringify(heartbeat)}\n`;

export const parseHeartbeat = (line: string): Heartbeat => JSON.parse(line);
