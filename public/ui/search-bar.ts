// The page's own find. The browser's sees a far section only as source, and leaves no selection.
import { html, nothing, render } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { isComposing, tool } from './controls.ts';
import { reveal, viewerOf } from './documents.ts';
import { focusDocument } from './focus.ts';
import { overlay } from './parts.ts';
import { commentOnSelection } from './picking.ts';
import { MOST_MATCHES, searchFor, stepMatch } from './search.ts';
import { isReadOnly, onUpdate, type Search, state, update } from './store.ts';

const holder = document.createElement('div');
const box = (): HTMLInputElement | null => holder.querySelector('input');

let lastPhrase = '';

function openSearch(): void {
  if (!state.search) searchFor(lastPhrase);
  box()?.focus();
  box()?.select();
}

/** Leaves the match selected, as if by the pointer. */
function close(): void {
  const { phrase, current, isBusy } = state.search as Search;
  lastPhrase = phrase;
  update({ search: undefined });
  focusDocument();
  if (!current || isBusy) return;
  reveal(current);
  viewerOf(current.doc).select(current);
}

function commentOnMatch(): void {
  close();
  commentOnSelection();
}

const isFindKey = ({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean =>
  (ctrlKey || metaKey) && !altKey && !shiftKey && (key > '~' ? code === 'KeyF' : /^f$/i.test(key));

/** No key in the box reaches the page's own. So a second Ctrl+F opens the browser's find. */
function onBoxKey(event: KeyboardEvent): void {
  if (!event.altKey) event.stopPropagation();
  if (isComposing(event)) return;
  if (event.key === 'Escape') close();
  if (event.key === 'Enter') stepMatch(event.shiftKey ? -1 : 1);
}

function onKey(event: KeyboardEvent): void {
  if (state.dialog || state.isClosed || isComposing(event)) return;
  if (event.key === 'Escape' && state.search) {
    if (holder.contains(event.target as Node)) close();
    else update({ search: undefined });
  }
  if (!isFindKey(event)) return;
  event.preventDefault();
  openSearch();
}

function countOf({ phrase, matches, current, isBusy }: Search): string {
  if (!phrase.trim()) return '';
  if (isBusy) return '…';
  if (!current) return 'No match';
  const more = matches.length === MOST_MATCHES ? '+' : '';
  return `${matches.indexOf(current) + 1} of ${matches.length}${more}`;
}

function bar(search: Search): unknown {
  const canComment = search.current && !search.isBusy && !isReadOnly();
  return html`<div class="search" role="search">
    <input
      type="text"
      aria-label="Find"
      placeholder="Find"
      dir="auto"
      autocomplete="off"
      spellcheck="false"
      .value=${live(search.phrase)}
      @input=${({ target }: Event) => searchFor((target as HTMLInputElement).value)}
      @keydown=${onBoxKey}
    />
    <span class="count" aria-live="polite">${countOf(search)}</span>
    ${tool('up', 'Previous match', () => stepMatch(-1))}
    ${tool('down', 'Next match', () => stepMatch(1))}
    ${tool('comments', 'Comment on the match', () => canComment && commentOnMatch())}
    ${tool('close', 'Close find', close)}
  </div>`;
}

let searched: unknown[] = [];

function draw(): void {
  const { search, review, asSource, isClosed } = state;
  const isOutdated = searched[0] !== review || searched[1] !== asSource;
  searched = [review, asSource];
  document.documentElement.classList.toggle('searching', !!search);
  // The matches of one text or view are not those of another.
  if (search && isOutdated) update({ search: undefined });
  else render(search && !isClosed ? bar(search) : nothing, holder);
}

export function offerSearch(): void {
  overlay.before(holder);
  onUpdate(draw);
  draw();
  addEventListener('keydown', onKey);
}
