// The example in docs/adapters.md, as a third party would use it: outside the checkout, against the
// installed package.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { BIN } from '../support/command.mjs';
import { beginHandoff, count, headless, lastMessage } from './support/handing.mjs';
import { machine, put } from './support/machine.mjs';

const [, EXAMPLE] = /```js\n(.*?)```/s.exec(readFileSync('docs/adapters.md', 'utf8'));
const MODULE = resolve(BIN, '../../../memo.mjs');
put(MODULE, EXAMPLE);

const MEMO = `#!/usr/bin/env node
const fs = require('node:fs');
const say = (role, text) => fs.appendFileSync('memo.jsonl', JSON.stringify({ role, text }) + '\\n');
say('user', fs.readFileSync(process.argv.at(-1), 'utf8'));
say('assistant', 'Memo took note.');
`;

test('the example adapter is a target, a source, and works with last', async (t) => {
  const box = await machine(t, 'claude');
  put(join(box.bin, 'memo'), MEMO, 0o755);
  box.env.CONTEXT_BRIDGE_ADAPTERS = join(box.home, 'adapters.json');
  put(box.env.CONTEXT_BRIDGE_ADAPTERS, { apiVersion: 1, modules: [MODULE] });
  await headless(box, 'claude', 'Feed the okapi', 'Leaves are ordered.');

  await box.run('contextbridge', 'handoff', 'memo', '--yes');
  assert.match(
    readFileSync(join(box.cwd, 'memo.jsonl'), 'utf8'),
    /Feed the okapi.*Leaves are ordered/,
  );
  assert.equal(await lastMessage(box, 'memo'), 'Memo took note.');
  const claude = beginHandoff(box, 'claude', 'Claude is back.', '--yes');
  const request = await claude.answered();
  assert.deepEqual([count(request, 'okapi'), count(request, 'Memo took note.')], [1, 1]);
});

test('the shipped types accept the example, and refuse a wrong adapter', () => {
  const options = [
    '--ignoreConfig',
    '--noEmit',
    '--strict',
    '--allowJs',
    '--checkJs',
    '--module',
    'nodenext',
  ];
  const node = ['--typeRoots', 'node_modules/@types', '--types', 'node'];
  const check = (file) =>
    execFileSync('node_modules/.bin/tsc', [...options, ...node, file], { encoding: 'utf8' });
  assert.equal(check(MODULE), '');
  const wrong = MODULE.replace('memo.mjs', 'wrong.mjs');
  put(wrong, EXAMPLE.replace("displayName: 'Memo'", 'displayName: 7'));
  assert.throws(() => check(wrong), { stdout: /'number' is not assignable to type 'string'/ });
});
