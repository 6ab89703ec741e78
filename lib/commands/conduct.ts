// Runs one review for any entry point: settings, signals and time-outs around the server, and the
// result on stdout.
import { setLogLevel } from '../log.ts';
import { print, watchStdout } from '../output.ts';
import type { Doc, Outcome, Review } from '../review/types.ts';
import { review } from '../server/review.ts';
import { loadSettings, type Settings } from '../settings.ts';
import { followFile, type Reread } from '../sources/changing.ts';
import { branchOf } from '../sources/repository.ts';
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
  /** Follows a review of several files. One file is followed without it. */
  reread?: Reread;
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

/** `--lang` overrules what the files' names imply. */
function inLanguage(docs: Doc[], { lang }: Flags): Doc[] {
  if (typeof lang !== 'string') return docs;
  const chosen = /^(md|markdown)$/i.test(lang) ? undefined : lang.toLowerCase();
  return docs.map((doc) => ({ ...doc, lang: chosen }));
}

async function withFlags(given: Review, flags: Flags): Promise<Review> {
  const branch = given.record ? undefined : branchOf(given.project);
  const subject = { ...given, branch, docs: inLanguage(given.docs, flags) };
  if (typeof flags.previous === 'string') {
    const { readPrevious } = await import('../sources/previous.ts');
    const docs = inLanguage(await readPrevious(flags.previous, given), flags);
    subject.previous = { number: 1, docs, general: '', comments: [] };
  }
  return subject;
}

/** Gives what the server asks for the review as it stands, if that has files. */
function following(subject: Review, flags: Flags, reread = followFile(subject)) {
  if (!reread) return undefined;
  return async (exact?: boolean): Promise<Review> => {
    const { docs, unshown } = await reread(exact);
    return { ...subject, docs: inLanguage(docs, flags), unshown };
  };
}

async function historyFor(subject: Review, { history: folder, logLevel }: Settings) {
  // A saved handoff would be a copy of the conversation, cut passages included.
  if (!folder || subject.record || subject.kind === 'handoff') return undefined;
  const history = await import('../history/rounds.ts');
  history.setLogLevel(logLevel);
  return history.beginRound(folder, subject);
}

/** Gives the outcome once stdout has taken the reply. Any other ending throws. */
export async function conduct(given: Review, options: Conduct = {}): Promise<Outcome> {
  const { flags = {}, reply, signal, unopenedSeconds } = options;
  const settings = loadSettings(flags);
  setLogLevel(settings.logLevel);
  const timeout = seconds(flags.timeout);
  const subject = await withFlags(given, flags);
  const history = await historyFor(subject, settings);
  if (history) {
    subject.previous = history.previous;
    subject.olderRounds = history.olderRounds;
  }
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
      reread: following(subject, flags, options.reread),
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
  const json: Conduct['reply'] = async (outcome) => {
    const { resultOf } = await import('../result.ts');
    return `${JSON.stringify(resultOf(outcome))}\n`;
  };
  const { submission } = await conduct(subject, {
    flags,
    reply: flags.json ? json : undefined,
    ...options,
  });
  return flags['fail-on-changes'] && submission.verdict === 'changes_requested' ? 2 : 0;
}
