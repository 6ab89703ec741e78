// Sending the answer, and learning how the review has ended.
import { byPlace } from '../../lib/review/places.ts';
import type { Place, Submission, Verdict } from '../../lib/review/types.ts';
import { type Ending, versionOf } from '../../lib/review/wire.ts';
import { deletionOf } from '../markdown/deletion.ts';
import { hasFeedback } from '../model/draft.ts';
import { submissionOf } from '../model/submission.ts';
import { fillNow, viewerOf } from './documents.ts';
import { focusGeneral } from './parts.ts';
import { post } from './session.ts';
import { split } from './splitting.ts';
import { toast } from './status.ts';
import { state, update } from './store.ts';

/** Long enough to read what happens next. */
const CLOSE_AFTER = 4000;

export function submission(verdict: Verdict, draft = state.draft): Submission {
  const { docs, handoff } = state.review;
  const deleter = (place: Place) =>
    deletionOf(docs[place.doc].text, viewerOf(place.doc).parsed, place);
  // A handoff is cut exactly as selected: to keep a link whole would be to keep its address.
  return submissionOf(draft, verdict, handoff ? undefined : deleter, split);
}

/** The words of a submission, in a form that the server's tidying does not change. */
function wordsOf({ general, comments }: Submission): string {
  const remarks = comments
    .toSorted(byPlace)
    .map(({ body, replacement }) => [body.trim(), replacement]);
  return JSON.stringify([general.trim(), remarks.map(String).sort()]);
}

/** Whether this tab holds words that the agent has not been given. */
export function hasUnsent(): boolean {
  const { review, draft, ending } = state;
  if (review.record || !hasFeedback(draft)) return false;
  if (ending?.how !== 'answered') return true;
  return wordsOf(ending.submission) !== wordsOf(submission(ending.submission.verdict));
}

export const canAnswer = (): boolean => !(state.isSending || state.lost || state.ending);

/** The documents stay while they are needed to make sense of comments that were not sent. */
export function end(ending: Ending): void {
  if (state.ending) return;
  update({ ending, isUnsure: false });
  if (ending.how === 'stopped' || (ending.how === 'answered' && hasUnsent())) return;
  update({ isClosed: true, dialog: undefined, status: undefined });
  document.querySelector<HTMLElement>('.ending h1')?.focus();
}

/** The tab stays while it holds something that the reviewer still needs. */
function closeSoon(verdict: Verdict | 'cancelled'): void {
  const hasNextStep = verdict === 'approved' && state.review.wording?.afterApprove;
  if (!hasUnsent() && !hasNextStep) setTimeout(() => window.close(), CLOSE_AFTER);
}

export async function send(verdict: Verdict | 'cancelled'): Promise<void> {
  if (!canAnswer()) return;
  if (verdict === 'approved' && !fillNow()) return;
  if (verdict === 'changes_requested' && !hasFeedback(state.draft)) {
    focusGeneral();
    toast('Say what should change: comment on some text, or write general feedback.');
    return;
  }
  const said = verdict === 'cancelled' ? undefined : submission(verdict);
  const version = versionOf(state.review);
  const posted = post(said ? { ...said, version } : { verdict: 'cancelled' });
  update({ isSending: true, isUnsure: false });
  const reply = await posted;
  update({ isSending: false, isUnsure: reply.how === 'unknown' && !state.ending });
  if (reply.how === 'refused') toast(`Not sent. ${reply.reason}`);
  if (reply.how === 'changed') {
    update({ isStale: true });
    toast('Not sent. Read the new text first.');
  }
  if (reply.how !== 'sent') return;
  end(said ? { how: 'answered', submission: said } : { how: 'cancelled' });
  closeSoon(verdict);
}
