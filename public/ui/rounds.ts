// What the reviewer can do in a later round.
import type { Place } from '../../lib/review/types.ts';
import type { Span } from '../../lib/text/types.ts';
import { counted } from '../../lib/text/wording.ts';
import { stepFrom } from '../model/cards.ts';
import {
  type Earlier,
  isDismissed,
  openRequests,
  raise,
  restated,
  toggleDismissed,
} from '../model/earlier.ts';
import { unmarkedStretches } from '../model/folds.ts';
import type { RoundChanges } from '../model/rounds.ts';
import { keepingPlace, reveal, viewerOf } from './documents.ts';
import { here, markedPlace } from './focus.ts';
import { cards } from './marks.ts';
import { announce, toast } from './status.ts';
import { state, update, write } from './store.ts';

const listed = new WeakMap<RoundChanges, Place[]>();

/** The changes of all the documents, in order. */
export function allChanges(): Place[] {
  const { rounds } = state;
  if (!rounds) return [];
  const all =
    listed.get(rounds) ??
    rounds.files.flatMap(({ changes }, doc) => changes.map((change) => ({ ...change, doc })));
  listed.set(rounds, all);
  return all;
}

export function toggleChanges(): void {
  if (!state.rounds) return;
  keepingPlace(() => update({ showChanges: !state.showChanges, folds: undefined }));
  announce(state.showChanges ? 'Showing the changes.' : 'Showing the clean text.');
}

function foldsOf({ files }: RoundChanges): Span[][] {
  return files.map(({ extent, changes }, doc) => {
    if (extent === 'added') return [];
    const { lines, parsed } = viewerOf(doc);
    const marks = [...changes, ...cards().filter((card) => card.doc === doc)];
    return unmarkedStretches(lines, parsed.headings, marks);
  });
}

export function toggleFolds(): void {
  if (!state.rounds) return;
  const folds = state.folds ? undefined : foldsOf(state.rounds);
  keepingPlace(() => update({ folds, showChanges: true }));
  announce(folds ? 'Unchanged sections are folded.' : 'All sections are open.');
}

export function unfold(doc: number, fold: Span): void {
  const { folds } = state;
  update({
    folds: folds?.with(
      doc,
      folds[doc].filter((other) => other !== fold),
    ),
  });
}

export function stepChange(by: 1 | -1): void {
  const changes = allChanges();
  if (changes.length === 0) return;
  const index = stepFrom(changes, by, changes.indexOf(markedPlace() as Place), here());
  const change = changes[index];
  update({ showChanges: true, picked: change, active: undefined });
  reveal(change);
  const line = viewerOf(change.doc).lines.lineOf(change.start);
  toast(`Change ${index + 1} of ${changes.length}, line ${line}.`);
}

export function raiseAgain(earlier: Earlier): void {
  write(raise(state.draft, earlier));
  if (restated(earlier)) announce('Raised again.');
  else toast('Added to the general feedback.');
}

/** The earlier requests whose text has not changed, and which were not dismissed. */
export const unmetRequests = (): Earlier[] =>
  openRequests(state.draft, state.rounds?.earlier ?? []);

export function raiseAll(): void {
  const unmet = unmetRequests();
  write(unmet.reduce(raise, state.draft));
  toast(`Raised ${counted(unmet.length, 'request')} again.`);
}

export function dismissOrRestore(earlier: Earlier): void {
  write(toggleDismissed(state.draft, earlier));
  announce(isDismissed(state.draft, earlier) ? 'Dismissed.' : 'Restored.');
}
