// The cards in the margin, and the editor that a card turns into.
import { html, nothing, type TemplateResult } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { live } from 'lit-html/directives/live.js';
import { repeat } from 'lit-html/directives/repeat.js';
import type { CommentKind, Remark } from '../../lib/review/types.ts';
import { shortened } from '../../lib/text/lines.ts';
import { focusIn } from '../elements.ts';
import type { Carried } from '../rounds/compare.ts';
import { isRaised, raiseAgain } from '../rounds/raise.ts';
import { type Note, state } from '../state.ts';
import { linesLabel } from '../words.ts';
import {
  activate,
  type Card,
  change,
  closeEditor,
  edit,
  remove,
  revert,
  setKind,
} from './actions.ts';

const KINDS: Record<CommentKind, { name: string; hint: string }> = {
  comment: { name: 'Note', hint: 'What should change here?' },
  question: { name: 'Question', hint: 'The agent will answer, not rewrite' },
  replace: { name: 'Replace', hint: 'Why? (optional)' },
  delete: { name: 'Delete', hint: 'Why? (optional)' },
};

export const typed = (event: Event): string => (event.target as HTMLTextAreaElement).value;

/** The Enter that confirms an IME candidate is not the reviewer's Enter. */
export const composing = (event: KeyboardEvent): boolean =>
  event.isComposing || event.keyCode === 229;

const quoteOfOld = (words: string): TemplateResult =>
  html`<div class="quote was" dir="auto">${shortened(words, 200)}</div>`;

const quote = ({ start, end, removed }: Note): TemplateResult =>
  removed?.alone
    ? quoteOfOld(`Removed: ${removed.words}`)
    : html`<div class="quote" dir="auto">${shortened(state.review.text.slice(start, Math.min(end, start + 201)), 200)}</div>`;

function remark({ kind, body, replacement }: Remark): TemplateResult {
  return html`${kind === 'replace' ? html`<div class="replacement" dir="auto">${replacement}</div>` : nothing}${body ? html`<div class="body" dir="auto">${body}</div>` : nothing}`;
}

const kindLabel = ({ kind }: Remark): unknown =>
  kind === 'comment' ? nothing : html`<span class="kind ${kind}">${KINDS[kind].name}</span>`;

function editor(note: Note): TemplateResult {
  const onKey = (event: KeyboardEvent): void => {
    if (
      composing(event) ||
      !(event.key === 'Escape' || (event.key === 'Enter' && (event.ctrlKey || event.metaKey)))
    )
      return;
    event.preventDefault();
    event.stopPropagation();
    closeEditor();
  };
  // After a click the reviewer types on. The arrow keys click too, and must leave focus among the choices.
  const choose = ({ detail }: MouseEvent, kind: CommentKind): void => {
    setKind(note, kind);
    if (detail > 0) focusIn('margin', '.editor textarea');
  };
  const unedited = state.unedited?.id === note.id ? state.unedited : undefined;
  // Replace or Delete on removed words would hit the line that stands in for them.
  const kinds = (
    note.removed?.alone ? ['comment', 'question'] : Object.keys(KINDS)
  ) as CommentKind[];
  const choice = (kind: CommentKind): TemplateResult =>
    html`<label><input type="radio" name="kind" .checked=${live(note.kind === kind)} @click=${(event: MouseEvent) => choose(event, kind)} />${KINDS[kind].name}</label>`;
  const replacement = html`<textarea class="replacement" aria-label="Replacement" dir="auto" rows="2" spellcheck="false"
    .value=${live(note.replacement ?? '')} @input=${(event: Event) => change(note.id, { replacement: typed(event) })}></textarea>`;
  return html`<div class="editor" @keydown=${onKey}>
    ${quote(note)}
    <div class="kinds" role="radiogroup" aria-label="Kind">${kinds.map(choice)}</div>
    ${note.kind === 'replace' ? replacement : nothing}
    <textarea aria-label="Comment" dir="auto" rows="3" spellcheck="false" placeholder=${KINDS[note.kind].hint}
      .value=${live(note.body)} @input=${(event: Event) => change(note.id, { body: typed(event) })}></textarea>
    <div class="row">
      <span class="where">${linesLabel(note)}</span>
      <button class="quiet" @click=${() => (unedited ? revert(unedited) : remove(note))}>${unedited ? 'Revert' : 'Discard'}</button>
      <button class="primary" title="Ctrl+Enter or ⌘+Enter" @click=${closeEditor}>Save</button>
    </div>
  </div>`;
}

function saved(note: Note): TemplateResult {
  const actions = html`<button class="quiet" @click=${() => edit(note.id)}>Edit</button><button class="quiet" @click=${() => remove(note)}>Delete</button>`;
  return html`<div class="row"><span class="where">${linesLabel(note)}${kindLabel(note)}</span>${state.review.record ? nothing : actions}</div>${quote(note)}${remark(note)}`;
}

export function earlierCard(earlier: Carried): TemplateResult {
  const again = html`<button class="quiet" ?disabled=${isRaised(earlier)} @click=${() => raiseAgain(earlier)}>${isRaised(earlier) ? 'Raised' : 'Raise again'}</button>`;
  return html`<div class="row">
      <span class="where">Round ${state.review.previous?.number}<span class="kind ${earlier.status}">${earlier.status}</span>${kindLabel(earlier)}</span>
      ${state.review.record ? nothing : again}
    </div>
    ${earlier.quote ? quoteOfOld(earlier.quote) : nothing}${remark(earlier)}`;
}

function card(each: Card): TemplateResult {
  const { id, note, earlier } = each;
  const editing = id === state.editing;
  const onClick = ({ target }: Event): void => {
    if (!editing && id !== state.active && !(target as Element).closest('button')) activate(each);
  };
  const names = [
    'card',
    earlier && 'earlier',
    editing && 'editing',
    id === state.active && 'active',
  ]
    .filter(Boolean)
    .join(' ');
  return html`<article class=${names} tabindex="-1" @click=${onClick}>${earlier ? earlierCard(earlier) : editing ? editor(note) : saved(note)}</article>`;
}

export const drawCards = (all: Card[]): unknown =>
  repeat(
    all,
    ({ id }) => id,
    (each) =>
      guard(
        [
          each.note,
          each.earlier,
          each.earlier && isRaised(each.earlier),
          each.id === state.editing,
          each.id === state.active,
        ],
        () => card(each),
      ),
  );
