import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FUZZ, seeded } from '../support/fuzz.mjs';
import {
  assertNoticed,
  followReplaced,
  labelValues,
  mutationsOf,
  OWN_PLAN,
  phrasesOf,
} from '../support/mutations.mjs';

test('every edit but re-wrapping and padding is marked, and those two are not', () => {
  const mutations = mutationsOf(OWN_PLAN, FUZZ.numRuns * 2, seeded(FUZZ.seed));
  for (const mutation of mutations) {
    const changes = assertNoticed(OWN_PLAN, mutation);
    // A line break in a task's box, or right after it, is marked to be safe.
    const isAtBox = /- \[([ x]\])?$/.test(OWN_PLAN.slice(0, mutation.at));
    if (mutation.isHarmless && !isAtBox) assert.deepEqual(changes, []);
  }
  assert.equal(new Set(mutations.map(({ kind }) => kind)).size, 5);
  assert.equal(new Set(mutations.map(({ place }) => place)).size, 4);
  assert.ok(mutations.some(({ isHarmless }) => isHarmless));
});

test('a comment on a replaced value or phrase stays on its line', () => {
  const random = seeded(FUZZ.seed);
  const tally = { placed: 0, wrong: 0, unplaced: 0 };
  const values = labelValues(OWN_PLAN);
  followReplaced(OWN_PLAN, values, random, tally);
  for (const span of [...values, ...phrasesOf(OWN_PLAN, FUZZ.numRuns, random)]) {
    followReplaced(OWN_PLAN, [span], random, tally);
  }
  assert.equal(tally.wrong, 0);
  assert.ok(tally.unplaced <= tally.placed / 100, JSON.stringify(tally));
});
