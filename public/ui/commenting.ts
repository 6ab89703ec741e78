// What the reviewer can do with comments: the draft's actions, with the focus and the scroll.
import { remainder } from '../../lib/review/edits.ts';
import type { Place } from '../../lib/review/types.ts';
import { tidy } from '../../lib/text/lines.ts';
import { type Card, stepFrom } from '../model/cards.ts';
import {
  changeNote,
  type Draft,
  deleteNote,
  type Note,
  noteWith,
  redo,
  revertNote,
  saveNote,
  setGeneral,
  startNote,
  undo,
} from '../model/draft.ts';
import { submissionOf } from '../model/submission.ts';
import { isOnScreen, linesLabel, reveal, topOf, viewerOf } from './documents.ts';
import { here, markedPlace } from './focus.ts';
import { cards } from './marks.ts';
import { focusEditor, focusGeneral, focusIn, narrow } from './parts.ts';
import { announce, toast } from './status.ts';
import { isReadOnly, state, update, write } from './store.ts';
import { recall } from './tab.ts';

export const newId = (): string => Math.random().toString(36).slice(2);

/** What the Replacement box starts with. In a handoff, what was cut does not come back in it. */
export function sourceOf(note: Note): string {
  const { draft, review } = state;
  const { text } = review.docs[note.doc];
  if (!review.handoff) return text.slice(note.start, note.end);
  const others = { ...draft, notes: draft.notes.filter(({ id }) => id !== note.id) };
  return remainder(text, note, submissionOf(others, 'approved').comments);
}

export const editedNote = (): Note | undefined => noteWith(state.draft, state.editing);

/** The draft once the open editor, if there is one, has been left. */
export const withEditorLeft = (): Draft =>
  state.editing ? saveNote(state.draft, state.editing) : state.draft;

function openEditor(draft: Draft, note: Note): void {
  if (isReadOnly()) return;
  const closed = { picked: undefined, offer: undefined, dialog: undefined };
  write(draft, { ...closed, editing: note.id, active: note.id });
  // The lower half is taken by a rewrite's editor, and on a narrow screen by any.
  const isCovered = (narrow.matches || note.isRewrite) && topOf(note) > innerHeight / 3;
  if (isCovered || !isOnScreen(note)) reveal(note, innerHeight / 4);
  focusEditor();
}

export function edit(note: Note): void {
  const draft = note.id === state.editing ? state.draft : withEditorLeft();
  openEditor(changeNote(draft, note.id), note);
}

export function startComment(place: Place | undefined, more?: Partial<Note>): void {
  const span = place && tidy(viewerOf(place.doc).lines, place);
  if (!span) {
    toast('Select some text first, or press j to pick a block.');
    return;
  }
  const note: Note = { id: newId(), doc: place.doc, ...span, kind: 'comment', body: '', ...more };
  getSelection()?.removeAllRanges();
  openEditor(startNote(withEditorLeft(), note), note);
}

function closeEditor(draft: Draft): Note | undefined {
  const note = editedNote();
  const kept = noteWith(draft, state.editing);
  write(draft, { editing: undefined, active: kept?.id, picked: kept ? undefined : note });
  if (kept) focusIn('margin', '.card.active');
  return kept;
}

export function save(): void {
  const kept = !isReadOnly() && closeEditor(withEditorLeft());
  if (kept) announce(`Saved the comment on ${linesLabel(kept).toLowerCase()}.`);
}

export function revert({ id }: Note): void {
  closeEditor(revertNote(state.draft, id));
}

export function remove(note: Note): void {
  if (isReadOnly()) return;
  const editing = state.editing === note.id ? undefined : state.editing;
  write(deleteNote(state.draft, note.id), { editing, active: editing });
  toast('Comment deleted. Undo brings it back.');
}

export function activate(card: Place & { id: string }): void {
  reveal(card);
  update({ active: card.id, picked: undefined });
  focusIn('margin', '.card.active');
}

export function takeBack(list: 'undo' | 'redo'): void {
  const note = state.draft[list].at(-1);
  if (!note || isReadOnly()) return;
  const draft = (list === 'undo' ? undo : redo)(state.draft);
  write(draft, { editing: state.editing === note.id ? undefined : state.editing });
  activate(note);
  announce(`Restored the comment on ${linesLabel(note).toLowerCase()}.`);
}

/** Goes to the next or the previous card: from the active one, else from the top of the screen. */
export function stepComment(by: 1 | -1): void {
  const all = cards();
  const current = all.findIndex(({ id }) => id === state.active && markedPlace());
  const card: Card | undefined = all[stepFrom(all, by, current, here())];
  if (card) activate(card);
  else toast('There are no comments yet.');
}

export const noteLeftOpen = (): Note | undefined =>
  state.draft.notes.findLast(({ editing }) => editing);

/** After a reload, a sentence goes on in its box, with what was typed while the page loaded. */
export function resumeWriting(typed: string, resumeRewrite?: (typed: string) => void): void {
  const { box } = recall();
  const note = noteLeftOpen();
  if (note) openEditor(state.draft, note);
  if (box === 'General feedback') {
    write(setGeneral(state.draft, state.draft.general + typed));
    focusGeneral();
  } else if (note?.isRewrite) {
    resumeRewrite?.(typed);
    return;
  } else if (note) {
    const isReplacing = box === 'Replacement' && focusIn('margin', '.replacement textarea');
    if (!isReplacing) focusIn('margin', '.editor .words textarea');
    const replacement = (note.replacement ?? sourceOf(note)) + typed;
    const fields = isReplacing ? { replacement } : { body: note.body + typed };
    if (typed) write(changeNote(state.draft, note.id, fields));
  }
  const focused = document.activeElement;
  if (focused instanceof HTMLTextAreaElement) focused.selectionStart = focused.value.length;
}
