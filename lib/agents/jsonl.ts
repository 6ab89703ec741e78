// Reads a JSON Lines file a piece at a time, so that cost follows what the caller takes and not the file's size.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

const CHUNK = 64 * 1024;
const NEWLINE = 10;

/** The records of a file, last first. `end` is a byte offset to start from in place of the file's end. */
export function* readBackwards(path: string, end = Number.POSITIVE_INFINITY): Generator<object> {
  const file = openSync(path, 'r');
  try {
    let pieces: Buffer[] = [];
    for (let position = Math.min(end, fstatSync(file).size); position > 0; ) {
      const length = Math.min(CHUNK, position);
      position -= length;
      let chunk = readChunk(file, position, length);
      for (let at = chunk.lastIndexOf(NEWLINE); at >= 0; at = chunk.lastIndexOf(NEWLINE)) {
        yield* parse([chunk.subarray(at + 1), ...pieces]);
        pieces = [];
        chunk = chunk.subarray(0, at);
      }
      pieces.unshift(chunk);
    }
    yield* parse(pieces);
  } finally {
    closeSync(file);
  }
}

/** The records of a file, first first. */
export function* readForwards(path: string): Generator<object> {
  const file = openSync(path, 'r');
  try {
    let pieces: Buffer[] = [];
    for (let position = 0, size = fstatSync(file).size; position < size; position += CHUNK) {
      let chunk = readChunk(file, position, CHUNK);
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE)) {
        yield* parse([...pieces, chunk.subarray(0, at)]);
        pieces = [];
        chunk = chunk.subarray(at + 1);
      }
      pieces.push(chunk);
    }
    yield* parse(pieces);
  } finally {
    closeSync(file);
  }
}

function readChunk(file: number, position: number, length: number): Buffer {
  const chunk = Buffer.allocUnsafe(length);
  return chunk.subarray(0, readSync(file, chunk, 0, length, position));
}

/** The line's record, or none: the agent may be halfway through writing it. */
function parse(pieces: Buffer[]): object[] {
  const line = Buffer.concat(pieces).toString();
  if (!line) return [];
  try {
    const record: unknown = JSON.parse(line);
    return typeof record === 'object' && record !== null ? [record] : [];
  } catch {
    return [];
  }
}
