// The path by which a review knows a file.
import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import type { Doc } from '../review/types.ts';

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** `$PWD` may reach the project through a link, as `/tmp` is one on macOS. */
function withoutLinkTo(project: string, path: string): string {
  if (isWithin(project, path) || dirname(path) === path) return path;
  try {
    if (realpathSync.native(path) === project) return project;
  } catch {
    // The file may have gone. A folder above it can still be that link.
  }
  return join(withoutLinkTo(project, dirname(path)), basename(path));
}

/**
 * Relative to the project, or absolute for a file outside it. Either way it is written with `/`.
 */
export function pathIn(project: string, file: string): string {
  const direct = withoutLinkTo(project, file);
  return (isWithin(project, direct) ? relative(project, direct) : direct).replaceAll(sep, '/');
}

/** The deepest folder that is, or holds, each of `paths`. */
export function commonFolder(paths: string[]): string {
  let [folder] = paths;
  while (dirname(folder) !== folder && !paths.every((path) => isWithin(folder, path))) {
    folder = dirname(folder);
  }
  return folder;
}

/** The documents with the paths that they would have if the folder `from` were moved to `to`. */
export function moveDocs(docs: Doc[], project: string, from: string, to: string): Doc[] {
  const source = resolve(project, pathIn(project, from));
  const base = pathIn(project, to);
  return docs.map((doc) => {
    const inner = relative(source, resolve(project, doc.path ?? ''));
    return { ...doc, path: posix.join(base, inner.replaceAll(sep, '/')) };
  });
}
