// Small pieces of wording that several parts of the page use.

import type { Span } from '../lib/review/types.ts';
import { linesAround } from '../lib/text/lines.ts';
import { state } from './state.ts';

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

export function linesLabel(span: Span): string {
  const { first, last } = linesAround(state.lines, span);
  return first === last ? `Line ${first}` : `Lines ${first}–${last}`;
}
