#!/usr/bin/env node
// CommonJS, because Node starts it faster than an ES module. Each bundle is lib/cli.ts with only
// some of the commands.
const BUNDLES = new Map([
  ['plan', 'plan'],
  ['open', 'plan'],
  ['hook', 'hook'],
  ['install', 'setup'],
  ['uninstall', 'setup'],
  ['doctor', 'setup'],
]);
require(`../dist/${BUNDLES.get(process.argv[2]) ?? 'cli'}.cjs`);
