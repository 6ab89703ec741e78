// Clicks in the document: on links, flags, pictures, folds, copy buttons and commented text.
import type { Finding } from '../../lib/review/types.ts';
import { copy } from '../chrome/verdict.ts';
import { cards, startComment } from '../comments/actions.ts';
import { headingNamed } from '../markdown/headings.ts';
import { type Branch, type Node, textOf } from '../markdown/tree.ts';
import { say, state, update } from '../state.ts';
import { main, offsetAt } from './places.ts';
import { reveal, TOP } from './view.ts';

export function commentOnFinding({ start, end, message }: Finding): void {
  update({ dialog: undefined });
  reveal(start);
  startComment({ start, end }, { body: message });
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
    .flatMap(({ children }) =>
      children.filter(({ tag }) => tag === 'line').map((line) => textOf(review.text, line)),
    )
    .join('\n');
}

function follow({ dataset: { footnote }, hash }: HTMLAnchorElement): void {
  const { parsed, review } = state;
  const at = footnote
    ? parsed.footnoteAt(footnote)
    : headingNamed(review.text, parsed.headings, hash.slice(1))?.start;
  if (at === undefined) say('The document has no such heading.', { toast: true });
  else reveal(at, TOP);
}

/** A click on commented text brings up its card. Where comments overlap, each click brings up the next. */
function activateAtCaret(): void {
  const { focusNode, focusOffset, isCollapsed } = getSelection() as Selection;
  const at =
    focusNode && isCollapsed && main.contains(focusNode)
      ? offsetAt(focusNode, focusOffset)
      : undefined;
  if (at === undefined) return;
  const here = cards().filter(({ start, end }) => start <= at && at < end);
  const next = here[(here.findIndex(({ id }) => id === state.active) + 1) % here.length];
  update({ active: next?.id ?? state.editing, picked: undefined, drawer: next && 'comments' });
}

export function onClick(event: MouseEvent): void {
  // A drag or a double-click within a link selects its text.
  if ((event.target as Element).closest('a') && event.detail > 0 && !getSelection()?.isCollapsed) {
    event.preventDefault();
    return;
  }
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
      zoom: {
        url: picture.src,
        alt: picture.alt,
        width: Math.max(picture.naturalWidth, picture.width * 1.25),
      },
    });
}
