// Above the documents: what changed since the last round, and which files cannot be shown.
import { html, nothing, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { printablePath } from '../../lib/review/places.ts';
import type { Doc, Round } from '../../lib/review/types.ts';
import { counted } from '../../lib/text/wording.ts';
import { earlierCard } from './cards.ts';
import { compareWith } from './comparing.ts';
import { button } from './controls.ts';
import { allChanges, toggleChanges, toggleFolds } from './rounds.ts';
import { state } from './store.ts';
import { roundNumber, subjectNoun } from './words.ts';

const MOST_LISTED = 200;

const nameOf = (round: Round | undefined): string =>
  round ? `round ${round.number}` : 'the text that was shown';

/** What the marks can be against, newest first. No round stands for the text before a change. */
function baselines(): (Round | undefined)[] {
  const { review, older = [] } = state;
  const rounds = review.previous ? [review.previous, ...older.toReversed()] : [];
  return review.superseded.length > 0 ? [undefined, ...rounds] : rounds;
}

const baseline = (): Round | undefined => state.since ?? baselines()[0];

function baselineChoice(): unknown {
  const all = baselines();
  if (all.length < 2) return nothing;
  const choose = ({ target }: Event): unknown =>
    compareWith(all[(target as HTMLSelectElement).selectedIndex]);
  const options = all.map((round) => {
    const label = `Since ${nameOf(round)}`;
    return html`<option .selected=${live(round === baseline())}>${label}</option>`;
  });
  return html`<select aria-label="Compare with" autocomplete="off" @change=${choose}>
    ${options}
  </select>`;
}

function headline(): string {
  const { rounds, isComparing } = state;
  const earlier = nameOf(baseline());
  if (!rounds || isComparing) return `Comparing with ${earlier}…`;
  if (rounds.extent === 'identical') return `This ${subjectNoun()} is identical to ${earlier}.`;
  if (rounds.extent === 'rewritten') return `Almost all of it was rewritten since ${earlier}.`;
  const added = rounds.files.filter(({ extent }) => extent === 'added').length;
  const changes = allChanges().length - added;
  const parts = [
    changes && counted(changes, 'change'),
    added && `${counted(added, 'file')} added`,
    rounds.removed.length && `${counted(rounds.removed.length, 'file')} removed`,
  ].filter(Boolean);
  if (parts.length === 0) return `Only wrapping or padding has changed since ${earlier}.`;
  return `${parts.join(', ')} since ${earlier}.`;
}

function toggles(): unknown {
  if (allChanges().length === 0) return nothing;
  const folding = { look: 'quiet', title: 'f', isPressed: !!state.folds };
  const cleaning = { look: 'quiet', title: 'd', isPressed: !state.showChanges };
  return [
    button('Fold unchanged', toggleFolds, folding),
    button('Clean view', toggleChanges, cleaning),
  ];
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
  const title = superseded.length > 0 ? 'New text' : `Round ${roundNumber()}`;
  if (!previous && superseded.length === 0) {
    // A saved round may follow a text that was not saved.
    if (roundNumber() === 1) return nothing;
    const words = html`<span><b>${title}</b> The round before it was not saved.</span>`;
    return html`<div class="round"><div class="row">${words}</div></div>`;
  }
  const { general, reply } = baseline() ?? previous ?? {};
  const loose = (rounds?.earlier ?? []).filter(({ place }) => !place);
  return html`<section class="round" aria-label="Since the last round">
    <div class="row">
      <span><b>${title}</b> ${headline()}</span>
      <div>${baselineChoice()}${toggles()}</div>
    </div>
    ${said('You', general)}${said(agent, reply)}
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
