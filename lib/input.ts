// Reads a document from a path or stdin, and refuses what cannot be reviewed.
import { closeSync, openSync, readSync } from 'node:fs';
import { printablePath } from './review/places.ts';

export const INPUT_LIMIT = 16 * 1024 * 1024;

const CAUSES: Record<string, string> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder, not a file',
  EACCES: 'may not be read by this user',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'is not UTF-8 text',
  BINARY: 'is not UTF-8 text: it holds NUL bytes',
  NOT_A_FILE: 'is not a regular file',
  TOO_BIG: 'is larger than the limit of 16 MiB',
};

/** An error of our own that `causeOf` knows as it does the system's. */
export const problem = (code: 'BINARY' | 'NOT_A_FILE' | 'TOO_BIG'): Error =>
  Object.assign(new Error(CAUSES[code]), { code });

/** Completes a sentence about a file. The system's message is left out, since it has the name. */
export function causeOf(error: unknown): string {
  const { code = '' } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? `cannot be read (${code})`;
}

/** For a text that comes from an agent, and so was not read through `collect`. */
export function refuseIfTooBig(text: string, name: string): void {
  if (Buffer.byteLength(text) > INPUT_LIMIT) throw new Error(`${name} ${CAUSES.TOO_BIG}.`);
}

/** A BOM is kept, so that the text hashes as the file does. */
export function decode(bytes: Buffer): string {
  const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  if (text.includes('\0')) throw problem('BINARY');
  return text;
}

/** Joins a stream, and stops reading as soon as it passes `limit` bytes. */
export async function collect(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  limit: number,
): Promise<Buffer> {
  const held: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > limit) throw problem('TOO_BIG');
    held.push(chunk);
  }
  return Buffer.concat(held);
}

/** Starts sooner than a read stream, and works on named pipes as well. */
function* fileChunks(path: string): Generator<Buffer> {
  const file = openSync(path, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(65_536);
      const size = readSync(file, chunk);
      if (size === 0) return;
      yield chunk.subarray(0, size);
    }
  } finally {
    closeSync(file);
  }
}

/** The text of `path`, or of stdin without one. */
export async function readInput(path?: string): Promise<string> {
  if (path === undefined && process.stdin.isTTY) {
    throw new Error('No input. Give a path, or pipe the text in.');
  }
  const refusal = (cause: string): Error =>
    new Error(`${path === undefined ? 'The input' : printablePath(path)} ${cause}.`);
  let text: string;
  try {
    const chunks = path === undefined ? process.stdin : fileChunks(path);
    text = decode(await collect(chunks, INPUT_LIMIT));
  } catch (error) {
    const cause = causeOf(error);
    const remedy = cause === CAUSES.ERR_ENCODING_INVALID_ENCODED_DATA ? '. Save it as UTF-8' : '';
    throw refusal(cause + remedy);
  }
  if (!text.trim()) throw refusal('is blank');
  return text;
}

/** `/dev/fd/63` and `/dev/stdin` name no file that could be found again. */
export const isStreamName = (path: string): boolean => /^\/(dev\/(fd\/|stdin)|proc\/)/.test(path);
