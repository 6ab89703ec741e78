// The one render: the whole page from the state.
import { html, nothing, render, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { type Card, cards, commentOnSelection, undo } from '../comments/actions.ts';
import { drawCards, typed } from '../comments/cards.ts';
import { paintHighlights, placeCards } from '../comments/margin.ts';
import { main } from '../document/places.ts';
import { refresh } from '../document/view.ts';
import { part } from '../elements.ts';
import { roundSummary } from '../rounds/summary.ts';
import { state, update } from '../state.ts';
import { counted } from '../words.ts';
import { bar, icon, toggleDrawer } from './bar.ts';
import { ending, goneBanner } from './verdict.ts';

const keepSelection = (event: Event): void => event.preventDefault();

function margin(all: Card[]): TemplateResult {
  const { general, review, drawer, editing } = state;
  const hint = html`<p class="hint">Select any text, or click a line number, to ${review.kind === 'handoff' ? 'delete it, replace it or add a note' : 'comment on it'}.</p>`;
  return html`<aside id="margin" class="margin ${drawer === 'comments' ? 'drawn' : ''} ${editing ? 'writing' : ''}" aria-label="Feedback">
    ${all.length > 0 || review.record ? nothing : hint}
    <div id="cards" class="cards">${drawCards(all)}</div>
    <div class="general">
      <textarea aria-label="General feedback" placeholder="General feedback" dir="auto" rows="1" spellcheck="false" ?readonly=${!!review.record}
        .value=${live(general)} @input=${(event: Event) => update({ general: typed(event) })}></textarea>
      <button class="sheet" aria-expanded=${drawer === 'comments'} aria-label=${counted(all.length, 'comment')} @click=${() => toggleDrawer('comments')}>${icon('comments')}${all.length}</button>
      <div class="printed">${general}</div>
    </div>
  </aside>`;
}

function page(all: Card[]): TemplateResult {
  const { offer, status, ended } = state;
  const button = html`<button id="offer" class="offer primary" @mousedown=${keepSelection} @click=${commentOnSelection}>${icon('comments')}Comment</button>`;
  const review = (): TemplateResult => html`${bar(all.length)}${goneBanner()}
    <div class="layout">
      ${state.later?.outline()}<div class="column">${roundSummary()}${main}</div>${margin(all)}
    </div>
    ${offer ? button : nothing}`;
  return html`${ended ? ending() : review()}${state.later?.dialog()}
    <div class=${status?.toast ? 'toast' : 'unheard'}><span role="status">${status?.text}</span>${status?.undo ? html`<button @click=${undo}>Undo</button>` : nothing}</div>`;
}

let measuring = false;

/** What needs the layout waits for the frame, so that many updates cost one measurement. */
export function measure(): void {
  if (measuring) return;
  measuring = true;
  requestAnimationFrame(() => {
    if (!state.ended) refresh();
    measuring = false;
    const [all, element] = [cards(), part('cards')];
    if (!element) return;
    paintHighlights(all);
    placeCards(element, all);
    state.later?.followOutline();
  });
}

export function renderPage(): void {
  render(page(cards()), document.body);
  state.later?.syncDialog();
  const button = part('offer');
  if (button) button.style.cssText = `--x: ${state.offer?.x}px; --y: ${state.offer?.y}px`;
  measure();
}
