// The readers of Pi and Aider on what the real programs wrote.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { test } from 'node:test';
import aider from '../../lib/agents/aider/index.ts';
import pi from '../../lib/agents/pi/index.ts';

const captured = (name) => resolve(process.env.CORPUS, 'agents/captures', name);
const readPi = (name) => [...pi.adapter.read({ path: captured(`pi/${name}.jsonl`) })];

for (const version of ['0.85.1', '1.11.0']) {
  test(`Pi ${version}: abandoned branches and summaries are left out, and failed turns are marked`, () => {
    for (const name of ['abandoned-branch', 'branches-summary-compaction']) {
      const text = readPi(`${version}-${name}`)
        .map((entry) => entry.text)
        .join('\n');
      assert.match(text, /Kept answer.*First answer/s);
      assert.doesNotMatch(text, /abandoned|explored a different/i);
    }
    assert.equal(readPi(`${version}-branches-summary-compaction`)[0].text, 'Resumed answer.');
    const half = readPi(`${version}-failed-turns`).find(({ text }) => text === 'Half an ans');
    assert.deepEqual([half.complete, half.failed], [false, true]);
  });
}

test('an Aider history that was not observed is one fragment, whole', () => {
  const path = captured('aider/aider.chat.history.md');
  const entries = [...aider.adapter.read({ id: 'history', path })];
  assert.deepEqual(entries, [{ id: '0', role: 'unknown', text: readFileSync(path, 'utf8') }]);
});
