// Pairs the documents of two rounds, and follows a comment from the one round to the other.
import type { Comment, Doc } from '../../lib/review/types.ts';
import { type Comparison, compareTexts } from '../../lib/text/compare.ts';
import { carrySuggestion } from './applied.ts';
import { type Carried, carry } from './carry.ts';
import { remarkOf } from './draft.ts';
import type { Followed } from './earlier.ts';

/** Two lists of documents, with each pair compared when that is first needed. */
export interface Pairing {
  before: Doc[];
  after: Doc[];
  /** For each document of `before`, its index in `after`, if it is still there. */
  partners: (number | undefined)[];
  compare(old: number, partner: number): Comparison;
}

export function pair(before: Doc[], after: Doc[]): Pairing {
  const indexes = new Map(after.map(({ path }, index) => [path, index]));
  const isOneToOne = before.length === 1 && after.length === 1;
  const compared: Comparison[] = [];
  return {
    before,
    after,
    partners: isOneToOne ? [0] : before.map(({ path }) => indexes.get(path)),
    compare(old, partner) {
      const { text, lang } = after[partner];
      compared[old] ??= compareTexts({ before: before[old].text, after: text, code: !!lang });
      return compared[old];
    },
  };
}

function whereNow({ before, after, compare }: Pairing, comment: Comment, doc: number): Carried {
  const { kind, replacement = '', start, end } = comment;
  const old = before[comment.doc].text;
  const now = after[doc].text;
  const span = { start, end };
  if (old === now) return { status: 'unchanged', place: span };

  const alignment = () => compare(comment.doc, doc).alignment;
  const isSuggestion = kind === 'replace' || kind === 'delete';
  const suggested = kind === 'replace' ? replacement : '';
  const suggestion = isSuggestion ? carrySuggestion(span, suggested, alignment()) : undefined;
  if (suggestion?.isApplied) return suggestion;
  // With nothing changed up to the end of its line, even a line that has twins is the same line.
  const lineEnd = old.indexOf('\n', end);
  const isUntouched = lineEnd !== -1 && now.startsWith(old.slice(0, lineEnd + 1));
  if (isUntouched) return { status: 'unchanged', place: span };
  return suggestion ?? carry(span, alignment());
}

export function follow(pairing: Pairing, comment: Comment): Followed {
  const { before, after, partners } = pairing;
  const { text, path } = before[comment.doc];
  const told = {
    ...remarkOf(comment),
    quote: text.slice(comment.start, comment.end),
    path: before.length + after.length > 2 ? path : undefined,
  };
  const doc = partners[comment.doc];
  if (doc === undefined) return { ...told, status: 'removed', isApplied: told.kind === 'delete' };
  const { place, ...fate } = whereNow(pairing, comment, doc);
  return { ...told, ...fate, place: place && { doc, ...place } };
}
