// The held connections, through which each side learns that the other has gone.
import type { ServerResponse } from 'node:http';
import { type Ending, formatHeartbeat } from '../review/wire.ts';
import type { Guard } from './guard.ts';
import type { Versions } from './versions.ts';

/** A browser makes six connections to one address, and the verdict must find one free. */
const MOST_HELD = 2;

/** How often a page is told whether the file has changed. That also keeps a proxy from closing. */
const BEAT = 1000;

export interface Presence {
  /** Holds a response open. Past the limit it gets one heartbeat, and its tab asks again. */
  join(response: ServerResponse): Promise<void>;
  end(ending: Ending): void;
}

export function createPresence(guard: Guard, versions: Versions): Presence {
  const held = new Set<ServerResponse>();
  let latest = 0;

  async function tell(response: ServerResponse): Promise<void> {
    latest = await versions.latest();
    if (!response.writableEnded) response.write(formatHeartbeat({ latest }));
  }

  async function join(response: ServerResponse): Promise<void> {
    if (held.size >= MOST_HELD || response.closed) {
      await tell(response);
      response.end();
      return;
    }
    held.add(response);
    const release = guard.hold();
    const beat = setInterval(tell, BEAT, response);
    response.on('close', () => {
      clearInterval(beat);
      held.delete(response);
      release();
    });
    await tell(response);
  }

  function end(ending: Ending): void {
    for (const response of held) response.end(formatHeartbeat({ latest, ending }));
  }

  return { join, end };
}
