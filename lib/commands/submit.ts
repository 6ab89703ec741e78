// `submit`: answers a review as its page would. This is the only module that opens a connection.
// `doctor` uses it too.
import { log } from '../log.ts';
import { holdsSeveral, printablePath } from '../review/places.ts';
import type { Comment, Verdict } from '../review/types.ts';
import { parseServed, SENT, type Served, versionOf } from '../review/wire.ts';
import { linesOf } from '../text/lines.ts';
import type { Call } from './call.ts';

const PATIENCE = 60_000;

/** `3-5:text`, or `3:text`. */
const LINES = /^(\d+)(?:[-–](\d+))?:(.*)$/s;

/** Sends one request to the address of `link`, with its token. Errors leave the token out. */
export async function ask(link: string, path: string, body?: object): Promise<string> {
  if (!/^https?:\/\/[^#@]+#[\w-]+$/.test(link) || !URL.canParse(link)) {
    throw new Error('Give the whole link of the review, with the part after #.');
  }
  const { origin, hash } = new URL(link);
  const response = await fetch(new URL(path, link), {
    method: body ? 'POST' : 'GET',
    body: body && JSON.stringify(body),
    headers: { 'x-contextbridge-token': hash.slice(1) },
    // A redirect would carry the token elsewhere.
    redirect: 'error',
    signal: AbortSignal.timeout(PATIENCE),
  }).catch((error: Error) => {
    throw new Error(
      `No review answers at ${origin} (${((error.cause ?? error) as Error).message}).`,
    );
  });
  const text = await response.text();
  if (!response.ok)
    throw new Error(`${origin} refused (${response.status}): ${text.slice(0, 300)}`);
  return text;
}

/** The document whose path starts the flag, and the rest of the flag. A path may hold a colon. */
function splitPath(flag: string, served: Served): { doc: number; rest: string } {
  if (!holdsSeveral(served) && LINES.test(flag)) return { doc: 0, rest: flag };
  for (const [doc, { path }] of served.docs.entries()) {
    const rest = flag.startsWith(`${path}:`) ? flag.slice(`${path}:`.length) : '';
    if (LINES.test(rest)) return { doc, rest };
  }
  if (!holdsSeveral(served)) {
    throw new Error('--comment must be lines and text, as in 3-5:text or 3:text.');
  }
  const example = `${printablePath(served.docs[0].path ?? '')}:3-5:text`;
  throw new Error(`--comment must name a file of the review, lines and text, as in ${example}.`);
}

function comment(flag: string, served: Served): Comment {
  const { doc, rest } = splitPath(flag, served);
  const [, from, to = from, body] = LINES.exec(rest) ?? [];
  const first = Number(from);
  const last = Number(to);
  const lines = linesOf(served.docs[doc].text);
  if (first < 1 || first > last || last > lines.count) {
    throw new Error(
      `--comment names lines ${first}-${last}, and the text has lines 1-${lines.count}.`,
    );
  }
  return { kind: 'comment', body, doc, ...lines.span(first, last) };
}

export async function submit(
  link: string,
  verdict: Verdict,
  general = '',
  remarks: string[] = [],
): Promise<void> {
  const served = parseServed(await ask(link, 'review'));
  const reply = await ask(link, 'submit', {
    verdict,
    version: versionOf(served),
    general,
    comments: remarks.map((each) => comment(each, served)),
  });
  // A proxy's sign-in page is a 200 too.
  if (reply !== SENT) throw new Error('What answers at that link is not a review.');
}

export async function run({ args: [link = ''], flags }: Call): Promise<number> {
  if (flags.approve === flags['request-changes'])
    throw new Error('Give one of --approve and --request-changes.');
  const { general, comment: remarks } = flags as { general?: string[]; comment?: string[] };
  await submit(
    link,
    flags.approve ? 'approved' : 'changes_requested',
    general?.join('\n\n'),
    remarks,
  );
  log('info', 'The review has its answer.');
  return 0;
}
