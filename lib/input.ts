// Reads a document from a path or stdin, and refuses what cannot be reviewed.
import { closeSync, openSync, readSync } from 'node:fs';
import { basename, extname } from 'node:path';

export const INPUT_LIMIT = 16 * 1024 * 1024;

const CAUSES: Record<string, string> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder, not a file',
  EACCES: 'may not be read by this user',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'is not UTF-8 text. Save it as UTF-8',
  TOO_BIG: 'is larger than the limit of 16 MiB',
};

/** Joins a stream, and stops reading as soon as it passes `limit` bytes. */
export async function collect(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  limit: number,
): Promise<Buffer> {
  const held: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > limit)
      throw Object.assign(new Error(`More than ${limit} bytes.`), { code: 'TOO_BIG' });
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

/** The text of `path`, or of stdin without one. A BOM is kept, so that the text hashes as the file does. */
export async function readInput(path?: string): Promise<string> {
  if (path === undefined && process.stdin.isTTY)
    throw new Error('No input. Give a path, or pipe the text in.');
  const name = path ?? 'The input';
  let text: string;
  try {
    const bytes = await collect(path === undefined ? process.stdin : fileChunks(path), INPUT_LIMIT);
    text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Error(`${name} ${CAUSES[code] ?? `cannot be read: ${message}`}.`);
  }
  if (text.includes('\0')) throw new Error(`${name} is not UTF-8 text: it holds NUL bytes.`);
  if (!text.trim()) throw new Error(`${name} is blank.`);
  return text;
}

/** `/dev/fd/63` and `/dev/stdin` name no file that could be found again. */
export const isStreamName = (path: string): boolean => /^\/(dev\/(fd\/|stdin)|proc\/)/.test(path);

/** The language that a file's name implies, or nothing for markdown. `tmp.X8kQ2m` and `README` imply nothing. */
export function languageOf(path: string): string | undefined {
  const named = /^(dockerfile|makefile)$/i.exec(basename(path))?.[0].toLowerCase();
  const lang =
    named ?? /^\.([a-z][a-z\d+]{0,9}|[A-Z]{1,4})$/.exec(extname(path))?.[1].toLowerCase();
  return lang && !/^(md|markdown|mdx|mdc|mdown|mkd|plan|tmp)$/.test(lang) ? lang : undefined;
}
