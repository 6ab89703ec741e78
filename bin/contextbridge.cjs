#!/usr/bin/env node
// CommonJS, because Node starts it faster than an ES module.
require('../dist/cli.cjs');
