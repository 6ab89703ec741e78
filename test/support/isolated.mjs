// Linux only: network and mount namespaces of a test's own.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';

/** Runs a file of test/package/isolated where loopback is the only network. */
export function runIsolated(file, env = {}) {
  const inside = [
    'sh',
    '-ec',
    'ip link set lo up; exec "$@"',
    'sh',
    process.execPath,
    `test/package/isolated/${file}`,
  ];
  const { status, stdout, stderr } = spawnSync(
    'unshare',
    ['--map-root-user', '--net', '--mount', ...inside],
    {
      env: { ...process.env, NODE_TEST_CONTEXT: undefined, ...env },
      encoding: 'utf8',
    },
  );
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /pass [1-9]/);
}
