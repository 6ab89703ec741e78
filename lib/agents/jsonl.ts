// Reads a JSON Lines file a piece at a time, so that cost follows what the caller takes and not the
// file's size.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { isReadableFile } from './folders.ts';
import { embeddedJson } from './json.ts';
import { startOfLastObject, TornLine } from './partial-line.ts';

const CHUNK = 64 * 1024;
const NEWLINE = 10;

/**
 * The records of a file, last first, with a `TornLine` for each line that is damaged. `end` is a
 * byte offset to start from in place of the file's end.
 */
export function* readBackwards(path: string, end = Number.POSITIVE_INFINITY): Generator<object> {
  const file = openSync(path, 'r');
  try {
    let pieces: Buffer[] = [];
    // The agent may be halfway through writing the last line.
    let isLast = true;
    for (let position = Math.min(end, fstatSync(file).size); position > 0; ) {
      const length = Math.min(CHUNK, position);
      position -= length;
      let chunk = readChunk(file, position, length);
      for (let at = chunk.lastIndexOf(NEWLINE); at >= 0; at = chunk.lastIndexOf(NEWLINE)) {
        const line = [chunk.subarray(at + 1), ...pieces];
        yield* isLast ? parse(line) : parseOrSalvage(line, position + at + 1);
        isLast = false;
        pieces = [];
        chunk = chunk.subarray(0, at);
      }
      pieces.unshift(chunk);
    }
    yield* isLast ? parse(pieces) : parseOrSalvage(pieces, 0);
  } finally {
    closeSync(file);
  }
}

/** The records of a file, first first. What is no file, such as a dead link, has none. */
export function* readForwards(path: string): Generator<object> {
  if (!isReadableFile(path)) return;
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

const asRecords = (value: unknown): object[] =>
  typeof value === 'object' && value !== null ? [value] : [];

const parse = (pieces: Buffer[]): object[] =>
  asRecords(embeddedJson(Buffer.concat(pieces).toString()));

/** Last first, as for `readBackwards`. */
function parseOrSalvage(pieces: Buffer[], offset: number): object[] {
  const line = Buffer.concat(pieces).toString();
  const value = embeddedJson(line);
  if (value !== undefined || !line.trim()) return asRecords(value);
  const start = startOfLastObject(line) ?? line.length;
  const salvaged = asRecords(embeddedJson(line.slice(start)));
  return [...salvaged, new TornLine(salvaged.length > 0 ? line.slice(0, start) : line, offset)];
}
