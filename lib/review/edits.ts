// Applies Delete and Replace to a text. Delete wins, whichever was made first.
//
// A replacement begins as a copy of its selection, so it may still hold a passage that another edit
// took out. That passage is taken out of the replacement too.

import { inOrder, overlaps } from '../text/lines.ts';
import type { Span } from '../text/types.ts';
import { type Copy, lengthOf, longestCopies } from './copies.ts';
import type { Comment, Remark } from './types.ts';

/** A span that goes, and what stands in its place. */
export interface Edit extends Span {
  replacement: string;
}

export const contains = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;
const removal = ({ start, end }: Span): Edit => ({ start, end, replacement: '' });

export const isSuggestion = ({ kind }: Remark): boolean => kind === 'replace' || kind === 'delete';

/** A span after the Deletes among `comments`, and the Replaces that lie within it. */
export function remainder(text: string, span: Span, comments: Comment[]): string {
  const applying = comments.filter((each) => each.kind === 'delete' || contains(span, each));
  return applyEdits(text, span, editsOf(text, applying));
}

/** `edits` are in order. A replacement goes where its selection began. */
export function applyEdits(text: string, span: Span, edits: Edit[]): string {
  let result = '';
  let at = span.start;
  for (const edit of edits) {
    const beginsInside = edit.start >= span.start && edit.start < span.end;
    if (!beginsInside && !overlaps(edit, span)) continue;
    result += text.slice(at, Math.max(at, edit.start));
    if (beginsInside) result += edit.replacement;
    at = Math.max(at, edit.end);
  }
  return result + text.slice(at, Math.max(at, span.end));
}

/** The edits in order, with no replacement holding what another edit took out. */
export function editsOf(text: string, comments: Comment[]): Edit[] {
  const written = comments.flatMap(({ kind, start, end, replacement }) =>
    kind === 'replace' && replacement !== undefined ? { start, end, replacement } : [],
  );
  const deleted = comments.filter(({ kind }) => kind === 'delete');
  const deletes = inOrder(deleted.map((span) => removal(withLineBreak(text, span, written))));
  const replaces = written.map((each) => (isDeleted(text, each, deletes) ? removal(each) : each));

  // Inner ones come first, and become part of the one around them. Of equals, the later is outer.
  let settled: Edit[] = [];
  for (const replace of replaces.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    const inner = settled.filter((other) => contains(replace, other));
    const crossing = replaces.filter(
      (other) => overlaps(replace, other) && !contains(replace, other) && !contains(other, replace),
    );
    const cuts = [...deletes, ...crossing.map(removal), ...inner];
    settled = settled.filter((other) => !inner.includes(other));
    settled.push({ ...replace, replacement: withoutCuts(text, replace, inOrder(cuts)) });
  }
  return inOrder([...deletes, ...settled]);
}

export const isWholeLines = (text: string, { start, end }: Span): boolean =>
  (text[start - 1] ?? '\n') === '\n' && (text[end] ?? '\n') === '\n';

/** Deleted lines leave no empty one behind, which would end a table. */
function withLineBreak(text: string, span: Span, replaces: Span[]): Span {
  const { start, end } = span;
  if (!isWholeLines(text, span) || end === text.length) return span;
  const endsReplacement = replaces.some(
    (other) => other.start < start && start < other.end && other.end <= end,
  );
  return endsReplacement ? span : { start, end: end + 1 };
}

function isDeleted(text: string, span: Span, deletes: Edit[]): boolean {
  const isTouched = deletes.some((each) => overlaps(each, span) || contains(each, span));
  return isTouched && !applyEdits(text, span, deletes).trim();
}

/** Drops each character that is more likely a copy of a cut passage than of what is left. */
function withoutCuts(text: string, replace: Edit, allCuts: Edit[]): string {
  const { start, end, replacement } = replace;
  const cuts = allCuts.filter((cut) => overlaps(cut, replace));
  if (cuts.length === 0) return replacement;
  const ofSource = longestCopies(text.slice(start, end), replacement);
  const ofRemainder = longestCopies(applyEdits(text, replace, cuts), replacement);

  function cutsCopiedAt(at: number): Edit[] {
    const copy = ofSource[at];
    if (!copy || lengthOf(copy) <= lengthOf(ofRemainder[at])) return [];
    const original = { start: start + copy.from, end: start + copy.from + lengthOf(copy) };
    const offset = original.start + at - copy.start;
    return cuts
      .filter((cut) => cut.start <= offset && offset < cut.end)
      .filter((cut) => contains(original, cut) || isTelling(replacement, copy));
  }

  let result = '';
  const applied = new Set<Edit>();
  for (let at = 0; at < replacement.length; at++) {
    const copied = cutsCopiedAt(at);
    if (copied.length === 0) result += replacement[at];
    for (const cut of copied) {
      if (!applied.has(cut)) result += cut.replacement;
      applied.add(cut);
    }
  }
  return result;
}

/** A short word by itself, such as "the", gives nothing away, and may have been typed. */
function isTelling(replacement: string, { start, end }: Copy): boolean {
  return /\d|\S[\s\S]{2,}\S/.test(replacement.slice(start, Math.min(end, start + 80)));
}
