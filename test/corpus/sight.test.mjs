import { test } from 'node:test';
import { inputs, plans } from '../support/corpus.mjs';
import { checkSight } from '../support/sight.mjs';

for (const { id, markdown } of [...inputs(), ...plans()]) {
  test(`${id}: each word can be seen, on screen and on paper`, (t) => checkSight(t, markdown));
}
