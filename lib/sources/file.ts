// Reads one of the several files of a review, which may be anything that a folder can hold.
import { closeSync, constants, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { causeOf, decode, problem } from '../input.ts';

const { O_NOFOLLOW, O_NONBLOCK, O_RDONLY } = constants;

const head = Buffer.allocUnsafe(8192);

export type Reading = { text: string } | { cause: string };

function readText(file: number, spend: (bytes: number) => void): string {
  const found = fstatSync(file);
  if (!found.isFile()) throw problem('NOT_A_FILE');
  // A large image is told by its start, and so does not count towards the limit.
  const start = head.subarray(0, readSync(file, head, { position: 0 }));
  if (start.includes(0)) throw problem('BINARY');
  spend(found.size);
  return decode(start.length < head.length ? start : readFileSync(file));
}

/**
 * `path` has its links resolved. `spend` is told the size first, and what it throws is passed on.
 */
export function readFile(path: string, spend: (bytes: number) => void): Reading {
  let file: number | undefined;
  try {
    // A FIFO or a link may have taken the file's place since it was looked at.
    file = openSync(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
    return { text: readText(file, spend) };
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code) throw error;
    return { cause: causeOf(error) };
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
