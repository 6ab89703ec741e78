// The page's side of the protocol: claim the review, hold it open, and answer it.
import {
  type Answer,
  CHANGED,
  type Heartbeat,
  parseHeartbeat,
  parseServed,
  SENT,
  type Served,
} from '../../lib/review/wire.ts';
import type { Boot } from '../boot.ts';

declare const boot: Boot;

const NO_LINK =
  'This page has no link to a review. Run `contextbridge link` and open the link that it prints.';
const GONE = 'The command has ended, or cannot be reached.';
const WRONG_TOKEN = 401;
const IN_USE = 409;

const wait = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

export const get = (path: string): Promise<Response> => fetch(path, { headers: boot.headers });

export const tidyAddress = (): void => boot.tidyAddress();

export const takeTyped = (): string => boot.takeTyped();

/** Keeps trying while another browser holds the review. `refused` gets each reason. */
export async function loadReview(
  refused: (why: string) => void,
  first = boot.first,
): Promise<Served | undefined> {
  if (!first) refused(NO_LINK);
  for (let asked = first; asked; ) {
    const response = await asked.catch(() => undefined);
    const body = (await response?.text().catch(() => undefined)) ?? GONE;
    if (response?.ok && body !== GONE) return parseServed(body);
    tidyAddress();
    refused(body);
    asked = response?.status === IN_USE ? wait(500).then(() => get('review')) : undefined;
  }
  return undefined;
}

async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = (body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split('\n');
    rest = lines.pop() as string;
    yield* lines;
  }
}

export interface Listener {
  heartbeat(heartbeat: Heartbeat): void;
  /** The command may come back, as after a sleep. */
  lost(why: string): void;
  hasEnded(): boolean;
}

/** Holds a connection open until the review has ended. Tabs past the server's limit ask again. */
export async function hold({ heartbeat, lost, hasEnded }: Listener): Promise<void> {
  for (let failures = 0; !hasEnded(); ) {
    try {
      const response = await get('presence');
      if (response.status === WRONG_TOKEN) return lost(GONE);
      if (!response.ok) lost(response.status === IN_USE ? await response.text() : GONE);
      else {
        failures = 0;
        for await (const line of linesOf(response)) heartbeat(parseHeartbeat(line));
      }
      await wait(1000);
    } catch {
      // A dropped connection is tried again at once, before anything is said.
      if (failures > 0) lost(GONE);
      await wait(Math.min(failures++ * 500, 3000));
    }
  }
}

export type Reply =
  | { how: 'sent' | 'changed' }
  /** No reply came, so the command may have taken the answer, or not. */
  | { how: 'unknown' }
  | { how: 'refused'; reason: string };

export async function post(answer: Answer): Promise<Reply> {
  try {
    const body = JSON.stringify(answer);
    const response = await fetch('submit', { method: 'POST', headers: boot.headers, body });
    const said = await response.text();
    if (response.ok && said === SENT) return { how: 'sent' };
    if (response.status === CHANGED) return { how: 'changed' };
    // A proxy whose connection to the command broke answers with 502 or 504.
    if (response.status > 500) return { how: 'unknown' };
    const isOurs = response.headers.get('content-type')?.startsWith('text/plain');
    const reason = isOurs ? said : `A proxy answered with status ${response.status}.`;
    return { how: 'refused', reason };
  } catch {
    return { how: 'unknown' };
  }
}
