import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { run } from '../support/command.mjs';
import { blockAfter } from '../support/manual.mjs';

const PAGE = 'docs/cli.md';

test('the reference shows what --help prints, for every command and no other', async (t) => {
  const { stdout } = await run(t, ['--help']);
  assert.equal(blockAfter(PAGE, 'Commands'), stdout);
  const names = stdout.match(/(?<=^ {2})\w+/gm);
  assert.deepEqual(readFileSync(PAGE, 'utf8').match(/(?<=^### ).*/gm), names);
  for (const name of names)
    assert.equal(blockAfter(PAGE, name), (await run(t, [name, '--help'])).stdout);
});

test('the reference names every setting', () => {
  for (const [, ...names] of readFileSync('lib/settings.ts', 'utf8').matchAll(
    /setting\('(\w+)', '(\w*)'/g,
  )) {
    for (const name of names.filter(Boolean))
      assert.ok(readFileSync(PAGE, 'utf8').includes(`| \`${name}\` |`), name);
  }
});
