// While no page has a review open, its link waits in a private file for `contextbridge link`.
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { log } from '../log.ts';
import { makePrivateFolder, removeEmptyFolder, removeFile, writeAtomic } from '../system/write.ts';

const uid = process.getuid?.();

/** An agent may give its hooks other variables than the terminal has, so a link waits in both. */
function folders(): string[] {
  const parents = new Set([process.env.XDG_RUNTIME_DIR, tmpdir()]);
  return [...parents].flatMap((parent) =>
    parent ? join(parent, `contextbridge-${uid ?? 'links'}`) : [],
  );
}

/**
 * Another user could have made a folder of this name first. On Windows the temporary folder is the
 * user's own.
 */
function isPrivate(folder: string): boolean {
  const found = lstatSync(folder);
  return (
    found.isDirectory() && (uid === undefined || (found.uid === uid && (found.mode & 0o077) === 0))
  );
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The files of running reviews. Those that a killed one left are removed. */
function sweep(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => {
    if (isAlive(Number.parseInt(name, 10))) return name.endsWith('.link') ? join(folder, name) : [];
    removeFile(join(folder, name));
    return [];
  });
}

/**
 * Offers this process's link, or without one takes it back. A review works all the same where
 * nothing is writable.
 */
export function offerLink(link: string | undefined): void {
  for (const folder of folders()) {
    const file = join(folder, `${process.pid}.link`);
    try {
      if (link) makePrivateFolder(folder);
      if (!isPrivate(folder)) continue;
      if (link) writeAtomic(file, `${link}\n`, 0o600);
      else removeFile(file);
      if (sweep(folder).length === 0) removeEmptyFolder(folder);
    } catch (error) {
      if (link) log('debug', `The link cannot wait in ${folder}: ${(error as Error).message}`);
    }
  }
}

export function waitingLinks(): string[] {
  const links = folders().flatMap((folder) => {
    try {
      return isPrivate(folder)
        ? sweep(folder).map((file) => readFileSync(file, 'utf8').trim())
        : [];
    } catch {
      return [];
    }
  });
  return [...new Set(links)];
}
