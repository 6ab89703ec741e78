// What each request gets. `POST /submit` is the only POST, and the only request that decides.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { collect, INPUT_LIMIT } from '../input.ts';
import { formatFeedback } from '../review/feedback.ts';
import { cleanDocs } from '../review/places.ts';
import { checkSubmission } from '../review/submission.ts';
import type { Outcome, Review, Round, Submission } from '../review/types.ts';
import { formatServed, SENT } from '../review/wire.ts';
import type { Settings } from '../settings.ts';
import { asset, NOTHING } from './assets.ts';
import { checkAddress, type Guard, secret } from './guard.ts';
import type { Presence } from './presence.ts';
import { refusal } from './refusal.ts';
import type { Versions } from './versions.ts';

export interface Session {
  settings: Settings;
  guard: Guard;
  presence: Presence;
  versions: Versions;
  /** When the review will time out, in milliseconds since 1970. */
  deadline?: number;
  /** Resolves when the result is written, and throws if this is not the first answer. */
  decide(answer: Outcome | 'cancelled', response: ServerResponse): Promise<void>;
}

function begin(
  response: ServerResponse,
  status: number,
  type: string,
  policy?: string,
): ServerResponse {
  return response.writeHead(status, {
    'content-type': type.startsWith('text/') ? `${type}; charset=utf-8` : type,
    'content-security-policy': policy ?? `${NOTHING}; frame-ancestors 'none'`,
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
    'x-dns-prefetch-control': 'off',
    'cross-origin-resource-policy': 'same-origin',
    // nginx would hold back the heartbeats, and spool the document to disk.
    'x-accel-buffering': 'no',
  });
}

async function readJson(request: IncomingMessage): Promise<Record<string, unknown>> {
  const chunks = request.iterator({ destroyOnReturn: false });
  const body = await collect(chunks, INPUT_LIMIT).catch(() => {
    request.resume();
    throw refusal(413, 'The submission is larger than the limit of 16 MiB.');
  });
  try {
    return Object(JSON.parse(body.toString()));
  } catch {
    throw refusal(400, 'The submission is not JSON.');
  }
}

function checked(value: unknown, review: Review): Submission {
  try {
    return checkSubmission(value, cleanDocs(review.docs));
  } catch (error) {
    throw refusal(400, (error as Error).message);
  }
}

const cleanRound = (round: Round): Round => ({ ...round, docs: cleanDocs(round.docs) });

export function routes(session: Session): RequestListener {
  const { settings, guard, presence, versions, deadline, decide } = session;
  const run = secret().slice(0, 12);
  const draftKey = secret();

  async function served(): Promise<string> {
    const superseded = (await versions.show()).slice(0, -1);
    const review = versions.current();
    const { previous } = review;
    return formatServed({
      ...review,
      docs: cleanDocs(review.docs),
      previous: previous && cleanRound(previous),
      superseded: superseded.map(({ docs }) => cleanDocs(docs)),
      run,
      draftKey,
      secondsLeft: deadline && (deadline - Date.now()) / 1000,
      singleKeys: settings.singleKeys,
    });
  }

  async function answerIn(request: IncomingMessage): Promise<Outcome | 'cancelled'> {
    const asker = await guard.admit(request);
    const value = await readJson(request);
    if (value.verdict === 'cancelled') return 'cancelled';
    const review = await versions.confirm(value.version ?? 0, value.verdict === 'approved');
    const submission = checked(value, review);
    if (review.record) throw refusal(403, 'A saved round is read-only.');
    if (asker === 'script') submission.script = true;
    return { review, submission, feedback: formatFeedback(review, submission) };
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    checkAddress(request, settings);
    // A proxy may pass its prefix on, or take it off.
    const prefix = settings.publicUrl?.pathname ?? '/';
    const [target, query] = (request.url ?? '').split('?', 2);
    const path = target.startsWith(prefix) ? target.slice(prefix.length - 1) : target;
    const file = request.method === 'GET' ? asset(path) : undefined;
    if (file?.gzip) response.setHeader('content-encoding', 'gzip');
    if (file) return begin(response, 200, file.type, file.policy).end(file.body);

    switch (`${request.method} ${path}`) {
      case 'GET /review': {
        await guard.admit(request);
        const body = await served();
        return begin(response, 200, 'text/plain').end(body);
      }
      case 'GET /rounds': {
        await guard.admit(request);
        const rounds = versions.current().olderRounds?.() ?? [];
        const body = JSON.stringify(rounds.map(cleanRound));
        return begin(response, 200, 'text/plain').end(body);
      }
      case 'GET /presence':
        await guard.admit(request);
        return presence.join(begin(response, 200, 'text/event-stream'));
      case 'GET /image': {
        await guard.admit(request);
        const { image } = await import('./image.ts');
        const { body, type } = await image(versions.current(), query);
        return begin(response, 200, type).end(body);
      }
      case 'POST /submit':
        await decide(await answerIn(request), response);
        return begin(response, 200, 'text/plain').end(SENT);
      default:
        throw refusal(404, 'Not found.');
    }
  }

  return (request, response) =>
    route(request, response).catch(({ status = 500, message }) =>
      begin(response, status, 'text/plain').end(message),
    );
}
