// Inlined in the page, so that the document is asked for while the rest of the script still loads.

export interface Boot {
  headers: Record<string, string>;
  /** Absent when there is no token. */
  first?: Promise<Response>;
  /** Moves the token from the address bar to the tab's history. The browser is slow at that. */
  tidyAddress(): void;
  /** Stops collecting keys, and gives what was typed while the page loaded. */
  takeTyped(): string;
}

/** The token opens the review, and the browser's random name shows which browser holds it. */
interface Claim {
  token?: string;
  browser?: string;
}

const PLACE = `contextbridge:claim:${location.pathname}`;

/** A token is 256 bits in base64url. */
const linkedToken = (): string | undefined => /^#([\w-]{43})$/.exec(location.hash)?.[1];

function randomName(): string {
  const parts = crypto.getRandomValues(new Uint32Array(8));
  return Array.from(parts, (part) => part.toString(16).padStart(8, '0')).join('');
}

/** Storage may be off or full. It only lets other tabs in, since this one has its history. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const before: Claim = {
  ...history.state?.claim,
  ...withStorage((storage) => JSON.parse(storage.getItem(PLACE) ?? '{}')),
};
const claim = { token: linkedToken() ?? before.token, browser: before.browser ?? randomName() };
if (claim.token) withStorage((storage) => storage.setItem(PLACE, JSON.stringify(claim)));

const headers = {
  'x-contextbridge-token': claim.token ?? '',
  'x-contextbridge-browser': claim.browser,
  'x-contextbridge-page': location.origin + location.pathname,
};
const first = claim.token ? fetch('review', { headers }) : undefined;

function tidyAddress(): void {
  history.replaceState({ ...history.state, claim }, '', location.pathname);
}
// On a fixed port, the next review's link differs only in its fragment, which loads nothing.
addEventListener('hashchange', () => linkedToken() && location.reload());

let typed = '';
function collect({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
  if (key === 'Backspace') typed = typed.slice(0, -1);
  const isShortcut = metaKey || (ctrlKey && !altKey);
  if (!isShortcut && [...key].length === 1) typed += key;
}
addEventListener('keydown', collect);

function takeTyped(): string {
  removeEventListener('keydown', collect);
  return typed;
}

Object.assign(window, { boot: { headers, first, tidyAddress, takeTyped } satisfies Boot });
