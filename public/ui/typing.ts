// Tells a typed letter from any other update. A letter moves no card and no mark, so that it costs
// the same however many comments there are.
import type { Card } from '../model/cards.ts';
import { cards } from './marks.ts';
import { type State, state } from './store.ts';

let last: { state: State; cards: Card[] } | undefined;

function differOnlyIn<T extends object>(a: T, b: T, ...free: (keyof T)[]): boolean {
  const keys = Object.keys({ ...a, ...b }) as (keyof T)[];
  return keys.every((key) => free.includes(key) || a[key] === b[key]);
}

/** Whether only the words in a text box have changed since this was last asked. */
export function hasOnlyTyped(): boolean {
  const before = last;
  last = { state: { ...state }, cards: cards() };
  if (!before || before.cards !== last.cards || before.state.draft === state.draft) return false;
  // An earlier comment's card says whether it is in the general feedback.
  const free = state.rounds?.earlier.length ? 'notes' : 'general';
  return (
    differOnlyIn(before.state, state, 'draft') &&
    differOnlyIn(before.state.draft, state.draft, 'notes', free)
  );
}
