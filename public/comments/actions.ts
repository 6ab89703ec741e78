// What the reviewer can do with comments.

import type {
  Comment,
  CommentKind,
  Remark,
  Span,
  Submission,
  Verdict,
} from '../../lib/review/types.ts';
import type { Change } from '../../lib/text/compare.ts';
import { inOrder, shortened, tidy } from '../../lib/text/lines.ts';
import { selectedRemoval, selectedSpan, topOf } from '../document/places.ts';
import { reveal } from '../document/view.ts';
import { focusIn, part } from '../elements.ts';
import type { Carried } from '../rounds/compare.ts';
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

const sourceOf = ({ start, end }: Span): string => state.review.text.slice(start, end);

/** The comment that a note amounts to, or nothing if it says nothing yet. */
function said({ id: _, replacement = '', removed, ...note }: Note): Comment[] {
  if (note.kind === 'replace' && replacement !== sourceOf(note)) return [{ ...note, replacement }];
  if (note.kind === 'delete') return [note];
  if (!note.body.trim()) return [];
  // The agent gets this round's text only, so removed words are quoted.
  const quoted = `the removed "${removed?.words}"`;
  const withQuote = removed?.alone
    ? `About ${quoted}: ${note.body}`
    : `${note.body}\n\n(The selection includes ${quoted}.)`;
  return [
    {
      ...note,
      kind: note.kind === 'replace' ? 'comment' : note.kind,
      body: removed ? withQuote : note.body,
    },
  ];
}

export const submission = (verdict: Verdict): Submission => ({
  verdict,
  general: state.general.trim() ? state.general : '',
  comments: state.notes.flatMap(said),
});

export const hasFeedback = (): boolean =>
  state.general.trim() !== '' || state.notes.some((note) => said(note).length > 0);

/** A note as its editor leaves it: of the kind that fits what was typed, or gone if nothing was. */
function settled(note: Note): Note[] {
  const replaces = (note.replacement ?? sourceOf(note)) !== sourceOf(note);
  if (said(note).length === 0) return replaces ? [{ ...note, kind: 'replace' }] : [];
  return [note.kind === 'replace' && !replaces ? { ...note, kind: 'comment' } : note];
}

/** Emptying a saved comment deletes it, which can be undone. */
function leaveEditor(): void {
  const { notes, editing, unedited } = state;
  const kept = notes.flatMap((note) => (note.id === editing ? settled(note) : note));
  update({ notes: kept, editing: undefined });
  if (kept.length < notes.length && unedited && unedited.id === editing) remove(unedited);
}

/** `added` is a new note, if that is the one to edit. */
export function edit(id: string, added?: Note): void {
  if (state.review.record) return;
  if (state.editing && state.editing !== id) leaveEditor();
  const unedited = state.notes.find((note) => note.id === id);
  const notes = added ? [...state.notes, added] : state.notes;
  update({
    notes,
    unedited,
    editing: id,
    active: id,
    picked: undefined,
    offer: undefined,
    dialog: undefined,
  });
  focusIn('margin', '.editor textarea');
  const editor = part('margin')?.querySelector('.editor');
  // The sheet and the keyboard take the lower half of a narrow screen.
  const start = notes.find((note) => note.id === id)?.start ?? 0;
  if (narrow.matches && topOf(start) > innerHeight / 3) reveal(start, innerHeight / 5);
  requestAnimationFrame(() => editor?.scrollIntoView({ block: 'nearest' }));
}

export function startComment(span: Span | undefined, more?: Partial<Note>): void {
  const place = span && tidy(state.lines, span);
  if (!place) {
    // The letters that follow were meant for a text box, and must not edit or delete the active comment.
    update({ active: state.editing });
    say('Select some text first, or press j to pick a block.', { toast: true });
    return;
  }
  const id = Math.random().toString(36).slice(2);
  getSelection()?.removeAllRanges();
  edit(id, { id, ...place, kind: 'comment', body: '', ...more });
}

/** The words removed by the change that the keys have picked. */
function pickedRemoval(): ReturnType<typeof selectedRemoval> {
  const { start, removals } = (state.picked ?? {}) as Partial<Change>;
  return (
    removals?.[0] && {
      words: removals.map(({ text }) => text.trim()),
      line: state.lines.lineOf(start ?? 0),
    }
  );
}

/** Removed text has no place in this round, so a comment on it alone goes on the line where it stood. */
export function commentOnSelection(): void {
  const [selected, struck] = [selectedSpan(), selectedRemoval()];
  const [span, gone] = selected || struck ? [selected, struck] : [state.picked, pickedRemoval()];
  const alone = !span || span.start === span.end;
  const removed = gone && { words: shortened(gone.words.join(' … '), 1000), alone };
  startComment(gone && alone ? state.lines.span(gone.line) : span, { removed });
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
  change(
    id,
    kind === 'replace' ? { kind, replacement: replacement ?? sourceOf({ start, end }) } : { kind },
  );
}

export function closeEditor(): void {
  const note = state.notes.find(({ id }) => id === state.editing);
  const kept = note && settled(note).length > 0;
  leaveEditor();
  update({ active: kept ? note.id : undefined, picked: kept ? undefined : note });
  if (!kept) return;
  focusIn('margin', '.card.active');
  say(`Saved the comment on ${linesLabel(note).toLowerCase()}.`);
}

export function remove(note: Note): void {
  const editing = state.editing === note.id ? undefined : state.editing;
  const worthKeeping = settled(note).length > 0;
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
