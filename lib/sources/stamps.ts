// Tells cheaply whether any of the files and folders that were read may have changed since.
import { type Stats, statSync } from 'node:fs';

/** A file system's clock is coarse. A file written this recently may change under the same time. */
const SETTLING = 3000;

export interface Stamps {
  /** Call it before reading `path`. */
  take(path: string): Stats | undefined;
  stillHold(): boolean;
}

/** Gives nothing for a path that cannot be looked at. Reading it will say why. */
export function look(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

const stampOf = (found?: Stats): string =>
  found ? [found.ino, found.size, found.mtimeMs, found.ctimeMs].join() : '';

export function createStamps(): Stamps {
  const stamps = new Map<string, string>();
  let expiry = Number.POSITIVE_INFINITY;
  return {
    take(path) {
      const found = look(path);
      stamps.set(path, stampOf(found));
      const isRecent = found && Math.abs(Date.now() - found.ctimeMs) < SETTLING;
      if (isRecent) expiry = Math.min(expiry, Date.now() + SETTLING);
      return found;
    },
    stillHold: () =>
      Date.now() < expiry && [...stamps].every(([path, stamp]) => stampOf(look(path)) === stamp),
  };
}
