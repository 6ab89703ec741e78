// What the reviewer has written, and the named actions that change it. Each gives a new draft.
//
// A note is in the draft from its first letter, so nothing half typed can be lost. Whatever an
// action takes away goes on the undo list.
import type { Place, Remark } from '../../lib/review/types.ts';

/** `replacement` is present only once it has been typed in, and stays through a change of kind. */
export interface Note extends Remark, Place {
  id: string;
  /** It was selected in the rendered text, where markup cannot be seen. */
  isRendered?: boolean;
  /** Selected words that only the last round had. With `alone`, the place is where they stood. */
  removed?: { words: string; alone: boolean };
  /** A Replace of whole lines that is sent as its smallest suggestions. See rewrite.ts. */
  isRewrite?: boolean;
  /** The ids of the suggestions that a discarded rewrite had taken in. Undo takes them in again. */
  covers?: string[];
  /** Present while it is being edited. */
  editing?: Editing;
}

interface Editing {
  /** What the note said before, if it was saved. */
  saved?: Remark;
  /** The suggestions that a rewrite has taken in. */
  absorbed?: Note[];
  /** Where the last letter of a rewrite was typed. */
  caret?: number;
}

export interface Draft {
  notes: Note[];
  general: string;
  /** Earlier forms of notes, the latest last. */
  undo: Note[];
  /** The forms that an undo has put aside. */
  redo: Note[];
  /** The ids of the earlier requests that the reviewer has dropped. */
  dismissed: string[];
}

export const EMPTY_DRAFT: Draft = { notes: [], general: '', undo: [], redo: [], dismissed: [] };

export const noteWith = ({ notes }: Draft, id: string | undefined): Note | undefined =>
  notes.find((note) => note.id === id);

export const remarkOf = ({ kind, body, replacement }: Remark): Remark => ({
  kind,
  body,
  replacement,
});

export const saysSomething = ({ kind, body, replacement }: Remark): boolean =>
  kind === 'delete' || body.trim() !== '' || replacement !== undefined;

export const hasFeedback = ({ general, notes }: Draft): boolean =>
  general.trim() !== '' || notes.some(saysSomething);

/** A note as its editor leaves it: of the kind that fits what was typed. */
export function settled(note: Note): Note {
  const { editing: _, ...rest } = note;
  const isReplaced = note.replacement !== undefined;
  if (note.kind === 'replace' && !isReplaced) return { ...rest, kind: 'comment' };
  const hasOnlyReplacement = isReplaced && note.kind !== 'delete' && !note.body.trim();
  return hasOnlyReplacement ? { ...rest, kind: 'replace' } : rest;
}

const saysTheSame = (a: Remark, b: Remark): boolean =>
  a.kind === b.kind && a.body === b.body && a.replacement === b.replacement;

/** Adds a note, or puts it in the place of the one with its id. */
export function putNote(draft: Draft, note: Note): Draft {
  const index = draft.notes.findIndex(({ id }) => id === note.id);
  const notes = index === -1 ? [...draft.notes, note] : draft.notes.with(index, note);
  return { ...draft, notes };
}

export const withoutNote = (draft: Draft, id: string): Draft => ({
  ...draft,
  notes: draft.notes.filter((note) => note.id !== id),
});

const keepForUndo = (draft: Draft, note: Note): Draft =>
  saysSomething(note) ? { ...draft, undo: [...draft.undo, settled(note)] } : draft;

export const startNote = (draft: Draft, note: Note): Draft =>
  putNote(draft, { ...note, editing: {} });

export function changeNote(draft: Draft, id: string, fields: Partial<Remark> = {}): Draft {
  const note = noteWith(draft, id);
  if (!note) return draft;
  const editing = note.editing ?? { saved: remarkOf(note) };
  return putNote(draft, { ...note, ...fields, editing });
}

/** Ends an edit. A note that says nothing goes. */
export function saveNote(draft: Draft, id: string): Draft {
  const note = noteWith(draft, id);
  if (!note?.editing) return draft;
  const now = settled(note);
  const { saved, absorbed = [] } = note.editing;
  const next = saysSomething(now)
    ? putNote(draft, now)
    : absorbed.reduce(keepForUndo, withoutNote(draft, id));
  return saved && !saysTheSame(saved, now) ? keepForUndo(next, { ...note, ...saved }) : next;
}

/** Ends an edit, and takes it back. A note that was never saved goes. */
export function revertNote(draft: Draft, id: string): Draft {
  const note = noteWith(draft, id);
  if (!note?.editing) return draft;
  const { saved, absorbed = [] } = note.editing;
  const before = absorbed.reduce(putNote, draft);
  const typed = absorbed.length > 0 ? { ...note, covers: absorbed.map((each) => each.id) } : note;
  if (!saved) return keepForUndo(withoutNote(before, id), typed);
  const next = putNote(before, settled({ ...note, ...saved }));
  return saysTheSame(saved, settled(note)) ? next : keepForUndo(next, typed);
}

export function deleteNote(draft: Draft, id: string): Draft {
  const next = saveNote(draft, id);
  const note = noteWith(next, id);
  return note ? keepForUndo(withoutNote(next, id), note) : next;
}

/** Takes out a suggestion that a rewrite now makes. Its reason stays, as a note. */
export function absorb(draft: Draft, note: Note): Draft {
  if (!note.body.trim()) return withoutNote(draft, note.id);
  return putNote(draft, { ...note, kind: 'comment', replacement: undefined });
}

/** Brings back the latest form of one list, and puts what that displaces on the other. */
function swap(draft: Draft, from: 'undo' | 'redo', to: 'undo' | 'redo'): Draft {
  const earlier = draft[from].at(-1);
  if (!earlier) return draft;
  const taken = saveNote({ ...draft, [from]: draft[from].slice(0, -1) }, earlier.id);
  const { covers = [], ...restored } = earlier;
  const covered = taken.notes.filter(({ id }) => covers.includes(id));
  const displaced = [...covered, ...taken.notes.filter(({ id }) => id === earlier.id)];
  const next = putNote(covered.reduce(absorb, taken), restored);
  return displaced.length > 0 ? { ...next, [to]: [...next[to], ...displaced] } : next;
}

export const undo = (draft: Draft): Draft => swap(draft, 'undo', 'redo');

export const redo = (draft: Draft): Draft => swap(draft, 'redo', 'undo');

export const setGeneral = (draft: Draft, general: string): Draft => ({ ...draft, general });

/** Adds a paragraph, unless it is there already. */
export function addToGeneral(draft: Draft, words: string): Draft {
  if (`\n\n${draft.general}\n\n`.includes(`\n\n${words}\n\n`)) return draft;
  return setGeneral(draft, [draft.general, words].filter(Boolean).join('\n\n'));
}

/** Adds a note, unless one says the same about the same text. */
export function addOnce(draft: Draft, note: Note): Draft {
  const isTwin = (other: Note): boolean =>
    other.doc === note.doc &&
    other.start === note.start &&
    other.end === note.end &&
    saysTheSame(other, note);
  return draft.notes.some(isTwin) ? draft : putNote(draft, note);
}
