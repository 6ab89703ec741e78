#!/usr/bin/env node
// CommonJS, because Node starts it faster than an ES module. plan.cjs is cli.cjs without the other commands.
require(['plan', 'open'].includes(process.argv[2]) ? '../dist/plan.cjs' : '../dist/cli.cjs');
