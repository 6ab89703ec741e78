// Who may ask: the Host and Origin checks, the tokens, and the rule that one browser holds a review
// at a time.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Settings } from '../settings.ts';
import { refusal } from './refusal.ts';

export const secret = (): string => randomBytes(32).toString('base64url');

/** An address as a URL writes it. */
export const urlHost = (host: string): string => (host.includes(':') ? `[${host}]` : host);

export const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;
/**
 * How long a holder keeps the review with no connection, so that nobody can take it during a
 * reload.
 */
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
    const prefix = headers['x-forwarded-prefix'] ?? '';
    const folder = `${prefix}${url.slice(0, url.lastIndexOf('/') + 1)}`;
    throw foreign(`${headers['x-forwarded-proto'] ?? 'http'}://${host}${folder}`);
  }
  // A proxy may rewrite Host, and a GET has no Origin. The page names its own address, so that it
  // is refused before the review, and not at the verdict. Its scripts are public, and must load for
  // it to show that refusal.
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
  /**
   * For the opener, whose arguments other users can read. It works for one browser of this user.
   */
  openerToken: string;
  /** Throws unless the request may see and answer the review. */
  admit(request: IncomingMessage): Promise<'page' | 'script'>;
  /** Counts a page as open, and gives the function that counts it as closed. */
  hold(): () => void;
}

const NO_REVIEW =
  'This link does not open a waiting review. Run `contextbridge link` for the current one.';
const ANOTHER_USER =
  'This link is for the user who started the review. That user can run `contextbridge link`.';
const NO_SCRIPT = 'A script may answer only a review that was started with --allow-script.';
const IN_USE = 'This review is open in another browser. Close it there first.';

/** `held` learns when the first page opens and the last one closes. */
export function createGuard(
  { allowScript, settings }: { allowScript: boolean; settings: Settings },
  held: (open: boolean) => void,
): Guard {
  const token = secret();
  const openerToken = secret();
  /** The browser that has the review, and the one that the opener's link was used in. */
  let holder: string | undefined;
  let opened: string | undefined;
  let pages = 0;
  let lastSeen = Number.NEGATIVE_INFINITY;

  async function admit(request: IncomingMessage): Promise<'page' | 'script'> {
    const { headers, method, socket } = request;
    const { 'x-contextbridge-token': given, 'x-contextbridge-browser': browser } = headers;
    const hasOpenerToken = same(given, openerToken);
    // Behind a proxy, every connection is the proxy's.
    const needsOwner = hasOpenerToken && holder === undefined && !settings.publicUrl;
    if (needsOwner) {
      const { isAnotherUsers } = await import('./owner.ts');
      if (await isAnotherUsers(socket)) throw refusal(403, ANOTHER_USER);
    }
    const byOpener = hasOpenerToken && (holder === undefined || same(browser, opened ?? holder));
    if (!same(given, token) && !byOpener) throw refusal(401, NO_REVIEW);

    // Every browser sends Origin with a POST.
    const script =
      typeof browser !== 'string' || browser.length < 32 || (method === 'POST' && !headers.origin);
    if (script && (!allowScript || byOpener)) throw refusal(403, NO_SCRIPT);
    const isHeld = pages > 0 || performance.now() - lastSeen < GRACE;
    if (isHeld && !same(browser, holder)) throw refusal(409, IN_USE);
    if (script) return 'script';

    if (byOpener) opened = browser;
    holder = browser;
    lastSeen = performance.now();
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
