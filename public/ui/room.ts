// In a wide window, the column grows for a review that has wide code or tables. That is decided
// from the text, so that nothing moves when a far section is drawn.
import type { Served } from '../../lib/review/wire.ts';
import { hasWideLines } from '../model/width.ts';

/** The outline, the usual column and the margin fill a window of this width. */
const hasRoom = matchMedia('(width > 1448px)');
/** A review that is longer than this is not searched: something in it will be wide. */
const LONGEST_SEARCHED = 100_000;

const known = new WeakMap<Served, boolean>();

export function wantsRoom(review: Served): boolean {
  if (!hasRoom.matches) return false;
  const { docs } = review;
  const length = docs.reduce((sum, { text }) => sum + text.length, 0);
  if (!known.has(review)) known.set(review, length > LONGEST_SEARCHED || docs.some(hasWideLines));
  return !!known.get(review);
}

export function onRoomChange(listener: () => void): void {
  hasRoom.addEventListener('change', listener);
}
