// Real plans, revisions and GFM's examples, from the folder that CORPUS names.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { sandbox } from './command.mjs';
import { git } from './project.mjs';

if (!process.env.CORPUS)
  throw new Error('Set CORPUS to a folder that holds plans/, plan-pairs/, changes/ and specs/.');

const read = (...path) => readFileSync(join(process.env.CORPUS, ...path), 'utf8');
const names = (folder, ending) =>
  readdirSync(join(process.env.CORPUS, folder)).filter((name) => name.endsWith(ending));

export const plans = () => names('plans', '.md').map((id) => ({ id, markdown: read('plans', id) }));

/** Small documents that were once shown wrongly. */
export const inputs = () =>
  names('inputs', '.md').map((id) => ({ id, markdown: read('inputs', id) }));

export const pairs = () =>
  names('plan-pairs', '-before.md').map((id) => ({
    id,
    before: read('plan-pairs', id),
    after: read('plan-pairs', id.replace('before', 'after')),
  }));

/** Clones each real change as the project of a sandbox. `folder` is its plan's, in that project. */
export function changes(t) {
  const [, ...rows] = read('changes', 'SOURCES.tsv').trimEnd().split('\n');
  return rows.map((row) => {
    const [id, , , folder] = row.split('\t');
    const box = sandbox(t);
    git(box, 'clone', resolve(process.env.CORPUS, 'changes', id), '.');
    return { id, box, folder };
  });
}

export const gfmExamples = () => JSON.parse(read('specs', 'gfm-extension-examples.json'));
