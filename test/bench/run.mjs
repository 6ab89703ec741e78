// The benchmark: npm run bench [-- part...]. docs/performance.md gives its method.
import { cpus } from 'node:os';
import { launch } from '../support/browser.mjs';
import * as commands from './commands.mjs';
import { growth } from './growth.mjs';
import * as page from './page.mjs';

const { starting, others } = commands;
const parts = {
  starting,
  opening: page.opening,
  folder: page.folder,
  actions: page.actions,
  rounds: page.rounds,
  others,
  growth,
};
const named = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);

const browser = await launch();
console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${process.platform}, Node ${process.versions.node}, Chromium ${browser.version()}.`,
);
for (const name of named) await parts[name](browser);
await browser.close();
