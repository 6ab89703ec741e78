// Windows's npm layouts, laid out on this disk.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { windowsProgram } from '../../lib/system/program.ts';
import { scratch } from '../support/command.mjs';

const GLOBAL = 'a b/node_modules/@x/pi';
const declaring = (folder, bin, file = 'cli.js') => ({
  [`${folder}/package.json`]: JSON.stringify({ bin }),
  [`${folder}/${file}`]: '',
});
const UNKNOWN = /pi\.cmd is not in a known npm layout/;

for (const [name, files, expected] of [
  [
    'a global install',
    { 'a b/pi.cmd': '', ...declaring(GLOBAL, { pi: 'cli.js' }) },
    ['node', `${GLOBAL}/cli.js`],
  ],
  [
    "a project's install",
    { 'node_modules/.bin/pi.cmd': '', ...declaring('node_modules/@x/pi', './cli.js') },
    ['node', 'node_modules/@x/pi/cli.js'],
  ],
  [
    'a native entry point',
    { 'a b/pi.cmd': '', ...declaring(GLOBAL, { pi: 'pi.exe' }, 'pi.exe') },
    [`${GLOBAL}/pi.exe`],
  ],
  ['an .exe', { 'a b/pi.exe': '', 'a b/pi.cmd': '' }, ['a b/pi.exe']],
  [
    'a package in another PATH folder',
    { 'a b/pi.cmd': '', ...declaring('node_modules/@x/pi', 'cli.js') },
    UNKNOWN,
  ],
  ['another command', { 'a b/pi.cmd': '', ...declaring(GLOBAL, { other: 'cli.js' }) }, UNKNOWN],
  ['a missing entry point', { 'a b/pi.cmd': '', ...declaring(GLOBAL, 'gone.js') }, UNKNOWN],
  [
    'an entry point outside the package',
    { 'a b/pi.cmd': '', ...declaring(GLOBAL, '../x.js', '../x.js') },
    UNKNOWN,
  ],
  [
    'a batch file as entry point',
    { 'a b/pi.cmd': '', ...declaring(GLOBAL, 'x.cmd', 'x.cmd') },
    UNKNOWN,
  ],
  ['a relative PATH folder', { 'relative/pi.exe': '' }, /pi is not on PATH/],
]) {
  test(name, (t) => {
    const root = scratch(t);
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), text);
    }
    const path = `;${relative('.', join(root, 'relative'))};"${join(root, 'a b')}";${join(root, 'node_modules/.bin')}`;
    const find = () => windowsProgram('pi', '@x/pi', path);
    if (expected instanceof RegExp) return assert.throws(find, expected);
    assert.deepEqual(
      find(),
      expected.map((word) => (word === 'node' ? process.execPath : join(root, word))),
    );
  });
}

test('an absolute program is run as given', () => {
  assert.deepEqual(windowsProgram(process.execPath, undefined, ''), [process.execPath]);
});
