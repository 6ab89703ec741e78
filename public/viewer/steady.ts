// Keeps the scroll steady while sections change their height.
import { boxOf, indexBelow, readingLine } from './screen.ts';
import type { Slots } from './slots.ts';

/** Runs a change to the sections, and scrolls so that what is being read stays where it is. */
export function steadily({ all, laidOut }: Slots, change: () => void): void {
  if (scrollY === 0) {
    change();
    return;
  }
  const line = readingLine();
  const slot = all[indexBelow(all, line)];
  const before = boxOf(slot);
  // A section that is only partly in sight, and not yet laid out, was reached from below.
  const isHeldByTop = before.top >= 0 || (laidOut.has(slot) && before.bottom > line);
  const side = isHeldByTop ? 'top' : 'bottom';
  change();
  const moved = boxOf(slot)[side] - before[side];
  if (Math.abs(moved) >= 1) scrollBy(0, moved);
}
