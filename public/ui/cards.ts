// Draws the cards: a saved comment, an earlier one, or the editor.
import { html, nothing, render, type TemplateResult } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { keyed } from 'lit-html/directives/keyed.js';
import { repeat } from 'lit-html/directives/repeat.js';
import { holdsSeveral } from '../../lib/review/places.ts';
import type { Remark } from '../../lib/review/types.ts';
import { shortened } from '../../lib/text/lines.ts';
import type { Card } from '../model/cards.ts';
import type { Note } from '../model/draft.ts';
import { type Earlier, isDismissed, isRaised } from '../model/earlier.ts';
import { activate, edit, editedNote, remove } from './commenting.ts';
import { button, draftButton } from './controls.ts';
import { linesLabel } from './documents.ts';
import { editor, KINDS } from './editor.ts';
import { pathOf } from './file-frame.ts';
import { dismissOrRestore, raiseAgain } from './rounds.ts';
import { split } from './splitting.ts';
import { isReadOnly, state } from './store.ts';

const LONGEST_QUOTE = 200;
const MOST_CHANGES = 20;

const quoted = (words: string, look = ''): TemplateResult =>
  html`<div class="quote ${look}" dir="auto">${shortened(words, LONGEST_QUOTE)}</div>`;

function quote({ doc, start, end, removed }: Note): TemplateResult {
  if (removed?.alone) return quoted(`Removed: ${removed.words}`, 'was');
  return quoted(state.review.docs[doc].text.slice(start, Math.min(end, start + LONGEST_QUOTE + 1)));
}

function remark({ kind, body, replacement }: Remark): unknown {
  const hasReplacement = kind === 'replace' || (replacement && kind !== 'delete');
  return [
    hasReplacement ? html`<div class="replacement" dir="auto">${replacement}</div>` : nothing,
    body ? html`<div class="body" dir="auto">${body}</div>` : nothing,
  ];
}

const kindLabel = ({ kind }: Remark): unknown =>
  kind === 'comment' ? nothing : html`<span class="kind ${kind}">${KINDS[kind].name}</span>`;

/** Beside its text a card needs no file's name. In a sheet or on paper, it does. */
const fileLabel = (doc: number): unknown =>
  holdsSeveral(state.review) ? html`<span class="path">${pathOf(doc)}</span>` : nothing;

/** A rewrite's card lists the suggestions that it is sent as. */
function changesOf(note: Note): TemplateResult {
  const { text } = state.review.docs[note.doc];
  const all = split(note);
  const rows = all.slice(0, MOST_CHANGES).map(({ start, end, replacement }) => {
    const old = shortened(text.slice(start, end), LONGEST_QUOTE) || 'An empty line';
    return html`<div dir="auto"><s>${old}</s>${replacement ? ` ${replacement}` : nothing}</div>`;
  });
  const more = all.length > rows.length ? `And ${all.length - rows.length} more.` : nothing;
  return html`<div class="replacement">${rows}${more}</div>`;
}

function savedCard(note: Note): TemplateResult {
  const actions = [
    draftButton('Edit', () => edit(note), 'F2'),
    draftButton('Delete', () => remove(note)),
  ];
  return html`<div class="row">
      <span class="where">${fileLabel(note.doc)}${linesLabel(note)}${kindLabel(note)}</span>
      ${state.review.record ? nothing : actions}
    </div>
    ${note.isRewrite ? changesOf(note) : [quote(note), remark(note)]}`;
}

/** A suggestion also says what became of its text, if that changed in some other way. */
function fateOf({ kind, status, isApplied }: Earlier): string[] {
  if (kind !== 'replace' && kind !== 'delete') return [status];
  if (isApplied) return ['applied'];
  return status === 'unchanged' ? ['not applied'] : ['not applied', status];
}

function earlierActions(earlier: Earlier): unknown {
  if (state.review.record || earlier.isApplied) return nothing;
  const raised = isRaised(state.draft, earlier);
  const dismissed = isDismissed(state.draft, earlier);
  const again = button(raised ? 'Raised' : 'Raise again', () => raiseAgain(earlier), {
    look: 'quiet',
    isDeliberate: true,
    isDisabled: raised || isReadOnly(),
  });
  const drop = draftButton(dismissed ? 'Restore' : 'Dismiss', () => dismissOrRestore(earlier));
  const canDrop = dismissed || (earlier.isOpen && !raised);
  return html`<div class="buttons">${dismissed ? nothing : again}${canDrop ? drop : nothing}</div>`;
}

export function earlierCard(earlier: Earlier): TemplateResult {
  const { round, place, path } = earlier;
  const dismissed = isDismissed(state.draft, earlier);
  const origin = `Round ${round}${path && !place ? `, ${path}` : ''}`;
  const fate = (dismissed ? ['dismissed'] : fateOf(earlier)).map(
    (word) => html`<span class="kind fate ${word.replace(' ', '-')}">${word}</span>`,
  );
  const where = html`<span class="where">${origin}${kindLabel(earlier)}${fate}</span>`;
  return html`<div class="row">${where}</div>
    ${earlier.quote ? quoted(earlier.quote, 'was') : nothing}
    ${dismissed ? nothing : remark(earlier)}${earlierActions(earlier)}`;
}

/** The editor is drawn apart from the list, so that typing draws no other card. */
export const editorHolder = document.createElement('div');

export function drawEditor(): void {
  const note = editedNote();
  const isInCard = note && !note.isRewrite;
  render(isInCard ? keyed(note.id, editor(note, quote(note))) : nothing, editorHolder);
}

function inside({ id, note, earlier }: Card): unknown {
  if (earlier) return earlierCard(earlier);
  return id === state.editing ? editorHolder : savedCard(note);
}

function drawCard(card: Card): TemplateResult {
  const isEditing = card.id === state.editing;
  const isActive = card.id === state.active;
  const names = ['card', card.earlier && 'earlier', isEditing && 'editing', isActive && 'active'];
  const onClick = ({ target }: Event): void => {
    if (!isEditing && !isActive && !(target as Element).closest('button')) activate(card);
  };
  return html`<article
    class=${names.filter(Boolean).join(' ')}
    tabindex="-1"
    ?hidden=${isEditing && card.note?.isRewrite}
    @click=${onClick}
  >${inside(card)}</article>`;
}

/** A card is drawn again only when one of these changes. */
const inputsOf = ({ id, note, earlier }: Card): unknown[] => [
  note ?? earlier,
  earlier && isRaised(state.draft, earlier),
  earlier && isDismissed(state.draft, earlier),
  id === state.editing,
  id === state.active,
  isReadOnly(),
  split,
];

export const drawCards = (all: Card[]): unknown =>
  repeat(
    all,
    ({ id }) => id,
    (card) => guard(inputsOf(card), () => drawCard(card)),
  );
