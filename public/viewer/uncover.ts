// Brings text out from behind a fold, or from beyond the edge of a box that scrolls.
import { rangeOf } from './places.ts';
import type { View } from './types.ts';

/** How far from the edge of its box text must be to count as in sight. */
const CLEARANCE = 60;

export function uncover(view: View, offset: number): void {
  const range = rangeOf(view, { start: offset, end: offset + 1 });
  const run = range?.startContainer.parentElement;
  const details = run?.closest('details');
  if (details) details.open = true;
  const box = run?.closest('.scrolls');
  if (!range || !box) return;
  const { left, width } = box.getBoundingClientRect();
  const x = range.getBoundingClientRect().left - left;
  if (x < CLEARANCE || x > width - CLEARANCE) box.scrollBy(x - width / 2, 0);
}
