// `submit`: answers a review as its page would. This is the only module that opens a connection; `doctor` uses it too.
import { log } from '../log.ts';
import type { Comment, Verdict } from '../review/types.ts';
import { parseServed, SENT, versionOf } from '../review/wire.ts';
import { type Lines, linesOf } from '../text/lines.ts';
import type { Call } from './call.ts';

const PATIENCE = 60_000;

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

/** `3-5:text`, or `3:text`. */
function comment(flag: string, lines: Lines): Comment {
  const [, first, last = first, body] = /^(\d+)(?:[-–](\d+))?:(.*)$/s.exec(flag) ?? [];
  if (!first) throw new Error('--comment must be lines and text, as in 3-5:text or 3:text.');
  if (Number(first) < 1 || Number(first) > Number(last) || Number(last) > lines.count) {
    throw new Error(
      `--comment names lines ${first}-${last}, and the text has lines 1-${lines.count}.`,
    );
  }
  return { kind: 'comment', body, doc: 0, ...lines.span(Number(first), Number(last)) };
}

export async function submit(
  link: string,
  verdict: Verdict,
  general = '',
  remarks: string[] = [],
): Promise<void> {
  const served = parseServed(await ask(link, 'review'));
  const lines = linesOf(served.docs[0].text);
  const reply = await ask(link, 'submit', {
    verdict,
    version: versionOf(served),
    general,
    comments: remarks.map((each) => comment(each, lines)),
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
