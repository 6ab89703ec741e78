// Runs folders or files under test/: node test/run.mjs [name...]
// With none named, it runs the usual ones under the coverage floor.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

const isTest = (name) => name.endsWith('.test.mjs');

function testsAt(path) {
  if (isTest(path)) return [path];
  return readdirSync(path)
    .filter(isTest)
    .map((name) => `${path}/${name}`);
}

const named = process.argv.slice(2);
const chosen = named.length > 0 ? named : ['unit', 'browser'];
const files = chosen.flatMap((name) => testsAt(`test/${name}`));
const test = [
  '--import',
  './test/support/typescript.mjs',
  '--test',
  '--test-reporter=spec',
  ...files,
];
const coverage = named.length > 0 ? [] : ['node_modules/c8/bin/c8.js', process.execPath];
process.exit(spawnSync(process.execPath, [...coverage, ...test], { stdio: 'inherit' }).status ?? 1);
