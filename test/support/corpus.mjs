// Real plans, revisions and GFM's examples, from the folder that CORPUS names.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

if (!process.env.CORPUS)
  throw new Error('Set CORPUS to a folder that holds plans/, plan-pairs/ and specs/.');

const read = (...path) => readFileSync(join(process.env.CORPUS, ...path), 'utf8');
const names = (folder, ending) =>
  readdirSync(join(process.env.CORPUS, folder)).filter((name) => name.endsWith(ending));

export const plans = () => names('plans', '.md').map((id) => ({ id, markdown: read('plans', id) }));

export const pairs = () =>
  names('plan-pairs', '-before.md').map((id) => ({
    id,
    before: read('plan-pairs', id),
    after: read('plan-pairs', id.replace('before', 'after')),
  }));

export const gfmExamples = () => JSON.parse(read('specs', 'gfm-extension-examples.json'));
