// Reads an agent's files, and makes all of the changes to them or none.
import { accessSync, constants, existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import {
  createFile,
  makePrivateFolder,
  removeEmptyFolder,
  removeFile,
  rewrite,
} from '../system/write.ts';

/** A text that is absent means no file. */
export interface FileChange {
  file: string;
  before?: string;
  after?: string;
}

const isThere = (path: string): boolean =>
  existsSync(dirname(path)) &&
  statSync(dirname(path)).isDirectory() &&
  lstatSync(path, { throwIfNoEntry: false }) !== undefined;

export function readText(file: string): string | undefined {
  if (!isThere(file)) return undefined;
  if (!existsSync(file)) throw new Error('it is a link to nothing');
  // Reading a pipe would wait for ever.
  if (!statSync(file).isFile()) throw new Error('it is not a regular file');
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
}

/** Whether the file has another name, under which it was there before us. */
export function isLinked(file: string): boolean {
  const stats = lstatSync(file);
  return stats.isSymbolicLink() || stats.nlink > 1;
}

export const untouched = (file: string, cause: unknown): Error =>
  new Error(`${file} was left untouched: ${(cause as Error).message}.`);

/** The nearest folder above a path that exists, or whatever stands in its place. */
function nearestAbove(path: string): string {
  const folder = dirname(path);
  return folder === path || isThere(folder) ? folder : nearestAbove(folder);
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    // Root may write to anything, but a read-only mode still says what its owner wants.
    return (statSync(path).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

/** Throws with the cause if a change is bound to fail. */
export function checkPossible({ file, before, after }: FileChange): void {
  try {
    if (before !== undefined && !isWritable(file)) throw new Error('it is read-only');
    if (before !== undefined && after !== undefined) return;
    const folder = nearestAbove(file);
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error(`${folder} is not a folder`);
    }
    if (!isWritable(folder)) throw new Error(`the folder ${folder} is read-only`);
  } catch (error) {
    throw untouched(file, error);
  }
}

/** Folders that end up empty are removed, if they are below `root`. */
export function applyAll(changes: FileChange[], root: string): void {
  const undoing: (() => void)[] = [];
  for (const change of changes) {
    const { file, before, after } = change;
    const existing = nearestAbove(file);
    try {
      const now = readText(file);
      // Another agent's folder may be a link to the same file, which is then done already.
      if (now === after) continue;
      if (now !== before) throw new Error('it has changed meanwhile. Try again');
      undoing.unshift(() => put(file, before, existing));
      put(file, after, root);
    } catch (error) {
      for (const undo of undoing) undo();
      throw untouched(file, error);
    }
  }
}

function put(file: string, text: string | undefined, root: string): void {
  const now = readText(file);
  if (text === undefined) {
    if (now !== undefined) removeFile(file);
    for (let folder = dirname(file); folder.startsWith(root + sep); folder = dirname(folder)) {
      removeEmptyFolder(folder);
    }
  } else if (now === undefined) {
    makePrivateFolder(dirname(file));
    createFile(file, text);
  } else if (now !== text) rewrite(file, text);
}
