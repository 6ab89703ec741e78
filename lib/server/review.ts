// One review, from listening to the one decision.
import type { RequestListener, ServerResponse } from 'node:http';
import { log } from '../log.ts';
import type { Outcome, Review } from '../review/types.ts';
import type { Ending } from '../review/wire.ts';
import type { Settings } from '../settings.ts';
import { createGuard, LOOPBACK, urlHost } from './guard.ts';
import { listen } from './listener.ts';
import { createPresence } from './presence.ts';
import { refusal } from './refusal.ts';
import { createVersions, type Reread } from './versions.ts';

export interface ReviewOptions {
  settings: Settings;
  open: boolean;
  allowScript: boolean;
  /**
   * Ends a review that is not decided yet. Its reason is an Error, whose message the page shows.
   */
  signal: AbortSignal;
  /** When `signal` will end it, in milliseconds since 1970. The page counts down to this. */
  deadline?: number;
  /** Ends the review if no page has opened it in this time. */
  unopenedSeconds?: number;
  /** How long to wait for a fixed port that is taken, as by another agent's review. */
  queueSeconds?: number;
  reread?: Reread;
  /** Writes the result. The page says "sent" only after this resolves. */
  deliver(outcome: Outcome): Promise<void>;
  /** Takes the link in place of the log, the browser and the link file. */
  announce?(link: string): void;
}

type Result = Outcome | 'cancelled' | Error;

interface Decision {
  result: Promise<Result>;
  isMade(): boolean;
  /** Once an answer is on its way out nothing may cut it short, so a late reason is ignored. */
  stop(reason: Error): void;
  decide(answer: Outcome | 'cancelled', response: ServerResponse): Promise<void>;
}

function createDecision(deliver: ReviewOptions['deliver']): Decision {
  let made = false;
  let finish: (result: Result) => void;
  return {
    result: new Promise((resolve) => {
      finish = resolve;
    }),
    isMade: () => made,
    stop(reason) {
      if (!made) finish(reason);
      made = true;
    },
    async decide(answer, response) {
      if (made) throw refusal(410, 'This review has already ended.');
      made = true;
      const replied = new Promise<void>((resolve) => {
        if (response.closed) resolve();
        else response.on('close', resolve);
      });
      try {
        if (answer !== 'cancelled') await deliver(answer);
        replied.then(() => finish(answer));
      } catch (error) {
        replied.then(() => finish(error as Error));
        throw refusal(410, (error as Error).message);
      }
    },
  };
}

function endingOf(result: Result): Ending {
  if (result === 'cancelled') return { how: 'cancelled' };
  if (result instanceof Error) return { how: 'stopped', reason: result.message };
  return { how: 'answered', submission: result.submission };
}

function addressOf({ host, publicUrl }: Settings, port: number): string {
  const reachable = /^(0\.0\.0\.0|::)$/.test(host) ? '127.0.0.1' : urlHost(host);
  return publicUrl?.href ?? `http://${reachable}:${port}/`;
}

/** Gives the outcome once it is delivered. An ending that the page did not ask for throws. */
export async function review(
  subject: Review,
  options: ReviewOptions,
): Promise<Outcome | 'cancelled'> {
  const { settings, signal, deadline, unopenedSeconds } = options;
  const { result, isMade, stop, decide } = createDecision(options.deliver);
  let offer: (waiting: boolean) => void = () => {};
  let unopened: NodeJS.Timeout | undefined;
  const guard = createGuard(options, (open) => {
    clearTimeout(unopened);
    offer(!open && !isMade());
  });
  const versions = createVersions(subject, options.reread);
  const presence = createPresence(guard, versions);
  let handler: Promise<RequestListener> | undefined;
  /** The routes load while the browser starts. */
  function loadRoutes(): Promise<RequestListener> {
    const session = { settings, guard, presence, versions, deadline, decide };
    handler ??= import('./routes.ts').then(({ routes }) => routes(session));
    return handler;
  }
  const { server, port } = await listen(options, async (request, response) => {
    (await loadRoutes())(request, response);
  });
  if (unopenedSeconds) {
    unopened = setTimeout(stop, unopenedSeconds * 1000, new Error('Nobody opened the review.'));
  }

  const address = addressOf(settings, port);
  const url = `${address}#${guard.token}`;
  if (options.announce) options.announce(url);
  else {
    log('info', 'Review it at', { url });
    if (!LOOPBACK.test(urlHost(settings.host))) {
      log('warn', `Other machines can reach ${settings.host}, over plain HTTP.`);
    }
    if (options.open) {
      const { openBrowser } = await import('./opener.ts');
      openBrowser(`${address}#${guard.openerToken}`, settings.browser);
    }
    const { offerLink } = await import('./links.ts');
    offer = (waiting) => offerLink(waiting ? url : undefined);
    offer(true);
  }
  await loadRoutes();
  if (signal.aborted) stop(signal.reason);
  signal.addEventListener('abort', () => stop(signal.reason));

  const ended = await result;
  clearTimeout(unopened);
  offer(false);
  presence.end(endingOf(ended));
  server.close().closeAllConnections();
  if (ended instanceof Error) throw ended;
  return ended;
}
