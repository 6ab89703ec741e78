// The page's side of the protocol: claim the review, hold it open, and answer it.
import type { Served, Submission } from '../lib/review/types.ts';
import { parseServed } from '../lib/review/wire.ts';
import type { Claim } from './boot.ts';

declare const claim: Claim;

const wait = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

export const get = (path: string): Promise<Response> => fetch(path, { headers: claim.headers });

export function tidyAddress(): void {
  if (claim.stored && location.hash) history.replaceState(null, '', location.pathname);
}

const GONE = 'The command has ended, or cannot be reached.';

/** Keeps trying while another browser holds the review. `refused` gets each reason. */
export async function loadReview(refused: (why: string) => void): Promise<Served | undefined> {
  if (!claim.first)
    refused(
      'This page has no link to a review. Run `contextbridge link` and open the link that it prints.',
    );
  for (let asked = claim.first; asked; ) {
    const response = await asked.catch(() => undefined);
    const body = (await response?.text()) ?? GONE;
    if (response?.ok) {
      const { previous, ...served } = parseServed(body);
      const earlier = previous && { ...previous, text: previous.docs[0].text };
      return { ...served, ...served.docs[0], previous: earlier };
    }
    tidyAddress();
    refused(body);
    asked = response?.status === 409 ? wait(500).then(() => get('review')) : undefined;
  }
  return undefined;
}

/**
 * Holds a connection open. `changed` gets the reason when the command has gone, and nothing when it is back, as after
 * a sleep. Resolves when the review has ended for certain.
 */
export async function hold(changed: (gone?: string) => void): Promise<void> {
  for (let failures = 0; ; await wait(Math.min(failures++ * 500, 3000))) {
    try {
      const response = await get('presence');
      if (response.ok) {
        failures = 0;
        changed();
      }
      // The stream holds blank lines, and at its end the reason.
      const said = (await response.text()).trim();
      if (response.status === 401 || (response.ok && said))
        return changed(response.ok ? said : GONE);
      if (!response.ok) changed(response.status === 409 ? said : GONE);
    } catch {
      if (failures > 0) changed(GONE);
    }
  }
}

/** Gives nothing once the command has written the result, and otherwise why it has not. */
export async function post(
  answer: Submission | { verdict: 'cancelled' },
): Promise<string | undefined> {
  try {
    const response = await fetch('submit', {
      method: 'POST',
      headers: claim.headers,
      body: JSON.stringify(answer),
    });
    const said = await response.text();
    if (response.ok && said === 'sent') return undefined;
    return response.headers.get('content-type')?.startsWith('text/plain')
      ? said
      : `A proxy answered with status ${response.status}.`;
  } catch {
    return GONE;
  }
}
