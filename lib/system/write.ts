// The only module that writes or removes files.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function makePrivateFolder(path: string): void {
  fs.mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** A reader sees the old file or the new one, never a part. */
export function writeAtomic(path: string, text: string, mode: number): void {
  const draft = `${path}.${process.pid}.${Date.now()}.tmp`;
  try {
    fs.writeFileSync(draft, text, { mode, flag: 'wx' });
    fs.chmodSync(draft, mode);
    fs.renameSync(draft, path);
  } finally {
    removeFile(draft);
  }
}

/** Keeps the file's mode, and under sudo its owner. */
export function rewrite(path: string, text: string): void {
  const { mode, uid, gid } = fs.statSync(path);
  writeAtomic(path, text, mode & 0o777);
  if (process.getuid?.() === 0 && uid !== 0) fs.lchownSync(path, uid, gid);
}

/** Adds text to an open file. If not all of it fits, the part that did is taken back. */
export function appendWhole(file: number, text: string): void {
  const { size } = fs.fstatSync(file);
  try {
    fs.writeFileSync(file, text);
  } catch (error) {
    fs.ftruncateSync(file, size);
    throw error;
  }
}

export function removeFile(path: string): void {
  fs.rmSync(path, { force: true });
}

export function removeEmptyFolder(path: string): void {
  try {
    fs.rmdirSync(path);
  } catch {
    // It holds something, or is gone already.
  }
}

/** Makes a new folder that only this user can enter, named by the prefix and random letters. */
export const makeTemporaryFolder = (prefix: string): string => fs.mkdtempSync(prefix);

export function removeFolder(path: string): void {
  fs.rmSync(path, { recursive: true, force: true });
}

/** Opens a new file for writing and for reading, and takes its name away, so that it ends with this process. */
export function openNamelessFile(): [writing: number, reading: number] {
  const folder = makeTemporaryFolder(join(tmpdir(), 'contextbridge-'));
  try {
    return [
      fs.openSync(join(folder, 'output'), 'wx', 0o600),
      fs.openSync(join(folder, 'output'), 'r'),
    ];
  } finally {
    removeFolder(folder);
  }
}
