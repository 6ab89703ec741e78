// The editor that a card turns into.
import { html, nothing, type TemplateResult } from 'lit-html';
import { holdsSeveral } from '../../lib/review/places.ts';
import type { CommentKind, Remark } from '../../lib/review/types.ts';
import { changeNote, type Note } from '../model/draft.ts';
import { revert, save, sourceOf } from './commenting.ts';
import { button, choice, draftButton, isComposing, textBox } from './controls.ts';
import { linesLabel } from './documents.ts';
import { pathOf } from './file-frame.ts';
import { focusIn } from './parts.ts';
import { isReadOnly, state, write } from './store.ts';

export const KINDS: Record<CommentKind, { name: string; hint: string }> = {
  comment: { name: 'Note', hint: 'What should change here?' },
  question: { name: 'Question', hint: 'The agent will answer, not rewrite' },
  replace: { name: 'Replace', hint: 'Why? (optional)' },
  delete: { name: 'Delete', hint: 'Why? (optional)' },
};

const change = ({ id }: Note, fields: Partial<Remark>): void =>
  write(changeNote(state.draft, id, fields));

export function onEditorKey(event: KeyboardEvent): void {
  const isSaving = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
  if (isComposing(event) || !(isSaving || event.key === 'Escape')) return;
  event.preventDefault();
  event.stopPropagation();
  save();
}

function kinds(note: Note): TemplateResult {
  // Replace or Delete on removed words would hit the line that stands in for them.
  const offered = note.removed?.alone ? ['comment', 'question'] : Object.keys(KINDS);
  const choices = (offered as CommentKind[]).map((kind) =>
    choice('kind', KINDS[kind].name, note.kind === kind, (event) => {
      if (isReadOnly()) event.preventDefault();
      change(note, { kind });
      // After a click the reviewer types on. An arrow key clicks too, and stays among the choices.
      if (event.detail > 0) focusIn('margin', '.editor textarea');
    }),
  );
  return html`<div class="kinds" role="radiogroup" aria-label="Kind">${choices}</div>`;
}

/** A typed replacement stays in sight under a note or a question, since it is sent with them. */
function replacementBox(note: Note): unknown {
  const isKept = !!note.replacement && note.kind !== 'delete';
  if (note.kind !== 'replace' && !isKept) return nothing;
  const source = sourceOf(note);
  return textBox({
    label: 'Replacement',
    look: 'replacement',
    value: note.replacement ?? source,
    onInput: (value) => change(note, { replacement: value === source ? undefined : value }),
  });
}

/** An editor stays in sight when its text does not, so with several files it names its own. */
function where(note: Note): string {
  const name = holdsSeveral(state.review) && pathOf(note.doc).split('/').at(-1);
  return name ? `${name}, ${linesLabel(note).toLowerCase()}` : linesLabel(note);
}

/** Save comes first, so that Tab and Enter from the box keep what was typed. */
export function editorButtons(note: Note): TemplateResult {
  const saving = { look: 'primary', title: 'Ctrl+Enter or ⌘+Enter', isDisabled: isReadOnly() };
  return html`<div class="buttons">
    ${button('Save', save, saving)}
    ${draftButton(note.editing?.saved ? 'Revert' : 'Discard', () => revert(note))}
    <span class="where">${where(note)}</span>
  </div>`;
}

export function editor(note: Note, quote: unknown): TemplateResult {
  const words = textBox({
    label: 'Comment',
    look: 'words',
    value: note.body,
    placeholder: KINDS[note.kind].hint,
    onInput: (body) => change(note, { body }),
  });
  return html`<div class="editor" @keydown=${onEditorKey}>
    ${quote}${kinds(note)}${replacementBox(note)}${words}${editorButtons(note)}
  </div>`;
}
