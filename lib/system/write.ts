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

/** Fails if the name is taken, also by a link. */
export function createFile(path: string, text: string): void {
  fs.writeFileSync(path, text, { flag: 'wx', mode: 0o644 });
}

/**
 * Writes in place, so no copy of the content is made, and the file keeps its links, mode and owner.
 * It grows by spaces first and is cut last, so it parses after each step, on a full disk too.
 */
export function rewrite(path: string, text: string): void {
  const content = Buffer.from(text);
  const file = fs.openSync(path, 'r+');
  try {
    const { size } = fs.fstatSync(file);
    const padded = Buffer.alloc(Math.max(size, content.length), ' ');
    try {
      writeFrom(file, padded, size);
    } catch (error) {
      fs.ftruncateSync(file, size);
      throw error;
    }
    content.copy(padded);
    writeFrom(file, padded, 0);
    fs.ftruncateSync(file, content.length);
  } finally {
    fs.closeSync(file);
  }
}

function writeFrom(file: number, bytes: Buffer, start: number): void {
  for (let at = start; at < bytes.length; ) {
    at += fs.writeSync(file, bytes, at, bytes.length - at, at);
  }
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

/** Windows refuses for as long as some program has a file in it open. */
export function removeFolder(path: string): void {
  fs.rmSync(path, { recursive: true, force: true, maxRetries: 5 });
}

/**
 * Opens a new file for writing and for reading, and takes its name away, so that it ends with this
 * process.
 */
export function openNamelessFile(): { writing: number; reading: number } {
  // It gets no folder of its own: Windows removes an open file, but not the folder around it.
  const path = join(tmpdir(), `contextbridge-${crypto.randomUUID()}`);
  const writing = fs.openSync(path, 'wx', 0o600);
  try {
    return { writing, reading: fs.openSync(path, 'r') };
  } finally {
    fs.unlinkSync(path);
  }
}
