// Sending the answer, and what the page shows once it is sent or cannot be.
import { html, nothing, type TemplateResult } from 'lit-html';
import { NOUNS } from '../../lib/review/orders.ts';
import type { Verdict } from '../../lib/review/types.ts';
import { hasFeedback, submission } from '../comments/actions.ts';
import { focusIn } from '../elements.ts';
import { post } from '../session.ts';
import { say, state, update } from '../state.ts';

/** Long enough to read what happens next. */
const CLOSE_AFTER = 4000;

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    say(`${what} copied.`, { toast: true });
  } catch {
    if (what === 'Feedback') update({ dialog: 'preview' });
    say('This browser does not allow copying here. Select the text instead.', { toast: true });
  }
}

export const focusGeneral = (): void => focusIn('margin', '.general textarea');

export async function send(verdict: Verdict | 'cancelled'): Promise<void> {
  if (state.sending) return;
  if (verdict === 'changes_requested' && !hasFeedback()) {
    focusGeneral();
    return say('Say what should change: comment on some text, or write general feedback.', {
      toast: true,
    });
  }
  const posted = post(verdict === 'cancelled' ? { verdict } : submission(verdict));
  update({ sending: true });
  const failure = await posted;
  update({
    sending: false,
    ...(failure ? {} : { ended: verdict, dialog: undefined, status: undefined }),
  });
  if (failure) return say(`Not sent. ${failure}`, { toast: true });
  document.querySelector<HTMLElement>('.ending h1')?.focus();
  // The tab stays while it holds something that the reviewer still needs.
  const needed =
    verdict === 'cancelled'
      ? hasFeedback() && !state.review.record
      : verdict === 'approved' && state.review.wording?.afterApprove;
  if (!needed) setTimeout(() => window.close(), CLOSE_AFTER);
}

const copyButton = (): TemplateResult =>
  html`<button @click=${() => state.later && copy(state.later.feedback('changes_requested'), 'Feedback')}>Copy feedback</button>`;

export function goneBanner(): unknown {
  if (!state.gone || state.sending) return nothing;
  const next = state.review.record
    ? ''
    : 'Your comments are still here: copy them before you leave.';
  return html`<div class="gone" role="alert"><span><b>${state.gone}</b> ${hasFeedback() ? next : ''}</span>${copyButton()}</div>`;
}

/** A page with one message on it. Text in backticks is set as code. */
export const notice = (
  title: string,
  words: string,
  kind = '',
  more: unknown = nothing,
): TemplateResult =>
  html`<main class="ending ${kind}"><h1 tabindex="-1">${title}</h1><p role="status">${words
    .split('`')
    .map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}</p>${more}</main>`;

export function ending(): TemplateResult {
  const { agent = 'The agent', kind, wording, record } = state.review;
  const close = html`<p class="aside">You can close this tab.</p>`;
  if (record) return notice('Closed', 'The saved round is unchanged.', '', close);
  if (state.ended === 'cancelled')
    return notice(
      'Review cancelled',
      'Nothing was sent, and nothing was approved.',
      '',
      hasFeedback() ? copyButton() : close,
    );
  if (kind === 'handoff')
    return notice(
      'Handed over',
      `${agent} gets the text, with your edits. Go back to your terminal.`,
      'approved',
      close,
    );
  if (state.ended === 'changes_requested') {
    return notice(
      'Changes requested',
      `Your feedback was sent. ${agent} will revise the ${NOUNS[kind]}.`,
      'changes',
      close,
    );
  }
  const next = `Your approval was sent${hasFeedback() ? ', with your notes' : ''}. ${wording?.afterApprove ?? `${agent} can go on.`}`;
  return notice('Approved', next, 'approved', close);
}
