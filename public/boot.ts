// Inlined in the page, so that the document is asked for while the rest of the script still loads.

export interface Claim {
  headers: Record<string, string>;
  /** Absent when there is no token. */
  first?: Promise<Response>;
  /** Whether the token is in storage, and so can leave the address bar. */
  stored: boolean;
}

/** A token is 256 bits in base64url. */
const linked = (): string | undefined => /^#([\w-]{43})$/.exec(location.hash)?.[1];

const place = `contextbridge:claim:${location.pathname}`;
let token = linked();
let browser = crypto
  .getRandomValues(new Uint32Array(8))
  .reduce((all, part) => all + part.toString(16).padStart(8, '0'), '');
let stored = false;
try {
  const before = JSON.parse(localStorage.getItem(place) ?? '{}');
  token ??= before.token;
  browser = before.browser ?? browser;
  if (token) localStorage.setItem(place, JSON.stringify({ token, browser }));
  stored = true;
} catch {
  // With storage turned off, the token stays in the address, so that a reload still works.
}
// On a fixed port, the next review's link differs only in its fragment, which loads nothing by itself.
addEventListener('hashchange', () => linked() && location.reload());

const headers = {
  'x-contextbridge-token': token ?? '',
  'x-contextbridge-browser': browser,
  'x-contextbridge-page': location.origin + location.pathname,
};
Object.assign(window, {
  claim: {
    headers,
    stored,
    first: token ? fetch('review', { headers }) : undefined,
  } satisfies Claim,
});
