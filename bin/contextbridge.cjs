#!/usr/bin/env node
// CommonJS, because Node starts it faster than an ES module. The smaller bundles are cli.cjs without the other commands.
const [, , command] = process.argv;
require(
  `../dist/${command === 'hook' ? 'hook' : ['plan', 'open'].includes(command) ? 'plan' : 'cli'}.cjs`,
);
