// Which stretches of a later round can be folded away.
import { inOrder, type Lines } from '../../lib/text/lines.ts';
import type { Span } from '../../lib/text/types.ts';

const FEWEST_LINES = 3;

/** The stretches from one heading to the next that none of `marks` touches. */
export function unmarkedStretches(lines: Lines, headings: Span[], marks: Span[]): Span[] {
  const { length } = lines.text;
  const starts = [...new Set([0, ...headings.map(({ start }) => start)])];
  const waiting = inOrder(marks).reverse();
  let reach = -1;
  return starts.flatMap((start, index) => {
    const end = starts[index + 1] ?? length;
    // Lines removed from the end of a stretch stand at the start of the next, which stays open.
    while (waiting.length > 0 && (end === length || waiting[waiting.length - 1].start < end)) {
      reach = Math.max(reach, (waiting.pop() as Span).end);
    }
    const isLong = lines.lineOf(end) - lines.lineOf(start) >= FEWEST_LINES;
    return reach < start && isLong ? { start, end } : [];
  });
}
