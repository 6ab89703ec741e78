// What each request gets. `POST /submit` is the only POST, and the only request that decides anything.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { collect, INPUT_LIMIT } from '../input.ts';
import { clean, linesOf } from '../review/lines.ts';
import { checkSubmission } from '../review/submission.ts';
import type { Review, Submission } from '../review/types.ts';
import type { Settings } from '../settings.ts';
import { asset, NOTHING } from './assets.ts';
import { checkAddress, type Guard, refusal, secret } from './guard.ts';

export interface Session {
  subject: Review;
  settings: Settings;
  guard: Guard;
  /** The held connections, through which each side learns that the other has gone. */
  presences: Set<ServerResponse>;
  /** Takes the answer, or nothing for Cancel. Resolves when the result is written, and throws if it is not the first. */
  decide(submission: Submission | undefined, response: ServerResponse): Promise<void>;
}

/** Shorter than any usual proxy's idle time-out. */
const HEARTBEAT = 15_000;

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

export function routes({
  subject: given,
  settings,
  guard,
  presences,
  decide,
}: Session): RequestListener {
  const previous = given.previous && { ...given.previous, text: clean(given.previous.text) };
  const subject = { ...given, text: clean(given.text), previous };
  const draftKey = secret();

  async function submit(
    request: IncomingMessage,
    response: ServerResponse,
    script: boolean,
  ): Promise<void> {
    const body = await collect(request.iterator({ destroyOnReturn: false }), INPUT_LIMIT).catch(
      () => {
        request.resume();
        throw refusal(413, 'The submission is larger than the limit of 16 MiB.');
      },
    );
    let submission: Submission | undefined;
    try {
      const value = JSON.parse(body.toString());
      if (value?.verdict !== 'cancelled')
        submission = checkSubmission(value, linesOf(subject.text));
    } catch (error) {
      throw refusal(
        400,
        error instanceof SyntaxError ? 'The submission is not JSON.' : (error as Error).message,
      );
    }
    if (submission && subject.record) throw refusal(403, 'A saved round is read-only.');
    await decide(submission && script ? { ...submission, script } : submission, response);
    begin(response, 200, 'text/plain').end('sent');
  }

  function presence(response: ServerResponse): void {
    const release = guard.hold();
    const heartbeat = setInterval(() => response.writableEnded || response.write('\n'), HEARTBEAT);
    presences.add(response);
    begin(response, 200, 'text/event-stream').write('\n');
    response.on('close', () => {
      clearInterval(heartbeat);
      presences.delete(response);
      release();
    });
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
      case 'GET /review':
        guard.admit(request);
        // One line of JSON, then the text as it is: a large document is not escaped and parsed again.
        return begin(response, 200, 'text/plain').end(
          `${JSON.stringify({ ...subject, text: '', draftKey })}\n${subject.text}`,
        );
      case 'GET /presence':
        guard.admit(request);
        return presence(response);
      case 'GET /image': {
        guard.admit(request);
        const { body, type } = await (await import('./image.ts')).image(subject, Number(query));
        return begin(response, 200, type).end(body);
      }
      case 'POST /submit':
        return submit(request, response, guard.admit(request) === 'script');
      default:
        throw refusal(404, 'Not found.');
    }
  }

  return (request, response) =>
    route(request, response).catch(({ status = 500, message }) =>
      begin(response, status, 'text/plain').end(message),
    );
}
