// Reads a reviewed file again, since the agent or an editor may write to it meanwhile.
import { statSync } from 'node:fs';
import { isStreamName, readInput } from '../input.ts';
import type { Review } from '../review/types.ts';

/** A file system's clock is coarse. A file written this recently may change under the same time. */
const SETTLING = 3000;

/** Gives the review as its file stands now. A file that has gone leaves nothing else to follow. */
export function rereader(review: Review): (() => Promise<Review>) | undefined {
  const path = review.readFrom?.[0];
  if (!path || review.record || isStreamName(path)) return undefined;
  let latest = review;
  let settled: string | undefined;
  return async () => {
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file?.isFile()) return latest;
    const stamp = [file.ino, file.size, file.mtimeMs, file.ctimeMs].join();
    if (stamp === settled) return latest;
    const isSettled = Date.now() - file.ctimeMs > SETTLING;
    latest = { ...review, docs: [{ ...review.docs[0], text: await readInput(path) }] };
    settled = isSettled ? stamp : undefined;
    return latest;
  };
}
