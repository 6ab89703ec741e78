// What the reviewer can do in a later round.

import type { Span } from '../../lib/review/types.ts';
import { bisect } from '../../lib/text/lines.ts';
import { cards } from '../comments/actions.ts';
import { here } from '../document/cursor.ts';
import { keepingPlace, reveal } from '../document/view.ts';
import { say, state, update } from '../state.ts';

export function toggleChanges(): void {
  if (!state.comparison) return;
  keepingPlace(() => update({ showChanges: !state.showChanges, folds: undefined }));
  say(state.showChanges ? 'Showing the changes.' : 'Showing the clean text.');
}

/** The stretches under a heading that hold no change and no comment. */
function unchanged(): Span[] {
  const marks = [...(state.comparison?.changes ?? []), ...cards()].sort(
    (a, b) => a.start - b.start,
  );
  const starts = [...new Set([0, ...state.parsed.headings.map(({ start }) => start)])];
  let reach = -1;
  let next = 0;
  return starts.flatMap((start, index) => {
    const end = starts[index + 1] ?? state.review.text.length;
    // Lines removed from the end of a stretch stand at the very start of the next, which then stays open.
    for (; marks[next]?.start < end || (marks[next] && end === state.review.text.length); next++)
      reach = Math.max(reach, marks[next].end);
    const long = state.lines.lineOf(end) - state.lines.lineOf(start) > 2;
    return reach < start && long ? { start, end } : [];
  });
}

export function toggleFolds(): void {
  if (!state.comparison) return;
  keepingPlace(() => update({ folds: state.folds ? undefined : unchanged(), showChanges: true }));
  say(state.folds ? 'Unchanged sections are folded.' : 'All sections are open.');
}

export function stepChange(by: 1 | -1): void {
  const changes = state.comparison?.changes ?? [];
  if (changes.length === 0) return;
  const current = changes.indexOf(state.picked as never);
  const { offset } = here();
  const ahead =
    bisect(changes.length, (index) => changes[index].start >= offset) - (by === 1 ? 0 : 1);
  const index = ((current === -1 ? ahead : current + by) + changes.length) % changes.length;
  update({ showChanges: true, picked: changes[index], active: undefined });
  reveal(changes[index].start);
  say(
    `Change ${index + 1} of ${changes.length}, line ${state.lines.lineOf(changes[index].start)}.`,
    { toast: true },
  );
}
