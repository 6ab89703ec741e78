// What this tab remembers across a reload, and for Back. The browser writes it to disk, so it
// holds numbers and our own labels, and no word of a document or a comment.
import { type Served, versionOf } from '../../lib/review/wire.ts';
import { state } from './store.ts';

export interface Memory {
  /** What was at the top of the screen. */
  top?: { doc: number; offset: number };
  asSource?: boolean;
  singleKeys?: boolean;
  /** The label of the text box that had the focus. */
  box?: string;
}

export function recall(review = state.review): Memory {
  const { run, version, memory } = history.state ?? {};
  if (run !== review.run) return {};
  return version === versionOf(review) ? memory : { ...memory, top: undefined };
}

export function remember(change: Memory): void {
  const { review } = state;
  const memory = { ...recall(), ...change };
  const entry = { ...history.state, run: review.run, version: versionOf(review), memory };
  if (JSON.stringify(entry) !== JSON.stringify(history.state)) history.replaceState(entry, '');
}

const SINGLE_KEYS = 'contextbridge:single-keys';

/** The choice lasts for this address, in all its tabs, or without storage for this tab. */
export function rememberSingleKeys(singleKeys: boolean): void {
  remember({ singleKeys });
  try {
    localStorage.setItem(SINGLE_KEYS, String(singleKeys));
  } catch {
    // Storage is off or full.
  }
}

export function recallSingleKeys(review: Served): boolean {
  try {
    const choice = localStorage.getItem(SINGLE_KEYS);
    if (choice) return choice === 'true';
  } catch {
    // Storage is off.
  }
  return recall(review).singleKeys ?? review.singleKeys;
}
