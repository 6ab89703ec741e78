// Runs the real agents against the packed package:
//   node test/agents/run.mjs [file's name...] [--flag for node]
// Each file gets a network with only loopback, and a process tree that ends with it.
// Needs Linux, tmux and ip.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { npmInstall } from '../support/cache.mjs';
import { installAider } from './support/candidates.mjs';
import { installPrograms } from './support/programs.mjs';

const flags = process.argv.slice(2).filter((word) => word.startsWith('--'));
const named = process.argv.slice(2).filter((word) => !word.startsWith('--'));
const all = readdirSync('test/agents').filter((name) => name.endsWith('.test.mjs'));
const files = named.length > 0 ? named.map((name) => `${name}.test.mjs`) : all;

installPrograms();
installAider();

const prefix = mkdtempSync(join(tmpdir(), 'contextbridge with a space '));
process.on('exit', () => rmSync(prefix, { recursive: true, force: true }));
execFileSync('npm', ['pack', '--silent', '--pack-destination', prefix]);
npmInstall(prefix, join(prefix, readdirSync(prefix)[0]));
const env = { ...process.env, CONTEXTBRIDGE_BIN: join(prefix, 'node_modules/.bin/contextbridge') };

const asRoot = process.getuid() === 0 ? [] : ['--map-root-user'];
const isolated = [...asRoot, '--net', '--pid', '--fork', '--mount-proc', '--kill-child'];
const withLoopback = [
  'sh',
  '-c',
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && "$@"; exit $?',
  'sh',
];
const failed = files.filter((file) => {
  const test = [
    process.execPath,
    '--import',
    './test/support/typescript.mjs',
    '--test',
    '--test-reporter=spec',
    ...flags,
    join('test/agents', file),
  ];
  return (
    spawnSync('unshare', [...isolated, ...withLoopback, ...test], { env, stdio: 'inherit' })
      .status !== 0
  );
});
if (failed.length > 0) console.error(`Failed: ${failed.join(', ')}`);
process.exitCode = failed.length > 0 ? 1 : 0;
