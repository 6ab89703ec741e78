// What the page says of the review itself: a banner while it is open, and the last page.
import { html, nothing, type TemplateResult } from 'lit-html';
import { holdsSeveral } from '../../lib/review/places.ts';
import type { Submission } from '../../lib/review/types.ts';
import { button } from './controls.ts';
import { showNewText } from './opening.ts';
import { state } from './store.ts';
import { hasUnsent } from './verdict.ts';
import { subjectNoun } from './words.ts';

/** This code has loaded by now, so it works when the command has gone. */
async function onCopy(): Promise<void> {
  (await import('./later.ts')).copyFeedback();
}

function copyButton(): unknown {
  if (state.review.handoff) return button('Copy handoff', onCopy);
  return hasUnsent() ? button('Copy feedback', onCopy) : nothing;
}

function alert(headline: string, more: string, action: unknown = nothing, look = ''): unknown {
  const words = html`<span><b>${headline}</b> ${more}</span>`;
  return html`<div class="banner ${look}" role="alert">${words}${action}</div>`;
}

function keptWords(): string {
  if (!hasUnsent()) return '';
  if (state.review.handoff) return 'Your edits are still here: copy the handoff before you leave.';
  return 'Your comments are still here. Copy them for the agent, or to paste into a new review.';
}

const verdictWords = ({ verdict }: Submission): string =>
  verdict === 'approved' ? 'It was approved' : 'Changes were requested';

export function banner(): unknown {
  const { ending, lost, review } = state;
  if (ending?.how === 'answered') {
    const headline = `${verdictWords(ending.submission)} in another tab, with other comments.`;
    return alert(headline, keptWords(), copyButton());
  }
  if (ending?.how === 'stopped') return alert(ending.reason, keptWords(), copyButton());
  if (state.isSending) {
    const more = 'The command has not taken it yet. It may be suspended.';
    return alert('Your answer is on its way.', more, copyButton(), 'slow');
  }
  if (state.isUnsure) {
    const headline = 'The connection dropped, and this page does not know if your answer arrived.';
    return alert(headline, `Look at the agent or the terminal. ${keptWords()}`, copyButton());
  }
  if (lost) return alert(lost, keptWords(), copyButton());
  if (state.isStale) {
    const headline = `${holdsSeveral(review) ? 'A' : 'The'} file has changed since it was shown.`;
    const show = button('Show the new text', showNewText);
    return alert(headline, 'Read it before you answer. Your comments are kept.', show);
  }
  if (state.isTextMissing) {
    return alert('Some of the text could not be shown.', 'So it cannot be approved. Try a reload.');
  }
  if (!state.isUnstored) return nothing;
  return alert('Drafts are not kept.', "This browser's storage is full or off, so do not reload.");
}

/** A page with one message on it. Text in backticks is set as code. */
export function notice(title: string, words: string, look = '', more?: unknown): TemplateResult {
  const parts = words.split('`').map((part, at) => (at % 2 ? html`<code>${part}</code>` : part));
  return html`<main class="ending ${look}">
    <h1 tabindex="-1">${title}</h1>
    <p role="status">${parts}</p>
    ${more}
  </main>`;
}

const CLOSE = html`<p class="aside">You can close this tab.</p>`;

function answered({ verdict, general, comments }: Submission): TemplateResult {
  const { agent = 'The agent', handoff, wording } = state.review;
  if (handoff) {
    const words = `${agent} gets the text, with your edits. Go back to your terminal.`;
    return notice('Handed over', words, 'approved', CLOSE);
  }
  if (verdict === 'changes_requested') {
    const words = `Your feedback was sent. ${agent} will revise the ${subjectNoun()}.`;
    return notice('Changes requested', words, 'changes', CLOSE);
  }
  const notes = general || comments.length > 0 ? ', with your notes' : '';
  const next = wording?.afterApprove ?? `${agent} can go on.`;
  return notice('Approved', `Your approval was sent${notes}. ${next}`, 'approved', CLOSE);
}

export function lastPage(): TemplateResult {
  const { ending, review } = state;
  if (ending?.how === 'answered') return answered(ending.submission);
  if (review.record) return notice('Closed', 'The saved round is unchanged.', '', CLOSE);
  const more = hasUnsent() ? copyButton() : CLOSE;
  return notice('Review cancelled', 'Nothing was sent, and nothing was approved.', '', more);
}
