// Turns the paths on a command line into a review: stdin, one file, or several files and folders.
import { basename, resolve } from 'node:path';
import { readInput } from '../input.ts';
import type { Review } from '../review/types.ts';
import type { Reread } from './changing.ts';
import { languageOf } from './language.ts';
import { pathIn } from './paths.ts';
import { look } from './stamps.ts';

export interface Source {
  review: Review;
  /** Present for a folder or for several paths. */
  reread?: Reread;
}

export const isFolder = (path: string): boolean => look(path)?.isDirectory() === true;

/** No name, or `-`, means stdin. */
export async function readDocuments(kind: Review['kind'], names: string[]): Promise<Source> {
  const project = process.cwd();
  const [first = '-'] = names;
  if (first === '-' && names.length <= 1) {
    return { review: { kind, project, docs: [{ text: await readInput() }] } };
  }
  if (names.includes('-')) throw new Error('stdin (-) cannot be reviewed together with files.');

  const readFrom = [...new Set(names.map((name) => resolve(name)))];
  const about = { kind, project, readFrom, title: basename(readFrom[0]) };
  if (names.length === 1 && !isFolder(first)) {
    const text = await readInput(first);
    const doc = { path: pathIn(project, readFrom[0]), lang: languageOf(first, kind), text };
    return { review: { ...about, docs: [doc] } };
  }
  const { followSeveral } = await import('./several.ts');
  const reread = followSeveral(names, kind, project);
  return { review: { ...about, ...(await reread()) }, reread };
}
