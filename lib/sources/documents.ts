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

/** In an agent's prompt a file is mentioned as `@plan.md`, and the agent passes that on. */
export function meantPath(name: string): string {
  const isMention = name.startsWith('@') && !look(name) && look(name.slice(1));
  return isMention ? name.slice(1) : name;
}

/** No name, or `-`, means stdin. */
export async function readDocuments(kind: Review['kind'], given: string[]): Promise<Source> {
  const names = given.map(meantPath);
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
    const doc = { path: pathIn(project, readFrom[0]), lang: languageOf(first, kind, text), text };
    return { review: { ...about, docs: [doc] } };
  }
  const { followSeveral } = await import('./several.ts');
  const reread = followSeveral(names, kind, project);
  return { review: { ...about, ...(await reread()) }, reread };
}
