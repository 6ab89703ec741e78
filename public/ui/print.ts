// Puts all of the review on paper, whatever has been scrolled to or folded.
import type { Served } from '../../lib/review/wire.ts';
import { main, markedViewer, viewers } from './documents.ts';
import { toast } from './status.ts';
import { onUpdate, state } from './store.ts';

let loading: { review: Served; done: Promise<void>; isDone?: boolean } | undefined;
let isWaiting = false;
let unfolded: HTMLDetailsElement[] = [];

async function loadDocuments(): Promise<void> {
  for (const viewer of viewers()) await viewer.loadAll();
}

function loadOnceFilled(): void {
  if (!state.isFilled || loading?.review === state.review) return;
  const mine: typeof loading = { review: state.review, done: loadDocuments() };
  mine.done.then(() => {
    mine.isDone = true;
  });
  loading = mine;
}

/** The browser's menu cannot be made to wait. Its paper has the source of what is not yet drawn. */
async function printOnceLoaded(event: KeyboardEvent): Promise<void> {
  const isPrint = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === 'p';
  if (!isPrint || !loading || loading.isDone) return;
  event.preventDefault();
  if (isWaiting) return;
  isWaiting = true;
  toast('Drawing the diagrams for printing…');
  await loading.done;
  isWaiting = false;
  print();
}

function showAll(): void {
  if (state.isClosed) return;
  for (const doc of state.review.docs.keys()) markedViewer(doc).beginPrinting();
  unfolded = [...main.querySelectorAll<HTMLDetailsElement>('details:not([open])')];
  for (const details of unfolded) details.open = true;
}

function restore(): void {
  for (const details of unfolded.splice(0)) details.open = false;
  for (const viewer of viewers()) viewer.endPrinting();
}

export function prepareForPrint(): void {
  onUpdate(loadOnceFilled);
  loadOnceFilled();
  addEventListener('keydown', printOnceLoaded);
  addEventListener('beforeprint', showAll);
  addEventListener('afterprint', restore);
}
