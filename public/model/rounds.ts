// Compares the documents with earlier ones, and finds what became of each comment's text.
import type { Comment, Doc, Round } from '../../lib/review/types.ts';
import { type Change, type Comparison, compareTexts } from '../../lib/text/compare.ts';
import { type Carried, carry } from './carry.ts';
import { type Draft, type Note, remarkOf, saveNote, saysSomething } from './draft.ts';
import { type Earlier, restate, restated } from './earlier.ts';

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

/** Two lists of documents, with each pair compared when that is first needed. */
interface Pairing {
  before: Doc[];
  after: Doc[];
  /** For each document of `before`, its index in `after`, if it is still there. */
  partners: (number | undefined)[];
  compare(old: number, partner: number): Comparison;
}

function pair(before: Doc[], after: Doc[]): Pairing {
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
  const { start, end } = comment;
  // With nothing changed up to its end, even a line that has twins is the same line.
  const upToIt = before[comment.doc].text.slice(0, end + 1);
  if (after[doc].text.startsWith(upToIt) && upToIt.endsWith('\n') && upToIt.length > end) {
    return { status: 'unchanged', place: { start, end } };
  }
  return carry({ start, end }, compare(comment.doc, doc).alignment);
}

function follow(pairing: Pairing, comment: Comment, id: string): Earlier {
  const { before, after, partners } = pairing;
  const { text, path } = before[comment.doc];
  const told = {
    ...remarkOf(comment),
    id,
    quote: text.slice(comment.start, comment.end),
    path: before.length + after.length > 2 ? path : undefined,
  };
  const doc = partners[comment.doc];
  if (doc === undefined) return { ...told, status: 'removed' };
  const { status, place } = whereNow(pairing, comment, doc);
  return { ...told, status, place: place && { doc, ...place } };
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

function earlierOf(pairing: Pairing, { comments, unplaced = [] }: Round): Earlier[] {
  const loose = unplaced.map(
    (remark, index): Earlier => ({
      quote: '',
      ...remark,
      id: `unplaced-${index}`,
      status: 'unplaced',
    }),
  );
  const followed = comments.map((comment, index) => follow(pairing, comment, `earlier-${index}`));
  return [...followed, ...loose];
}

export interface Rounds {
  docs: Doc[];
  previous?: Round;
  /** What was shown before a file changed. The marks are then against this. */
  superseded?: Doc[];
}

export function compareRounds({ docs, previous, superseded }: Rounds): RoundChanges {
  const sinceRound = pair(previous?.docs ?? [], docs);
  const marked = superseded ? pair(superseded, docs) : sinceRound;
  const files = filesOf(marked);
  const removed = marked.before.filter((_, old) => marked.partners[old] === undefined);
  const isAll = (extent: Extent): boolean => files.every((file) => file.extent === extent);
  const isIdentical = isAll('identical') && removed.length === 0;
  return {
    extent: isIdentical ? 'identical' : isAll('rewritten') ? 'rewritten' : 'edited',
    files,
    removed,
    earlier: previous ? earlierOf(sinceRound, previous) : [],
  };
}

/** Moves a draft to the documents as they stand after a file has changed. No word of it is lost. */
export function moveDraft(draft: Draft, before: Doc[], after: Doc[]): Draft {
  const pairing = pair(before, after);
  const saved = draft.notes.reduce((next, { id }) => saveNote(next, id), draft);

  function moved(note: Note): Note[] {
    const earlier = follow(pairing, note, note.id);
    const comment = restated(earlier);
    if (!comment) return [];
    return [earlier.status === 'unchanged' ? { ...note, ...comment } : { id: note.id, ...comment }];
  }

  let next: Draft = {
    ...saved,
    notes: saved.notes.flatMap(moved),
    undo: saved.undo.flatMap(moved),
    redo: saved.redo.flatMap(moved),
  };
  const kept = new Set(next.notes.map(({ id }) => id));
  for (const note of saved.notes.filter((each) => !kept.has(each.id) && saysSomething(each))) {
    next = restate(next, follow(pairing, note, note.id), note.id);
  }
  return next;
}
