// What splits a rewrite into its smallest suggestions. That code loads after the first screen.
// Until then a rewrite counts as one Replace, which makes the same change.
import type { Splitter } from '../model/submission.ts';

export let split: Splitter = (rewrite) => [rewrite];

export function splitWith(splitter: Splitter): void {
  split = splitter;
}
