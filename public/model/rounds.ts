// Compares the documents with earlier ones, and finds what became of each comment's text.
import type { Doc, Round } from '../../lib/review/types.ts';
import type { Change, Comparison } from '../../lib/text/compare.ts';
import { type Draft, type Note, saveNote, saysSomething } from './draft.ts';
import { type Earlier, restate, restated } from './earlier.ts';
import { follow, type Pairing, pair } from './follow.ts';
import { earlierComments } from './requests.ts';
import { suggestionsFor } from './suggestions.ts';

type Extent = Comparison['extent'];

export interface FileChanges {
  extent: Extent | 'added';
  changes: Change[];
}

export interface RoundChanges {
  extent: Extent;
  /** One for each document. */
  files: FileChanges[];
  removed: Doc[];
  earlier: Earlier[];
}

function filesOf({ before, after, partners, compare }: Pairing): FileChanges[] {
  // A new file is one change, at its start: marking every word of it would tell nothing.
  const added: FileChanges = { extent: 'added', changes: [{ start: 0, end: 0, removals: [] }] };
  const files = after.map(() => added);
  for (const [old, partner] of partners.entries()) {
    if (partner === undefined) continue;
    const isSame = before[old].text === after[partner].text;
    const { extent, changes } = isSame ? IDENTICAL : compare(old, partner);
    files[partner] = { extent, changes };
  }
  return files;
}

const IDENTICAL: FileChanges = { extent: 'identical', changes: [] };

export interface Rounds {
  docs: Doc[];
  /** Oldest first. */
  rounds: Round[];
  /** What the marks are against, if not the last of `rounds`. */
  since?: Doc[];
}

export function compareRounds({ docs, rounds, since }: Rounds): RoundChanges {
  const sinceRound = pair(rounds.at(-1)?.docs ?? [], docs);
  const marked = since ? pair(since, docs) : sinceRound;
  const files = filesOf(marked);
  const removed = marked.before.filter((_, old) => marked.partners[old] === undefined);
  const isAll = (extent: Extent): boolean => files.every((file) => file.extent === extent);
  const isIdentical = isAll('identical') && removed.length === 0;
  return {
    extent: isIdentical ? 'identical' : isAll('rewritten') ? 'rewritten' : 'edited',
    files,
    removed,
    earlier: earlierComments(rounds, sinceRound),
  };
}

/** Moves a draft to the documents as they stand after a file has changed. No word of it is lost. */
export function moveDraft(draft: Draft, before: Doc[], after: Doc[]): Draft {
  const pairing = pair(before, after);
  const closed = draft.notes.reduce((next, { id }) => saveNote(next, id), draft);

  /** Moved whole, an edit of a block that has changed would ask for the old text back. */
  function partsOf(note: Note): Note[] {
    if (!note.isRewrite || follow(pairing, note).status === 'unchanged') return [note];
    const parts = suggestionsFor(before[note.doc].text, note, note.replacement ?? '');
    return parts.map((part, index) => ({ ...part, id: `${note.id}-${index}` }));
  }
  const saved = { ...closed, notes: closed.notes.flatMap(partsOf) };

  function moved(note: Note): Note[] {
    const earlier = follow(pairing, note);
    const comment = restated(earlier);
    if (!comment) return [];
    return [earlier.status === 'unchanged' ? { ...note, ...comment } : { id: note.id, ...comment }];
  }

  let next: Draft = {
    ...saved,
    notes: saved.notes.flatMap(moved),
    undo: saved.undo.flatMap(partsOf).flatMap(moved),
    redo: saved.redo.flatMap(partsOf).flatMap(moved),
  };
  const kept = new Set(next.notes.map(({ id }) => id));
  for (const note of saved.notes.filter((each) => !kept.has(each.id) && saysSomething(each))) {
    next = restate(next, follow(pairing, note), note.id);
  }
  return next;
}
