// Who may ask: the Host and Origin checks, the tokens, and the rule that one browser holds a review at a time.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Settings } from '../settings.ts';

export const refusal = (status: number, message: string): Error =>
  Object.assign(new Error(message), { status });

export const secret = (): string => randomBytes(32).toString('base64url');

/** An address as a URL writes it. */
export const urlHost = (host: string): string => (host.includes(':') ? `[${host}]` : host);

export const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;
/** How long a holder keeps the review with no connection, so that nobody can take it during a reload. */
const GRACE = 1500;

function same(given: unknown, expected: string | undefined): boolean {
  if (typeof given !== 'string' || expected === undefined) return false;
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}

const ELSEWHERE =
  'This review is not served at this address. If it is your own proxy, start the review with';
const foreign = (address: string): Error =>
  refusal(
    403,
    `${ELSEWHERE}\nCONTEXTBRIDGE_PUBLIC_URL=${address.replace(/[^\w.:/[\]@%~+-]/g, '')}`,
  );

/** Refuses a page on another site, and a name that was pointed at this machine (DNS rebinding). */
export function checkAddress(
  { headers, url = '' }: IncomingMessage,
  { host: bound, publicUrl }: Settings,
): void {
  const host = headers.host?.toLowerCase() ?? '';
  const name = host.replace(/:\d+$/, '');
  const local =
    LOOPBACK.test(name) || (name === urlHost(bound) && name !== '0.0.0.0' && name !== '[::]');
  if (!local && name !== publicUrl?.hostname) {
    const folder = `${headers['x-forwarded-prefix'] ?? ''}${url.slice(0, url.lastIndexOf('/') + 1)}`;
    throw foreign(`${headers['x-forwarded-proto'] ?? 'http'}://${host}${folder}`);
  }
  // A proxy may rewrite Host, and a GET has no Origin. The page names its own address, so that it is refused
  // before the review, and not at the verdict.
  // Its scripts are public, and must load for it to show that refusal.
  if (/^\/\w+\.js$/.test(url)) return;
  const allowed = [local && `http://${host}`, publicUrl?.origin];
  for (const address of [headers['x-contextbridge-page'], headers.origin]) {
    if (typeof address === 'string' && !allowed.includes(address.split('/', 3).join('/')))
      throw foreign(address);
  }
}

export interface Guard {
  /** For the link that is logged. */
  token: string;
  /** For the opener, whose arguments other users can read. It works for the first browser that shows it. */
  openerToken: string;
  /** Throws unless the request may see and answer the review. */
  admit(request: IncomingMessage): 'page' | 'script';
  /** Counts a page as open, and gives the function that counts it as closed. */
  hold(): () => void;
}

/** `held` learns when the first page opens and the last one closes. */
export function createGuard(allowScript: boolean, held: (open: boolean) => void): Guard {
  const [token, openerToken] = [secret(), secret()];
  let holder: string | undefined;
  let opened: string | undefined;
  let pages = 0;
  let lastSeen = Number.NEGATIVE_INFINITY;

  function admit({ headers, method }: IncomingMessage): 'page' | 'script' {
    const { 'x-contextbridge-token': given, 'x-contextbridge-browser': browser } = headers;
    const byOpener =
      same(given, openerToken) && (holder === undefined || same(browser, opened ?? holder));
    if (!same(given, token) && !byOpener) {
      throw refusal(
        401,
        'This link does not open a waiting review. Run `contextbridge link` for the current one.',
      );
    }
    // Every browser sends Origin with a POST.
    const script =
      typeof browser !== 'string' || browser.length < 32 || (method === 'POST' && !headers.origin);
    if (script && (!allowScript || byOpener)) {
      throw refusal(403, 'A script may answer only a review that was started with --allow-script.');
    }
    if (!same(browser, holder) && (pages > 0 || performance.now() - lastSeen < GRACE)) {
      throw refusal(409, 'This review is open in another browser. Close it there first.');
    }
    if (script) return 'script';
    if (byOpener) opened = browser;
    [holder, lastSeen] = [browser, performance.now()];
    return 'page';
  }

  function hold(): () => void {
    if (pages++ === 0) held(true);
    return () => {
      lastSeen = performance.now();
      if (--pages === 0) held(false);
    };
  }

  return { token, openerToken, admit, hold };
}
