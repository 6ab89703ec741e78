// What the first screen does without. It loads right after, so that it is there even if the
// command then dies.
import { listenToAnswers } from './answering.ts';
import { offerBlockTools, pointedAt } from './block-tools.ts';
import { stayConnected } from './connection.ts';
import { drawDialog } from './dialogs.ts';
import { draftFor, keepDrafts } from './drafts.ts';
import { copyFeedback, onPaste } from './feedback.ts';
import { keepPlace } from './navigation.ts';
import { drawOutline } from './outline.ts';
import { prepareForPrint } from './print.ts';
import { offerRewriting, resumeRewrite } from './rewriting.ts';
import { offerSearch } from './search-bar.ts';
import { onUpdate, state, update } from './store.ts';

export { copyFeedback, draftFor, resumeRewrite };

export function start(): void {
  stayConnected();
  keepDrafts();
  keepPlace();
  offerRewriting();
  offerBlockTools();
  listenToAnswers(pointedAt);
  prepareForPrint();
  offerSearch();
  addEventListener('paste', onPaste, true);
  for (const draw of [drawOutline, drawDialog]) {
    onUpdate(draw);
    draw();
  }
  // The bar counts the seconds down.
  if (state.deadline) setInterval(update, 1000, {});
}
