// What the pointer does in the document: selecting, the gutter, and clicks on links, flags and comments.
import type { Finding, Span } from '../../lib/review/types.ts';
import { copy } from '../chrome/verdict.ts';
import { cards, startComment } from '../comments/actions.ts';
import { headingNamed } from '../markdown/headings.ts';
import { type Branch, type Node, textOf } from '../markdown/tree.ts';
import { say, state, update } from '../state.ts';
import { main, offsetAt, selectedRemoval, selectedSpan } from './places.ts';
import { reveal, TOP, topOffset } from './view.ts';

let pressed = false;

/** Shows the Comment button by the end of the selection, once the pointer has let go. */
function offerComment(): void {
  const selection = getSelection();
  if (pressed || state.review.record || !selection?.focusNode || !(selectedSpan() ?? selectedRemoval())) {
    if (state.offer) update({ offer: undefined });
    return;
  }
  const end = new Range();
  end.setStart(selection.focusNode, selection.focusOffset);
  const column = main.getBoundingClientRect();
  const anchor = selection.anchorNode?.parentElement;
  const box =
    end.getClientRects()[0] ?? (anchor && main.contains(anchor) ? [...anchor.getClientRects()].at(-1) : undefined);
  const x = Math.max(column.left + 100, Math.min(column.right - 60, box?.right ?? column.right));
  const below = selection.direction === 'backward' ? (box?.top ?? 0) - 38 : (box?.bottom ?? 0) + 6;
  update({
    offer: { x: x + scrollX, y: Math.max(TOP, Math.min(innerHeight - 48, below)) + scrollY },
    picked: undefined,
  });
}

let gutterAnchor: number | undefined;

function dragGutter(event: PointerEvent, number: HTMLElement): void {
  const own = Number(number.dataset.line);
  const extending = event.shiftKey && gutterAnchor !== undefined;
  const anchor = extending ? (gutterAnchor as number) : own;
  gutterAnchor = anchor;
  const span = (line: number): Span => state.lines.span(Math.min(anchor, line), Math.max(anchor, line));
  const drag = new AbortController();
  const { signal } = drag;
  event.preventDefault();
  update({ picked: span(Number(number.dataset.last ?? own)) });
  addEventListener(
    'pointermove',
    ({ clientY }) => {
      if (Math.abs(clientY - event.clientY) < 4) return;
      if (clientY < TOP || clientY > innerHeight - 24) scrollBy(0, clientY < TOP ? -24 : 24);
      update({ picked: span(state.lines.lineOf(topOffset(clientY))) });
    },
    { signal },
  );
  addEventListener(
    'pointerup',
    () => {
      drag.abort();
      startComment(state.picked);
    },
    { signal },
  );
  addEventListener(
    'pointercancel',
    () => {
      drag.abort();
      update({ picked: undefined });
    },
    { signal },
  );
}

export function commentOnFinding({ start, end, message }: Finding): void {
  update({ dialog: undefined });
  reveal(start);
  startComment({ start, end }, { kind: 'comment', body: message });
}

/** The text of the code block that starts at an offset, through all the sections that it was cut into. */
function codeAt(offset: number): string {
  const { parsed, review } = state;
  const find = (nodes: Node[]): Branch | undefined => {
    const node = nodes.findLast(({ start }) => start <= offset) as Branch | undefined;
    return node?.tag === 'block' ? node : find(node?.children ?? []);
  };
  let index = parsed.indexAt(offset);
  const blocks = [find(parsed.tree(parsed.sections[index])) as Branch];
  while (
    parsed.sections[++index]?.inside === 'block' &&
    blocks[blocks.length - 1].end >= parsed.sections[index].start - 1
  ) {
    blocks.push(parsed.tree(parsed.sections[index])[0]);
  }
  return blocks
    .flatMap(({ children }) => children.filter(({ tag }) => tag === 'line').map((line) => textOf(review.text, line)))
    .join('\n');
}

function follow({ dataset: { footnote }, hash }: HTMLAnchorElement): void {
  const { parsed, review } = state;
  const at = footnote ? parsed.footnoteAt(footnote) : headingNamed(review.text, parsed.headings, hash.slice(1))?.start;
  if (at === undefined) say('The document has no such heading.', { toast: true });
  else reveal(at, TOP);
}

/** A click on commented text brings up its card. Where comments overlap, each click brings up the next. */
function activateAtCaret(): void {
  const { focusNode, focusOffset, isCollapsed } = getSelection() as Selection;
  const at = focusNode && isCollapsed && main.contains(focusNode) ? offsetAt(focusNode, focusOffset) : undefined;
  if (at === undefined) return;
  const here = cards().filter(({ start, end }) => start <= at && at < end);
  const next = here[(here.findIndex(({ id }) => id === state.active) + 1) % here.length];
  update({ active: next?.id ?? state.editing, picked: undefined, drawer: next && 'comments' });
}

function onClick(event: MouseEvent): void {
  const target = (event.target as Element).closest<HTMLElement>('.n, button, a[href^="#"], img');
  if (!target) {
    activateAtCaret();
    return;
  }
  event.preventDefault();
  const { finding, copy: code, fold } = target.dataset;
  const picture = target instanceof HTMLImageElement ? target : target.querySelector('img');
  if (target instanceof HTMLAnchorElement) follow(target);
  else if (finding) commentOnFinding(state.findings[Number(finding)]);
  else if (code) copy(codeAt(Number(code)), 'Code');
  else if (fold) update({ folds: state.folds?.filter(({ start }) => start !== Number(fold)) });
  else if (picture)
    update({
      dialog: 'zoom',
      zoom: { url: picture.src, alt: picture.alt, width: Math.max(picture.naturalWidth, picture.width * 1.25) },
    });
}

export function listenToPointer(): void {
  main.addEventListener('click', onClick);
  main.addEventListener('pointerdown', (event) => {
    const number = (event.target as Element).closest<HTMLElement>('.n');
    if (number && event.button === 0 && !state.review.record) dragGutter(event, number);
    else pressed = event.pointerType === 'mouse' && event.button === 0;
  });
  for (const name of ['pointerup', 'pointercancel']) {
    addEventListener(name, () => {
      if (!pressed) return;
      pressed = false;
      offerComment();
    });
  }
  document.addEventListener('selectionchange', offerComment);
}
