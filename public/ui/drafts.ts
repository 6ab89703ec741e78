// Restores the draft, saves each change to it, and takes in what other tabs write.
import { type Served, versionOf } from '../../lib/review/wire.ts';
import { addToGeneral, type Draft, EMPTY_DRAFT, putNote } from '../model/draft.ts';
import { withDismissed } from '../model/earlier.ts';
import { type DraftStorage, draftOf, draftStorage, withEntry } from './draft-storage.ts';
import { onUpdate, state, update } from './store.ts';

let storage: DraftStorage;
/** What storage holds. */
let stored = EMPTY_DRAFT;

/** A draft that was written about an earlier version, as it reads about the current one. */
async function broughtUpTo(review: Served, draft: Draft, version: number): Promise<Draft> {
  if (version >= versionOf(review)) return draft;
  const { moveDraft } = await import('../workers/changes.ts');
  return moveDraft(draft, review.superseded[version], review.docs);
}

function joined(first: Draft, second: Draft): Draft {
  const draft = withDismissed(second.notes.reduce(putNote, first), second.dismissed);
  return {
    ...(second.general ? addToGeneral(draft, second.general) : draft),
    undo: [...first.undo, ...second.undo],
    redo: [...first.redo, ...second.redo],
  };
}

/** The draft for a review that is about to be shown: at the start, or after its file changed. */
export async function draftFor(review: Served): Promise<Draft> {
  if (state.isUnstored) return broughtUpTo(review, state.draft, versionOf(state.review));
  storage ??= draftStorage(review);
  const entries = storage.read();
  let draft = EMPTY_DRAFT;
  for (const version of new Set(entries.map((entry) => entry.version))) {
    const part = draftOf(entries.filter((entry) => entry.version === version));
    const current = await broughtUpTo(review, part, version);
    draft = draft === EMPTY_DRAFT ? current : joined(draft, current);
  }
  stored = draftOf(entries);
  return draft;
}

function save(): void {
  if (state.ending) storage.clear();
  if (state.draft === stored || state.ending) return;
  let isUnstored = false;
  try {
    storage.write(stored, state.draft, state.review);
    stored = state.draft;
  } catch {
    isUnstored = true;
  }
  if (isUnstored !== !!state.isUnstored) update({ isUnstored });
}

function onStorage(event: StorageEvent): void {
  const entry = storage.entryIn(event);
  if (!entry || state.ending || entry.version < versionOf(state.review)) return;
  // Its places count in a text that this tab has yet to show.
  if (entry.version > versionOf(state.review)) {
    update({ isStale: true });
    return;
  }
  const wasStored = state.draft === stored;
  const draft = withEntry(state.draft, entry);
  stored = wasStored ? draft : withEntry(stored, entry);
  update({ draft });
}

export function keepDrafts(): void {
  if (state.review.record) return;
  storage ??= draftStorage(state.review);
  try {
    storage.prepare();
  } catch {
    // This is said before anything is typed.
    update({ isUnstored: true });
  }
  onUpdate(save);
  addEventListener('storage', onStorage);
  save();
}
