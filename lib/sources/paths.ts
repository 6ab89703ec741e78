// The path by which a review knows a file.
import { isAbsolute, relative, sep } from 'node:path';

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Relative to the project and with `/`, or absolute for a file outside it. */
export const pathIn = (project: string, file: string): string =>
  isWithin(project, file) ? relative(project, file).replaceAll(sep, '/') : file;
