// One review, from listening to the one decision.
import type { ServerResponse } from 'node:http';
import { log } from '../log.ts';
import { formatFeedback } from '../review/feedback.ts';
import type { Outcome, Review, Submission } from '../review/types.ts';
import type { Settings } from '../settings.ts';
import { createGuard, LOOPBACK, refusal, urlHost } from './guard.ts';
import { listen } from './listener.ts';
import { routes } from './routes.ts';

export interface ReviewOptions {
  settings: Settings;
  open: boolean;
  allowScript: boolean;
  /** Ends a review that is not decided yet. Its reason is an Error, whose message the page shows. */
  signal: AbortSignal;
  unopenedSeconds?: number;
  /** Writes the result. The page says "sent" only after this resolves. */
  deliver(outcome: Outcome): Promise<void>;
  /** Takes the link in place of the log, the browser and the link file. */
  announce?(link: string): void;
}

/** An ending that the user chose, and so no error to report. */
export const stopped = (message: string, exitCode: number): Error =>
  Object.assign(new Error(message), { exitCode });

export async function review(subject: Review, options: ReviewOptions): Promise<Outcome> {
  const { settings, signal, unopenedSeconds } = options;
  const presences = new Set<ServerResponse>();
  let decided = false;
  let finish: (outcome: Outcome | Error) => void = () => {};
  const finished = new Promise<Outcome | Error>((resolve) => {
    finish = resolve;
  });

  /** Once an answer is on its way out nothing may cut it short, so a late signal is ignored. */
  function end(reason: Error): void {
    if (!decided) finish(reason);
    decided = true;
  }

  async function decide(
    submission: Submission | undefined,
    response: ServerResponse,
  ): Promise<void> {
    if (decided) throw refusal(410, 'This review has already ended.');
    decided = true;
    const answered = new Promise((resolve) =>
      response.closed ? resolve(0) : response.on('close', resolve),
    );
    const answer = submission && {
      review: subject,
      submission,
      feedback: formatFeedback(subject, submission),
    };
    let outcome =
      answer ??
      (subject.record ? stopped('Closed.', 0) : stopped('The review was cancelled.', 130));
    if (answer) await options.deliver(answer).catch((error: Error) => (outcome = error));
    answered.then(() => finish(outcome));
    if (submission && outcome instanceof Error) throw refusal(410, outcome.message);
  }

  let offer: (waiting: boolean) => void = () => {};
  const unopened =
    unopenedSeconds &&
    setTimeout(end, unopenedSeconds * 1000, new Error('Nobody opened the review.'));
  const guard = createGuard(options.allowScript, (open) => {
    clearTimeout(unopened);
    offer(!open && !decided);
  });
  const { server, port } = await listen(
    settings,
    routes({ subject, settings, guard, presences, decide }),
  );
  const host = /^(0\.0\.0\.0|::)$/.test(settings.host) ? '127.0.0.1' : urlHost(settings.host);
  const base = settings.publicUrl?.href ?? `http://${host}:${port}/`;
  const url = `${base}#${guard.token}`;
  if (options.announce) options.announce(url);
  else {
    log('info', 'Review it at', { url });
    if (!LOOPBACK.test(urlHost(settings.host)))
      log('warn', `Other machines can reach ${settings.host}, over plain HTTP.`);
    const { offerLink } = await import('./links.ts');
    offer = (waiting) => offerLink(waiting ? url : undefined);
    offer(true);
    if (options.open)
      (await import('./opener.ts')).openBrowser(`${base}#${guard.openerToken}`, settings.browser);
  }
  if (signal.aborted) end(signal.reason);
  signal.addEventListener('abort', () => end(signal.reason));

  const outcome = await finished;
  clearTimeout(unopened);
  offer(false);
  for (const response of presences)
    response.end(outcome instanceof Error ? outcome.message : 'This review was answered.');
  server.close().closeAllConnections();
  if (outcome instanceof Error) throw outcome;
  return outcome;
}
