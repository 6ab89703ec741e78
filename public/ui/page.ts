// The one render: the whole page from the state. What needs the layout waits for the next frame.
import { html, nothing, render, type TemplateResult } from 'lit-html';
import { holdsSeveral } from '../../lib/review/places.ts';
import { EMPTY_DRAFT } from '../model/draft.ts';
import { pause } from '../viewer/schedule.ts';
import { bar } from './bar.ts';
import { placeCards } from './card-layout.ts';
import { drawEditor, editorHolder } from './cards.ts';
import { icon } from './controls.ts';
import { main, markedViewer, onViewerEvents, refreshDocuments, viewers } from './documents.ts';
import { keepFocus, watchFocus } from './focus.ts';
import { margin } from './margin.ts';
import { cards } from './marks.ts';
import { followScroll } from './navigation.ts';
import { banner, lastPage } from './notices.ts';
import { blockTools, dock, overlay, part, sidebar } from './parts.ts';
import { commentOnSelection } from './picking.ts';
import { onRoomChange, wantsRoom } from './room.ts';
import { onUpdate, state } from './store.ts';
import { roundSummary, unshownFiles } from './summary.ts';
import { recall } from './tab.ts';
import { hasOnlyTyped } from './typing.ts';

function offer(): unknown {
  if (!state.offer) return nothing;
  const keepSelection = (event: Event): void => event.preventDefault();
  return html`<button
    id="offer"
    class="offer primary"
    @mousedown=${keepSelection}
    @click=${commentOnSelection}
  >${icon('comments')}Comment</button>`;
}

let isPainted = false;

/** The first paint does without an empty margin and the bar's tools, which move nothing. */
const isSpare = (): boolean =>
  !isPainted && state.draft === EMPTY_DRAFT && cards().length === 0 && !recall().box;

function reviewPage(isTyped: boolean): TemplateResult {
  const all = cards();
  return html`${bar(all, isSpare())}${banner()}
    <div class=${wantsRoom(state.review) ? 'layout roomy' : 'layout'}>
      ${sidebar}
      <div class="column">${roundSummary()}${unshownFiles()}${main}${dock}</div>
      ${blockTools}
      ${isSpare() ? nothing : margin(all, isTyped)}
    </div>
    ${offer()}`;
}

function page(isTyped: boolean): TemplateResult {
  const { status, isClosed } = state;
  return html`${isClosed ? lastPage() : reviewPage(isTyped)}${overlay}
    <div class=${status?.isToast ? 'toast' : 'unheard'}>
      <span role="status">${status?.text}</span>
    </div>`;
}

let isMeasuring = false;

/** Many updates cost one measurement. */
function measure(): void {
  if (isMeasuring) return;
  isMeasuring = true;
  requestAnimationFrame(() => {
    try {
      if (!main.isConnected) return;
      refreshDocuments();
      const holder = part('cards');
      if (!holder) return;
      followScroll();
      placeCards(holder, cards());
      // Moving the focus would hold up the frame.
      pause().then(keepFocus);
    } finally {
      isMeasuring = false;
    }
  });
}

let shared: unknown[] = [];

/** Far documents get their comments as they come near, and the marks of the whole page at once. */
function markAll(): void {
  const now = [state.asSource, state.findings, state.rounds, state.showChanges, state.folds];
  if (now.every((input, index) => input === shared[index])) return;
  shared = now;
  for (const doc of viewers().keys()) markedViewer(doc);
}

function drawPage(): void {
  document.documentElement.classList.toggle('several', holdsSeveral(state.review));
  const isTyped = hasOnlyTyped();
  drawEditor();
  render(page(isTyped), document.body);
  if (isTyped) return;
  const button = part('offer');
  if (button) button.style.cssText = `--x: ${state.offer?.x}px; --y: ${state.offer?.y}px`;
  markAll();
  measure();
}

export function drawRestOfPage(): void {
  isPainted = true;
  drawPage();
}

export function drawPageOnUpdate(): void {
  onUpdate(drawPage);
  onViewerEvents((_, { type }) => type === 'drawn' && measure());
  onRoomChange(drawPage);
  watchFocus(measure);
  addEventListener('scroll', measure);
  addEventListener('resize', measure);
  const sizes = new ResizeObserver(measure);
  sizes.observe(main);
  sizes.observe(editorHolder);
}
