// The margin: the cards, the general feedback, and the way back from a deletion.
import { html, noChange, nothing, type TemplateResult } from 'lit-html';
import { counted } from '../../lib/text/wording.ts';
import type { Card } from '../model/cards.ts';
import { setGeneral } from '../model/draft.ts';
import { drawCards } from './cards.ts';
import { takeBack } from './commenting.ts';
import { draftButton, icon, textBox } from './controls.ts';
import { type State, state, update, write } from './store.ts';

export const toggleDrawer = (name: State['drawer']): void =>
  update({ drawer: state.drawer === name ? undefined : name });

function hint(): TemplateResult {
  const what = state.review.handoff ? 'delete it, replace it or add a note' : 'comment';
  return html`<p class="hint">Select any text, or press a line number, to ${what}.</p>`;
}

function wayBack(): unknown {
  const { undo, redo } = state.draft;
  if (undo.length + redo.length === 0) return nothing;
  return html`<div class="way-back">
    ${undo.length > 0 ? draftButton('Undo', () => takeBack('undo'), 'Ctrl+Z') : nothing}
    ${redo.length > 0 ? draftButton('Redo', () => takeBack('redo'), 'Ctrl+Shift+Z') : nothing}
  </div>`;
}

function sheetButton(count: number): TemplateResult {
  return html`<button
    class="sheet"
    aria-expanded=${state.drawer === 'comments'}
    aria-label=${counted(count, 'comment')}
    @click=${() => toggleDrawer('comments')}
  >${icon('comments')}${count}</button>`;
}

export function margin(all: Card[], areCardsKept: boolean): TemplateResult {
  const { draft, review, drawer } = state;
  const isWriting = all.some(({ id }) => id === state.editing);
  const general = textBox({
    label: 'General feedback',
    placeholder: 'General feedback',
    value: draft.general,
    onInput: (value) => write(setGeneral(state.draft, value)),
  });
  const list = areCardsKept ? noChange : drawCards(all);
  const names = ['margin', drawer === 'comments' && 'drawn', isWriting && 'writing'];
  return html`<aside id="margin" class=${names.filter(Boolean).join(' ')} aria-label="Feedback">
    ${all.length > 0 || review.record ? nothing : hint()}
    <div id="cards" class="cards"><div class="spacer"></div>${list}</div>
    <div class="general">
      ${wayBack()}${general}${sheetButton(all.length)}
      <div class="printed">${draft.general}</div>
    </div>
  </aside>`;
}
