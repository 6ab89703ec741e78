// Places across the documents of a review.
import { clean } from '../text/lines.ts';
import type { Contents, Doc, Place } from './types.ts';

/** The documents with the texts in which places count. */
export const cleanDocs = (docs: Doc[]): Doc[] =>
  docs.map((doc) => ({ ...doc, text: clean(doc.text) }));

export const byPlace = (a: Place, b: Place): number =>
  a.doc - b.doc || a.start - b.start || a.end - b.end;

/** Whether the review gets a list of files, and its feedback `File:` lines. */
export const holdsSeveral = ({ docs, unshown = [] }: Contents): boolean =>
  docs.length > 1 || unshown.length > 0;

const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Splitting gives UTF-16 units, which is what a JSON escape counts. */
const escaped = (character: string): string =>
  character
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

/**
 * A path that stays on one line and cannot drive a terminal. One that holds a control or an
 * invisible character becomes a JSON string, as does one that would read as such a string.
 */
export function printablePath(path: string): string {
  if (path.search(UNPRINTABLE) === -1 && !path.startsWith('"')) return path;
  return JSON.stringify(path).replace(UNPRINTABLE, escaped);
}
