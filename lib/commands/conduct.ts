// Runs one review for any entry point: settings, signals and time-outs around the server, and the
// result on stdout.
import { readInput } from '../input.ts';
import { setLogLevel } from '../log.ts';
import { print, watchStdout } from '../output.ts';
import type { Outcome, Review } from '../review/types.ts';
import { review } from '../server/review.ts';
import { loadSettings } from '../settings.ts';
import { branchOf } from '../sources/branch.ts';
import { rereader } from '../sources/changing.ts';
import type { Flags } from './call.ts';
import { Stopped, watchSignals } from './stop.ts';

export interface Conduct {
  flags?: Flags;
  /** Words the result for stdout. The default is the feedback itself. */
  reply?(outcome: Outcome): string | Promise<string>;
  /** Ends the review with no result. Its reason is an Error, whose message the page shows. */
  signal?: AbortSignal;
  /** Ends the review if no page has opened it in this time. */
  unopenedSeconds?: number;
}

/** The longest that a timer can wait. */
const MOST_SECONDS = 2_147_483;

function seconds(flag: Flags[string]): number | undefined {
  if (flag === undefined) return undefined;
  if (Number(flag) > 0 && Number(flag) <= MOST_SECONDS) return Number(flag);
  throw new Error(
    `--timeout must be a number of seconds above 0 and up to ${MOST_SECONDS}, not "${flag}".`,
  );
}

async function withFlags(given: Review, { lang, previous }: Flags): Promise<Review> {
  const subject = { ...given, branch: given.record ? undefined : branchOf(given.project) };
  if (typeof lang === 'string') {
    const chosen = /^(md|markdown)$/i.test(lang) ? undefined : lang.toLowerCase();
    subject.docs = given.docs.map((doc) => ({ ...doc, lang: chosen }));
  }
  if (typeof previous === 'string') {
    const docs = [{ ...subject.docs[0], text: await readInput(previous) }];
    subject.previous = { number: 1, docs, general: '', comments: [] };
  }
  return subject;
}

/** Gives the outcome once stdout has taken the reply. Any other ending throws. */
export async function conduct(given: Review, options: Conduct = {}): Promise<Outcome> {
  const { flags = {}, reply, signal, unopenedSeconds } = options;
  const settings = loadSettings(flags);
  setLogLevel(settings.logLevel);
  const timeout = seconds(flags.timeout);
  const subject = await withFlags(given, flags);
  // A saved handoff would be a copy of the conversation, cut passages included.
  const folder = subject.record || subject.kind === 'handoff' ? undefined : settings.history;
  const history = folder
    ? (await import('../history/rounds.ts')).beginRound(folder, subject)
    : undefined;
  if (history) subject.previous = history.previous;
  signal?.throwIfAborted();

  const ending = new AbortController();
  const end = (reason: Error): void => ending.abort(reason);
  const unwatchSignals = watchSignals(end);
  const timer =
    timeout &&
    setTimeout(end, timeout * 1000, new Error(`There was no answer in ${timeout} seconds.`));
  const unwatchStdout = watchStdout(end);
  signal?.addEventListener('abort', () => end(signal.reason));
  try {
    const ended = await review(subject, {
      settings,
      open: !flags['no-open'],
      allowScript: flags['allow-script'] === true,
      signal: ending.signal,
      deadline: timeout && Date.now() + timeout * 1000,
      unopenedSeconds,
      // Nobody sees a hook fail, so it waits for a fixed port as long as it would for a reviewer.
      queueSeconds: unopenedSeconds,
      reread: rereader(subject),
      async deliver(outcome) {
        await print(reply ? await reply(outcome) : outcome.feedback);
        history?.save(outcome);
      },
    });
    if (ended !== 'cancelled') return ended;
    throw subject.record
      ? new Stopped('Closed.', 0)
      : new Stopped('The review was cancelled.', 130);
  } finally {
    unwatchSignals();
    clearTimeout(timer);
    unwatchStdout();
  }
}

/** A review whose result is the feedback, or JSON with `--json`. Gives the exit code. */
export async function answer(
  subject: Review,
  flags: Flags,
  options: Conduct = {},
): Promise<number> {
  const json: Conduct['reply'] = async (outcome) =>
    `${JSON.stringify((await import('./result.ts')).result(outcome))}\n`;
  const { submission } = await conduct(subject, {
    flags,
    reply: flags.json ? json : undefined,
    ...options,
  });
  return flags['fail-on-changes'] && submission.verdict === 'changes_requested' ? 2 : 0;
}
