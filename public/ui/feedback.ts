// The feedback as text: to preview, to copy, and to paste back into a new page.
import { parseFeedback } from '../../lib/review/feedback.ts';
import { handoffText } from '../../lib/review/handoff.ts';
import { replyTo } from '../../lib/review/reply.ts';
import type { Verdict } from '../../lib/review/types.ts';
import { counted } from '../../lib/text/wording.ts';
import { restoreFeedback } from '../model/earlier.ts';
import { copy } from './clipboard.ts';
import { newId } from './commenting.ts';
import { toast } from './status.ts';
import { isReadOnly, state, update, write } from './store.ts';
import { submission } from './verdict.ts';

/** Exactly what the agent would get. */
export function textFor(verdict: Verdict): string {
  const { review } = state;
  if (review.record) return review.record.feedback;
  return (review.handoff ? handoffText : replyTo)(review, submission(verdict));
}

export async function copyFeedback(verdict: Verdict = 'changes_requested'): Promise<void> {
  const { draft, review } = state;
  const isCopied = await copy(textFor(verdict), review.handoff ? 'Handoff' : 'Feedback');
  update(isCopied ? { copied: draft } : { dialog: 'preview' });
}

/** Feedback that is pasted anywhere but into a comment becomes comments again. */
export function onPaste(event: ClipboardEvent): void {
  if (isReadOnly() || (event.target as Element).closest?.('.editor')) return;
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const feedback = parseFeedback(text.trimStart(), state.review.docs);
  if (!feedback) return;
  event.preventDefault();
  write(restoreFeedback(state.draft, feedback, newId));
  const { comments, unplaced } = feedback;
  const moved = `The text has changed under ${unplaced.length}, now in the general feedback.`;
  const restored = `Restored ${counted(comments.length + unplaced.length, 'comment')}.`;
  toast(unplaced.length > 0 ? `${restored} ${moved}` : restored);
}
