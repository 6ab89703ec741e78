// Runs folders of tests: node test/run.mjs [folder...]. With none named, it runs the usual ones under the coverage floor.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

const named = process.argv.slice(2);
const files = (named.length > 0 ? named : ['unit', 'browser']).flatMap((folder) =>
  readdirSync(`test/${folder}`).flatMap((name) =>
    name.endsWith('.test.mjs') ? `test/${folder}/${name}` : [],
  ),
);
const test = [
  '--import',
  './test/support/typescript.mjs',
  '--test',
  '--test-reporter=spec',
  ...files,
];
const coverage = named.length > 0 ? [] : ['node_modules/c8/bin/c8.js', process.execPath];
process.exit(spawnSync(process.execPath, [...coverage, ...test], { stdio: 'inherit' }).status ?? 1);
