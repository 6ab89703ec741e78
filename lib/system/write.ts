// The only module that writes or removes files.
import { chmodSync, mkdirSync, mkdtempSync, openSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** A reader sees the old file or the new one, never a part. */
export function writeAtomic(path: string, text: string, mode: number): void {
  const draft = `${path}.${process.pid}.${Date.now()}.tmp`;
  try {
    writeFileSync(draft, text, { mode, flag: 'wx' });
    chmodSync(draft, mode);
    renameSync(draft, path);
  } finally {
    removeFile(draft);
  }
}

export function removeFile(path: string): void {
  rmSync(path, { force: true });
}

export function removeEmptyFolder(path: string): void {
  try {
    rmdirSync(path);
  } catch {
    // It holds something, or is gone already.
  }
}

/** Makes a new folder that only this user can enter, named by the prefix and random letters. */
export const makeTemporaryFolder = (prefix: string): string => mkdtempSync(prefix);

export function removeFolder(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

/** Opens a new file for writing and for reading, and takes its name away, so that it ends with this process. */
export function openNamelessFile(): [writing: number, reading: number] {
  const folder = makeTemporaryFolder(join(tmpdir(), 'contextbridge-'));
  try {
    return [openSync(join(folder, 'output'), 'wx', 0o600), openSync(join(folder, 'output'), 'r')];
  } finally {
    removeFolder(folder);
  }
}
