// Shows a review: at the start, and again when its file has changed.
import { type Served, versionOf } from '../../lib/review/wire.ts';
import type { Finding } from '../../lib/text/types.ts';
import { type Draft, EMPTY_DRAFT } from '../model/draft.ts';
import type { Rounds } from '../model/rounds.ts';
import { firstScreen } from '../viewer/schedule.ts';
import { readingLine } from '../viewer/screen.ts';
import { compare, compared, isQuickToCompare, loadOlderRounds, roundsIn } from './comparing.ts';
import { clearDocuments, reveal, showDocuments } from './documents.ts';
import { keysUnder, prefixOf } from './draft-keys.ts';
import { get, loadReview } from './session.ts';
import { reportFailure, toast } from './status.ts';
import { type State, state, update } from './store.ts';
import { recall, recallSingleKeys } from './tab.ts';
import { projectName, roundNumber } from './words.ts';
import { inWorker } from './worker.ts';

/** Browsers keep titles in their history, and sync it. So it holds no word of the document. */
function tabTitle({ agent, branch }: Served): string {
  const round = `round ${roundNumber()}`;
  return [agent ?? 'Review', projectName(), branch, round].filter(Boolean).join(' · ');
}

/** What the first screen did not wait for. `rounds` is absent if they were quick to compare. */
async function finishComparing(review: Served, rounds: Rounds | undefined): Promise<void> {
  const changes = rounds && (await compare(rounds));
  if (changes && state.review === review) update(compared(changes));
  await firstScreen;
  await loadOlderRounds(review);
}

async function lookForHiddenText(review: Served): Promise<void> {
  const updateIfShown = (change: Partial<State>): unknown =>
    state.review === review && update(change);
  const texts = review.docs.map(({ text }) => text);
  await inWorker<Finding[][]>('findings.js', texts).then(
    (findings) => findings.some((found) => found.length > 0) && updateIfShown({ findings }),
    reportFailure('look for hidden text'),
  );
}

/** The code that unseals a draft is waited for only if there is one. */
async function draftFor(review: Served): Promise<Draft> {
  const { record } = review;
  if (record) {
    const notes = record.comments.map((comment, index) => ({ ...comment, id: String(index) }));
    return { ...EMPTY_DRAFT, general: record.general, notes, dismissed: record.dismissed ?? [] };
  }
  if (state.draft === EMPTY_DRAFT && keysUnder(prefixOf(review)).length === 0) return EMPTY_DRAFT;
  return (await import('./later.ts')).draftFor(review);
}

/** Resolves once the first screen is drawn, and `allShown` when all text and rounds are in. */
export async function open(review: Served): Promise<{ allShown: Promise<void> }> {
  const rounds = roundsIn(review);
  const isQuick = rounds && isQuickToCompare(rounds);
  const changes = isQuick ? await compare(rounds).catch(() => undefined) : undefined;
  const draft = await draftFor(review);
  const { top, asSource = false } = recall(review);

  clearDocuments();
  const fresh: Partial<State> = {
    ...compared(changes),
    review,
    draft,
    asSource,
    singleKeys: recallSingleKeys(review),
    doc: 0,
    heading: -1,
    findings: [],
    isFilled: false,
    isTextMissing: false,
    isStale: false,
    status: undefined,
    editing: undefined,
    active: undefined,
    picked: undefined,
    folds: undefined,
    older: undefined,
    since: undefined,
    isComparing: false,
    deadline: review.secondsLeft && Date.now() + review.secondsLeft * 1000,
  };
  // The viewers are made before any listener asks for one.
  Object.assign(state, fresh);
  const allShown = showDocuments();
  update({});
  document.title = tabTitle(review);
  if (top) reveal({ doc: top.doc, start: top.offset }, readingLine());
  const allCompared = finishComparing(review, changes ? undefined : rounds).catch(
    reportFailure('compare the rounds'),
  );
  const allThere = allCompared.then(() => allShown);
  // Two workers at once would take both cores of a small machine from the page.
  allThere.then(() => lookForHiddenText(review));
  return { allShown: allThere };
}

let isRenewing = false;

/** Shows the text as it is now, with its changes marked and the comments kept. */
export async function showNewText(): Promise<void> {
  if (isRenewing) return;
  isRenewing = true;
  try {
    const review = await loadReview(toast, get('review'));
    if (!review) return;
    if (versionOf(review) === versionOf(state.review)) update({ isStale: false });
    else {
      await open(review);
      scrollTo(0, 0);
    }
  } finally {
    isRenewing = false;
  }
}
