// Reads a review's files again, since the agent or an editor may write to them meanwhile.
import { isStreamName, readInput } from '../input.ts';
import type { Contents, Review } from '../review/types.ts';
import { createStamps, type Stamps } from './stamps.ts';

/**
 * Gives the files as they stand now, and throws if they can no longer be shown. Unless `exact` is
 * set, it trusts their sizes and times, which is cheap enough to do each second.
 */
export type Reread = (exact?: boolean) => Promise<Contents>;

/** Calls `read` only when something that it stamped the last time may have changed. */
export function rereader(read: (stamps: Stamps) => Promise<Contents>): Reread {
  let last: { stamps: Stamps; contents: Promise<Contents> } | undefined;
  return (exact) => {
    if (exact || !last?.stamps.stillHold()) {
      const stamps = createStamps();
      last = { stamps, contents: read(stamps) };
    }
    return last.contents;
  };
}

/** Follows the file of a review of one text. A file that has gone keeps the text that it had. */
export function followFile({ docs: [doc], readFrom = [], record }: Review): Reread | undefined {
  const [path] = readFrom;
  if (!path || record || isStreamName(path)) return undefined;
  let { text } = doc;
  return rereader(async (stamps) => {
    if (stamps.take(path)?.isFile()) text = await readInput(path);
    return { docs: [{ ...doc, text }] };
  });
}
