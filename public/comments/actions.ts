// What the reviewer can do with comments.

import { inOrder, tidy } from '../../lib/review/lines.ts';
import type { Comment, CommentKind, Remark, Span, Submission, Verdict } from '../../lib/review/types.ts';
import { selectedRemoval, selectedSpan, topOf } from '../document/places.ts';
import { reveal } from '../document/view.ts';
import { focusIn, part } from '../elements.ts';
import type { Carried } from '../rounds/carry.ts';
import { type Note, say, state, update } from '../state.ts';
import { linesLabel } from '../words.ts';
import { narrow } from './margin.ts';

/** A card in the margin: a comment of this round, or one carried from the last. */
export type Card = Span & { id: string } & (
    | { note: Note; earlier?: undefined }
    | { note?: undefined; earlier: Carried }
  );

export function cards(): Card[] {
  const earlier = (state.comparison?.carried ?? []).flatMap((each, index) =>
    each.place ? { ...each.place, id: `earlier-${index}`, earlier: each } : [],
  );
  return inOrder<Card>([
    ...earlier,
    ...state.notes.map((note) => ({ start: note.start, end: note.end, id: note.id, note })),
  ]);
}

/** The comment that a note amounts to, or nothing if it says nothing yet. */
function said({ id: _, replacement = '', ...note }: Note): Comment[] {
  if (note.kind === 'replace' && replacement !== state.review.text.slice(note.start, note.end))
    return [{ ...note, replacement }];
  return note.kind === 'delete' || note.body.trim()
    ? [{ ...note, kind: note.kind === 'replace' ? 'comment' : note.kind }]
    : [];
}

export const submission = (verdict: Verdict): Submission => ({
  verdict,
  general: state.general.trim() ? state.general : '',
  comments: state.notes.flatMap(said),
});

export const hasFeedback = (): boolean =>
  state.general.trim() !== '' || state.notes.some((note) => said(note).length > 0);

/** Closing an editor keeps whatever was typed in it. */
const withoutBlank = (): Note[] =>
  state.notes.filter(
    (note) => note.id !== state.editing || said(note).length > 0 || (note.replacement ?? '') !== sourceOf(note),
  );

const sourceOf = (note: Note): string =>
  note.replacement === undefined ? '' : state.review.text.slice(note.start, note.end);

export function edit(id: string, notes: Note[] = withoutBlank()): void {
  if (state.review.record) return;
  const unedited = state.notes.find((note) => note.id === id);
  update({ notes, unedited, editing: id, active: id, picked: undefined, offer: undefined, dialog: undefined });
  focusIn('margin', '.editor textarea');
  const editor = part('margin')?.querySelector('.editor');
  // The sheet and the keyboard take the lower half of a narrow screen.
  const start = notes.find((note) => note.id === id)?.start ?? 0;
  if (narrow.matches && topOf(start) > innerHeight / 3) reveal(start, innerHeight / 5);
  requestAnimationFrame(() => editor?.scrollIntoView({ block: 'nearest' }));
}

export function startComment(span: Span | undefined, remark: Remark = { kind: 'comment', body: '' }): void {
  const place = span && tidy(state.lines, span);
  if (!place) {
    // The letters that follow were meant for a text box, and must not edit or delete the active comment.
    update({ active: state.editing });
    say('Select some text first, or press j to pick a block.', { toast: true });
    return;
  }
  const id = Math.random().toString(36).slice(2);
  getSelection()?.removeAllRanges();
  edit(id, [...withoutBlank(), { id, ...place, ...remark }]);
}

/** Removed text has no place in this round, so a comment on it goes on the line where it stood, and quotes it. */
export function commentOnSelection(): void {
  const span = selectedSpan();
  const removed = span ? undefined : selectedRemoval();
  if (removed) startComment(removed.line, { kind: 'comment', body: `About the removed "${removed.words}": ` });
  else startComment(span ?? state.picked);
}

/** Takes back the changes to a saved comment. */
export function revert(unedited: Note): void {
  update({ notes: state.notes.map((note) => (note.id === unedited.id ? unedited : note)) });
  closeEditor();
}

export function change(id: string, fields: Partial<Remark>): void {
  update({ notes: state.notes.map((note) => (note.id === id ? { ...note, ...fields } : note)) });
}

export function setKind({ id, start, end, replacement }: Note, kind: CommentKind): void {
  change(id, kind === 'replace' ? { kind, replacement: replacement ?? state.review.text.slice(start, end) } : { kind });
}

export function closeEditor(): void {
  const open = state.notes.find(({ id }) => id === state.editing);
  // A replacement that replaces nothing is a note.
  if (open?.kind === 'replace' && open.replacement === sourceOf(open)) change(open.id, { kind: 'comment' });
  const [note, notes] = [state.notes.find(({ id }) => id === state.editing), withoutBlank()];
  const kept = note && notes.includes(note);
  update({ notes, editing: undefined, active: kept ? note.id : undefined, picked: kept ? undefined : note });
  if (!kept) return;
  focusIn('margin', '.card.active');
  say(`Saved the comment on ${linesLabel(note).toLowerCase()}.`);
}

export function remove(note: Note): void {
  const editing = state.editing === note.id ? undefined : state.editing;
  const worthKeeping = withoutBlank().includes(note);
  update({
    notes: state.notes.filter((other) => other !== note),
    editing,
    active: undefined,
    deleted: worthKeeping ? [...state.deleted, note] : state.deleted,
  });
  if (worthKeeping) say('Comment deleted.', { toast: true, undo: true });
}

export function undo(): void {
  const note = state.deleted.at(-1);
  if (!note) return;
  update({ notes: [...state.notes, note], deleted: state.deleted.slice(0, -1), active: note.id });
  say('Comment restored.');
}

export function activate(card: Card): void {
  reveal(card.start);
  update({ active: card.id, picked: undefined });
  focusIn('margin', '.card.active');
}

/** Goes to the next or the previous card: from the active one, else from `offset`. */
export function stepComment(by: 1 | -1, offset: number): void {
  const all = cards();
  const current = all.findIndex(({ id }) => id === state.active);
  const ahead = all.filter(({ start }) => start < offset).length - (by === 1 ? 0 : 1);
  const card = all.at((current === -1 ? ahead : current + by) % all.length);
  if (card) activate(card);
  else say('There are no comments yet.', { toast: true });
}
