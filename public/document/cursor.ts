// Moving through the document by block, with the keys.
import { isNear, say, state, update } from '../state.ts';
import { linesLabel } from '../words.ts';
import { prepare, reveal, topOffset } from './view.ts';

type Stop = { first: number; last: number; element: HTMLElement };

/** The block that the keys last picked, and the one from which Shift extends. */
let head: Stop | undefined;
let anchor: Stop | undefined;

function stopsAt(offset: number): Stop[] {
  return [
    ...prepare(offset).querySelectorAll<HTMLElement>('[data-stop]:not(details:not([open]) *)'),
  ].map((element) => {
    const [first, last] = (element.dataset.stop as string).split(' ').map(Number);
    return { first, last, element };
  });
}

/** Where the reviewer is: at what is picked or active if that is near the screen, else at the top of the screen. */
export function here(): { offset: number; marked: boolean } {
  const mark = state.picked ?? state.notes.find(({ id }) => id === state.active);
  const marked = !!mark && isNear(mark);
  return { offset: marked ? mark.start : topOffset(), marked };
}

export function moveCursor(by: 1 | -1, extend: boolean): void {
  const { lines, parsed, picked } = state;
  const { offset, marked } = here();
  const going =
    marked &&
    head &&
    picked &&
    [picked.start, picked.end].some((at) => [head?.first, head?.last].includes(lines.lineOf(at)));
  const line = going && head ? head.first : lines.lineOf(offset) - (marked ? 0 : by);
  let next: Stop | undefined;
  for (
    let index = parsed.indexAt(lines.span(Math.max(1, line)).start ?? 0);
    !next && parsed.sections[index];
    index += by
  ) {
    const stops = stopsAt(parsed.sections[index].start);
    next =
      by === 1
        ? stops.find(({ first }) => first > line)
        : stops.findLast(({ first }) => first < line);
  }
  if (!next) return;
  if (!extend || !going || !anchor) anchor = next;
  head = next;
  const span = lines.span(
    Math.min(anchor.first, head.first),
    Math.min(lines.count, Math.max(anchor.last, head.last)),
  );
  getSelection()?.removeAllRanges();
  reveal(lines.span(head.first).start);
  update({ picked: span, active: undefined });
  // Focus has a screen reader read the block, and lets Tab go on from it.
  head.element.tabIndex = -1;
  head.element.focus({ preventScroll: true });
  if (extend) say(`${linesLabel(span)} picked.`);
}
