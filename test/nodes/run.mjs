// Runs the command's tests and the loop on later releases of Node: node test/nodes/run.mjs
import { spawnSync } from 'node:child_process';
import { installCached } from '../support/cache.mjs';

/** The newest, which is also the current long-term release, and the long-term release before it. */
const VERSIONS = ['26.15.1', '24.24.0'];

const name = `node-${process.platform}-${process.arch}`;

const failed = VERSIONS.filter((version) => {
  const node = installCached('node', { name, version, bin: `${name}/bin/node` });
  console.log(`Node ${version}`);
  const args = ['test/run.mjs', 'unit', 'browser/loop.test.mjs'];
  return spawnSync(node, args, { stdio: 'inherit' }).status !== 0;
});
if (failed.length > 0) console.error(`Failed on Node ${failed.join(' and ')}.`);
process.exitCode = failed.length > 0 ? 1 : 0;
