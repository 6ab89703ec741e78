// Above the document in a later round: how much changed, what the agent said, and feedback that has no place in the text.
import { html, nothing } from 'lit-html';
import { NOUNS } from '../../lib/review/orders.ts';
import { earlierCard } from '../comments/cards.ts';
import { state } from '../state.ts';
import { counted } from '../words.ts';
import { toggleChanges, toggleFolds } from './actions.ts';

function headline(): string {
  const { comparison, review } = state;
  const earlier = `round ${review.previous?.number}`;
  if (!comparison) return `Comparing with ${earlier}…`;
  if (comparison.extent === 'identical')
    return `This ${NOUNS[review.kind]} is identical to ${earlier}.`;
  if (comparison.extent === 'rewritten') return `Almost all of it was rewritten since ${earlier}.`;
  if (comparison.changes.length === 0) return `No word has changed since ${earlier}, only spacing.`;
  return `${counted(comparison.changes.length, 'change')} since ${earlier}.`;
}

export function roundSummary(): unknown {
  const { comparison, review } = state;
  if (!review.previous) return nothing;
  const { number, general, reply } = review.previous;
  const loose = (comparison?.carried ?? []).filter(({ place }) => !place);
  const toggles = html`<div>
    <button class="quiet" aria-pressed=${!!state.folds} title="f" @click=${toggleFolds}>Fold unchanged</button>
    <button class="quiet" aria-pressed=${!state.showChanges} title="d" @click=${toggleChanges}>Clean view</button></div>`;
  const words = (who: string, text?: string): unknown =>
    text
      ? html`<div class="said"><b>${who}</b><div class="body" dir="auto" tabindex="0">${text}</div></div>`
      : nothing;
  return html`<section class="round" aria-label="Since the last round">
    <div class="row"><span><b>Round ${number + 1}</b> ${headline()}</span>${comparison?.changes.length ? toggles : nothing}</div>
    ${words('You said', general)}${words(`${review.agent ?? 'The agent'} said`, reply)}
    ${loose.map((each) => html`<article class="card earlier">${earlierCard(each)}</article>`)}
  </section>`;
}
