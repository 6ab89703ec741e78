// A file can change while it is reviewed. An answer counts only for the text that is there now.

import type { Doc, Review } from '../review/types.ts';
import { CHANGED } from '../review/wire.ts';
import { clean } from '../text/lines.ts';
import { refusal } from './refusal.ts';

/** Gives the review as its files stand now. Throws if they can no longer be shown. */
export type Reread = (exact?: boolean) => Promise<Review>;

export interface Versions {
  /** The newest version that was shown. */
  current(): Review;
  /** The number that `show` would give its version. */
  latest(): Promise<number>;
  /** Takes up any change, and gives every version that was shown, oldest first. */
  show(): Promise<Review[]>;
  /** Gives the review as it stands, and throws unless that reads as `version` did. */
  confirm(version: unknown, approving: boolean): Promise<Review>;
}

const isSameDoc = (a: Doc, b: Doc): boolean =>
  a.path === b.path && (a.text === b.text || clean(a.text) === clean(b.text));

const readsSame = (a: Review, b: Review): boolean =>
  a.docs.length === b.docs.length &&
  a.docs.every((doc, index) => isSameDoc(doc, b.docs[index])) &&
  JSON.stringify(a.unshown) === JSON.stringify(b.unshown);

export function createVersions(first: Review, reread: Reread = async () => first): Versions {
  const shown: Review[] = [];
  const current = (): Review => shown.at(-1) ?? first;
  const currentNumber = (): number => Math.max(0, shown.length - 1);
  const rereadOrKeep = (): Promise<Review> => reread().catch(current);

  async function latest(): Promise<number> {
    const now = await rereadOrKeep();
    return readsSame(now, current()) ? currentNumber() : shown.length;
  }

  async function show(): Promise<Review[]> {
    const now = await rereadOrKeep();
    if (shown.length === 0 || !readsSame(now, current())) shown.push(now);
    return shown;
  }

  async function confirm(version: unknown, approving: boolean): Promise<Review> {
    const now = await reread(true).catch((error: Error) => {
      if (approving) throw refusal(409, `A file has changed. ${error.message}`);
      return current();
    });
    if (version === currentNumber() && readsSame(now, current())) return now;
    throw refusal(CHANGED, 'A file has changed since it was shown.');
  }

  return { current, latest, show, confirm };
}
