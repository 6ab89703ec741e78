import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { changes } from '../support/corpus.mjs';
import { checkExactness } from '../support/exactness.mjs';
import { git, opened, pathsOf } from '../support/project.mjs';

test('each real plan folder opens as one review, whole and in reading order', async (t) => {
  const all = changes(t);
  assert.ok(all.length > 0);
  for (const { id, box, folder } of all) {
    const { review } = await opened(t, box, ['plan', folder]);
    const tracked = git(box, 'ls-files', '-z', folder).split('\0').filter(Boolean);
    assert.deepEqual([pathsOf(review).sort(), review.unshown], [tracked.sort(), undefined], id);
    for (const { path, text } of review.docs) {
      assert.equal(text, readFileSync(join(box.cwd, path), 'utf8'), path);
    }
    const names = pathsOf(review).map((path) => basename(path, '.md'));
    assert.match(names.join(' '), /^(proposal|spec) ((design|plan) )?tasks/, id);
  }
});

test('seeded selections across each real plan folder come back with their file, line and words', async (t) => {
  for (const [seed, change] of changes(t).entries()) await checkExactness(t, change, 30, seed);
});
