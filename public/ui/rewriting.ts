// The editor for the source of a block or a section, with the result drawn beneath it.
import { html, nothing, render, type TemplateResult } from 'lit-html';
import { keyed } from 'lit-html/directives/keyed.js';
import type { Comment, Place } from '../../lib/review/types.ts';
import { type Note, putNote } from '../model/draft.ts';
import { rewriteOf, suggestionsOn, typeRewrite } from '../model/rewrite.ts';
import { linesAfter, suggestionsFor } from '../model/suggestions.ts';
import { createViewer, type Viewer } from '../viewer/viewer.ts';
import { edit, editedNote, newId, withEditorLeft } from './commenting.ts';
import { textBox } from './controls.ts';
import { main, viewerOf } from './documents.ts';
import { editorButtons, onEditorKey } from './editor.ts';
import { dock } from './parts.ts';
import { splitWith } from './splitting.ts';
import { toast } from './status.ts';
import { isReadOnly, onUpdate, state, update, write } from './store.ts';
import { typeset } from './typeset.ts';
import { submission } from './verdict.ts';

/** In characters. Each key seals and stores the whole passage. */
const LONGEST_PASSAGE = 64_000;
/** The result waits for a pause in the typing. */
const PAUSE = 120;

const textOf = ({ doc }: Place): string => state.review.docs[doc].text;

const sourceOf = (place: Place): string => textOf(place).slice(place.start, place.end);

export function startRewrite(place: Place): void {
  if (isReadOnly()) return;
  const draft = withEditorLeft();
  const note = rewriteOf(draft, viewerOf(place.doc).lines, place, newId());
  if (note.end - note.start > LONGEST_PASSAGE) {
    toast(`Edit takes up to ${LONGEST_PASSAGE.toLocaleString('en')} characters. Pick fewer lines.`);
    return;
  }
  getSelection()?.removeAllRanges();
  write(putNote(draft, note), { editing: undefined });
  edit(note);
}

/** What the editor holds: the passage with all its suggestions made. */
function editedText(note: Note): string {
  const notes = suggestionsOn(state.draft, note);
  if (notes.every(({ id }) => id === note.id)) return note.replacement ?? sourceOf(note);
  const { comments } = submission('approved', { ...state.draft, notes });
  return linesAfter(textOf(note), note, comments);
}

const box = (): HTMLTextAreaElement | null => dock.querySelector('textarea');

function type(note: Note, text: string, caret: number): void {
  write(typeRewrite(state.draft, note.id, text === sourceOf(note) ? undefined : text, caret));
}

/** After a reload, what was typed while the page loaded goes where the caret was. */
export function resumeRewrite(typed: string): void {
  const note = editedNote();
  if (!note?.isRewrite) return;
  const text = editedText(note);
  const at = note.editing?.caret ?? text.length;
  const caret = at + typed.length;
  if (typed) type(note, text.slice(0, at) + typed + text.slice(at), caret);
  box()?.setSelectionRange(caret, caret);
}

const result = document.createElement('div');
let shown: { id: string; text: string } | undefined;
let viewer: Viewer | undefined;
let waiting: number | undefined;

/** A nested item's indent would make code of it. */
function outdented(text: string): string {
  const indent = /^ +(?=[-+*] |\d+[.)] )/.exec(text)?.[0];
  return indent ? text.replace(new RegExp(`^ {1,${indent.length}}`, 'gm'), '') : text;
}

function drawResult(note: Note, text: string): void {
  const { lang } = state.review.docs[note.doc];
  const scroller = result.parentElement as HTMLElement;
  const { scrollTop } = scroller;
  viewer?.destroy();
  viewer = createViewer({ text: lang ? text : outdented(text), lang }, result, {
    effort: 'layout',
    typeset,
  });
  viewer.begin(Number.POSITIVE_INFINITY);
  viewer.refresh();
  scroller.scrollTop = scrollTop;
}

function followWithResult(note: Note | undefined, text: string): void {
  if (shown?.id === note?.id && shown?.text === text) return;
  const isSameNote = shown?.id === note?.id;
  shown = note && { id: note.id, text };
  clearTimeout(waiting);
  if (!note) {
    viewer?.destroy();
    viewer = undefined;
  } else if (isSameNote) waiting = setTimeout(drawResult, PAUSE, note, text);
  else drawResult(note, text);
}

function rewriteEditor(note: Note, text: string): TemplateResult {
  const source = textBox({
    label: 'Source',
    look: 'source',
    value: text,
    onInput: (value) => type(note, value, box()?.selectionEnd ?? value.length),
  });
  return html`<section class="editor rewrite" aria-label="Edit" @keydown=${onEditorKey}>
    ${source}${editorButtons(note)}
    <div class="result" role="group" aria-label="Result" tabindex="0">${result}</div>
  </section>`;
}

function drawDock(): void {
  const edited = editedNote();
  const note = edited?.isRewrite && !state.isClosed ? edited : undefined;
  const text = note ? editedText(note) : '';
  render(note ? keyed(note.id, rewriteEditor(note, text)) : nothing, dock);
  followWithResult(note, text);
}

const splits = new WeakMap<Note, Comment[]>();

function smallestSuggestions(note: Note): Comment[] {
  const comments = splits.get(note) ?? suggestionsFor(textOf(note), note, note.replacement ?? '');
  splits.set(note, comments);
  return comments;
}

export function offerRewriting(): void {
  splitWith(smallestSuggestions);
  onUpdate(drawDock);
  new ResizeObserver(() => dock.style.setProperty('--width', `${main.offsetWidth}px`)).observe(
    main,
  );
  update({});
}
