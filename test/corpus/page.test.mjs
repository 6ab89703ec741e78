import { test } from 'node:test';
import { plans } from '../support/corpus.mjs';
import { checkExactness } from '../support/exactness.mjs';

for (const [index, { id, markdown }] of plans().entries()) {
  const saved = index % 3 === 0 ? markdown.replace(/\r?\n/g, '\r\n') : markdown;
  test(`${id}: shown whole, with no error, and random selections come back exactly`, (t) =>
    checkExactness(t, saved, 12, index));
}
