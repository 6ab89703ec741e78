// Turns a selection, or what the keys have picked, into a comment.
import type { Place } from '../../lib/review/types.ts';
import type { Change } from '../../lib/text/compare.ts';
import { shortened } from '../../lib/text/lines.ts';
import { readingLine } from '../viewer/screen.ts';
import type { Selected } from '../viewer/types.ts';
import { startComment } from './commenting.ts';
import { main, viewerOf, viewers } from './documents.ts';
import { markedPlace } from './focus.ts';
import { toast } from './status.ts';
import { isReadOnly, state, update } from './store.ts';

const LONGEST_QUOTE = 1000;

interface Picked extends Selected {
  doc: number;
}

/** What is selected, in the first two documents that have a part in it. */
export function selected(): Picked[] {
  const found: Picked[] = [];
  if (getSelection()?.type !== 'Range') return found;
  for (const [doc, viewer] of viewers().entries()) {
    const selection = viewer.selection();
    if (selection && found.push({ doc, ...selection }) === 2) break;
  }
  return found;
}

/** What the keys have picked. That may be a change, with the words that it removed. */
function pickedByKeys(): Picked | undefined {
  const place = state.picked && markedPlace();
  if (!place) return undefined;
  const { doc, start, end, removals = [] } = place as Place & Partial<Change>;
  const words = removals.map(({ text }) => text.trim());
  const removal = words[0] ? { words, line: viewerOf(doc).lines.lineOf(start) } : undefined;
  return { doc, span: { start, end }, removal };
}

/** Removed text has no place in this round, so a comment on it goes on the line where it stood. */
export function commentOnSelection(): void {
  const [selection, another] = selected();
  const picked = selection ?? pickedByKeys();
  if (another) toast('A comment is about one file. Select text within one.');
  else if (!picked) startComment(undefined);
  else {
    const { doc, span, removal } = picked;
    const alone = !span || span.start === span.end;
    const words = removal && shortened(removal.words.join(' … '), LONGEST_QUOTE);
    const where = removal && alone ? viewerOf(doc).lines.span(removal.line) : span;
    const isRendered = !!selection && !state.asSource;
    const removed = words ? { words, alone } : undefined;
    startComment(where && { doc, ...where }, { removed, isRendered });
  }
}

/** Beside the end of the selection, and never out of sight. */
function offerPosition(selection: Selection, focusNode: Node): { x: number; y: number } {
  const end = new Range();
  end.setStart(focusNode, selection.focusOffset);
  const column = main.getBoundingClientRect();
  const anchor = selection.anchorNode?.parentElement;
  const ofAnchor =
    anchor && main.contains(anchor) ? [...anchor.getClientRects()].at(-1) : undefined;
  const { top = 0, bottom = 0, right = column.right } = end.getClientRects()[0] ?? ofAnchor ?? {};
  const x = Math.max(column.left + 100, Math.min(column.right - 60, right));
  const beside = selection.direction === 'backward' ? top - 38 : bottom + 6;
  const y = Math.max(readingLine(), Math.min(innerHeight - 48, beside));
  return { x: x + scrollX, y: y + scrollY };
}

/** Shows the Comment button once the pointer has let go of a selection. */
export function listenToSelection(): void {
  let isDragging = false;

  function offerComment(): void {
    const selection = getSelection();
    if (!isDragging && !isReadOnly() && selection?.focusNode && selected().length > 0) {
      update({ offer: offerPosition(selection, selection.focusNode), picked: undefined });
    } else if (state.offer) update({ offer: undefined });
  }

  function letGo(): void {
    if (!isDragging) return;
    isDragging = false;
    offerComment();
  }

  main.addEventListener('pointerdown', ({ pointerType, button, defaultPrevented }) => {
    isDragging = pointerType === 'mouse' && button === 0 && !defaultPrevented;
  });
  addEventListener('pointerup', letGo);
  addEventListener('pointercancel', letGo);
  document.addEventListener('selectionchange', offerComment);
}
