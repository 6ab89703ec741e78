// Above the documents: what changed since the last round, and which files cannot be shown.
import { html, nothing, type TemplateResult } from 'lit-html';
import { printablePath } from '../../lib/review/places.ts';
import type { Doc } from '../../lib/review/types.ts';
import { counted } from '../../lib/text/wording.ts';
import { earlierCard } from './cards.ts';
import { button } from './controls.ts';
import { allChanges, toggleChanges, toggleFolds } from './rounds.ts';
import { state } from './store.ts';
import { subjectNoun } from './words.ts';

const MOST_LISTED = 200;

function headline(): string {
  const { rounds, review } = state;
  const isRenewed = review.superseded.length > 0;
  const earlier = isRenewed ? 'the text that was shown' : `round ${review.previous?.number}`;
  if (!rounds) return `Comparing with ${earlier}…`;
  if (rounds.extent === 'identical') return `This ${subjectNoun()} is identical to ${earlier}.`;
  if (rounds.extent === 'rewritten') return `Almost all of it was rewritten since ${earlier}.`;
  const added = rounds.files.filter(({ extent }) => extent === 'added').length;
  const changes = allChanges().length - added;
  const parts = [
    changes && counted(changes, 'change'),
    added && `${counted(added, 'file')} added`,
    rounds.removed.length && `${counted(rounds.removed.length, 'file')} removed`,
  ].filter(Boolean);
  if (parts.length === 0) return `No word has changed since ${earlier}, only spacing.`;
  return `${parts.join(', ')} since ${earlier}.`;
}

function toggles(): unknown {
  if (allChanges().length === 0) return nothing;
  const folding = { look: 'quiet', title: 'f', isPressed: !!state.folds };
  const cleaning = { look: 'quiet', title: 'd', isPressed: !state.showChanges };
  return html`<div>
    ${button('Fold unchanged', toggleFolds, folding)}
    ${button('Clean view', toggleChanges, cleaning)}
  </div>`;
}

function said(who: string, text: string | undefined): unknown {
  if (!text) return nothing;
  const words = html`<div class="body" dir="auto" tabindex="0">${text}</div>`;
  return html`<div class="said"><b>${who} said</b>${words}</div>`;
}

function removedFile({ path = 'The input', text }: Doc): TemplateResult {
  return html`<details class="said">
    <summary>Removed: ${printablePath(path)}</summary>
    <div class="body" dir="auto" tabindex="0"><del>${text}</del></div>
  </details>`;
}

export function roundSummary(): unknown {
  const { rounds, review } = state;
  const { previous, superseded, agent = 'The agent' } = review;
  if (!previous && superseded.length === 0) return nothing;
  const title = superseded.length > 0 ? 'New text' : `Round ${(previous?.number ?? 0) + 1}`;
  const loose = (rounds?.earlier ?? []).filter(({ place }) => !place);
  return html`<section class="round" aria-label="Since the last round">
    <div class="row"><span><b>${title}</b> ${headline()}</span>${toggles()}</div>
    ${said('You', previous?.general)}${said(agent, previous?.reply)}
    ${rounds?.removed.slice(0, MOST_LISTED).map(removedFile)}
    ${loose.map((each) => html`<article class="card earlier">${earlierCard(each)}</article>`)}
  </section>`;
}

export function unshownFiles(): unknown {
  const { unshown = [] } = state.review;
  if (unshown.length === 0) return nothing;
  const rows = unshown
    .slice(0, MOST_LISTED)
    .map(({ path, cause }) => html`<li><code>${printablePath(path)}</code> ${cause}.</li>`);
  const more = unshown.length - rows.length;
  return html`<details class="round unshown" ?open=${unshown.length <= 3}>
    <summary>Not shown, and no part of this review: ${counted(unshown.length, 'file')}</summary>
    <ul>${rows}${more > 0 ? html`<li>And ${more} more.</li>` : nothing}</ul>
  </details>`;
}
