// Compares the review with earlier texts: the last round at once, and older ones when they are in.
import type { Round } from '../../lib/review/types.ts';
import type { Served } from '../../lib/review/wire.ts';
import type { RoundChanges, Rounds } from '../model/rounds.ts';
import { get } from './session.ts';
import { announce, reportFailure } from './status.ts';
import { type State, state, update } from './store.ts';
import { inWorker } from './worker.ts';

/** Up to this length in all, comparing is quicker than drawing the first screen a second time. */
const QUICK_TO_COMPARE = 250_000;

export function roundsIn({ docs, previous, superseded }: Served): Rounds | undefined {
  if (!previous && superseded.length === 0) return undefined;
  return { docs, rounds: previous ? [previous] : [], since: superseded.at(-1) };
}

export function isQuickToCompare({ docs, rounds, since = [] }: Rounds): boolean {
  const all = [...docs, ...rounds.flatMap((round) => round.docs), ...since];
  return all.reduce((sum, { text }) => sum + text.length, 0) <= QUICK_TO_COMPARE;
}

export async function compare(rounds: Rounds): Promise<RoundChanges> {
  if (!isQuickToCompare(rounds)) return inWorker('changes.js', rounds);
  return (await import('../workers/changes.ts')).compareRounds(rounds);
}

export const compared = (rounds: RoundChanges | undefined): Partial<State> => ({
  rounds,
  showChanges: rounds?.extent !== 'rewritten',
});

/** Adds the requests that are still open from before the last round. The marks stay as they are. */
export async function loadOlderRounds(review: Served): Promise<void> {
  const { docs, previous } = review;
  if (!previous || previous.number === 1) return;
  const response = await get('rounds');
  if (!response.ok) throw new Error(await response.text());
  const older: Round[] = await response.json();
  if (older.length === 0) return;
  const { earlier } = await compare({ docs, rounds: [...older, previous], since: docs });
  if (state.review !== review || !state.rounds) return;
  update({ older, rounds: { ...state.rounds, earlier } });
}

/** Marks the changes since a round, or without one since the text that was shown before. */
export async function compareWith(round: Round | undefined): Promise<void> {
  const { review, since: chosenBefore } = state;
  const since = round?.docs ?? review.superseded.at(-1);
  update({ since: round, isComparing: true });
  const isStillWanted = (): boolean => state.review === review && state.since === round;
  try {
    const changes = await compare({ docs: review.docs, rounds: [], since });
    if (!isStillWanted()) return;
    const rounds = { ...changes, earlier: state.rounds?.earlier ?? [] };
    update({ ...compared(rounds), isComparing: false, folds: undefined, picked: undefined });
    announce(`Showing the changes since ${round ? `round ${round.number}` : 'the text shown'}.`);
  } catch {
    if (isStillWanted()) update({ since: chosenBefore, isComparing: false });
    reportFailure('compare the rounds')();
  }
}
