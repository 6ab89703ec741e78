// stdout holds the result and nothing else.
import { writeSync } from 'node:fs';

const CLOSED = 'Nothing reads the result any more: stdout is closed.';
const FULL = 'The result cannot be written: the disk is full.';

/** Resolves once stdout has taken all of `text`. */
export function print(text: string): Promise<void> {
  const { stdout } = process;
  if (stdout.listenerCount('error') === 0) stdout.on('error', () => {});
  return new Promise((resolve, reject) =>
    stdout.write(text, (error?: NodeJS.ErrnoException | null) =>
      error ? reject(new Error(error.code === 'ENOSPC' ? FULL : CLOSED)) : resolve(),
    ),
  );
}

/**
 * Calls `closed` when an empty write shows that the reader has gone, and gives a function that stops looking.
 * That works on a socket, which is what most agents hand a command. A pipe shows it only when the result is written.
 */
export function watchStdout(closed: (error: Error) => void): () => void {
  const timer = setInterval(() => {
    try {
      writeSync(1, '');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EPIPE') closed(new Error(CLOSED));
    }
  }, 500);
  return () => clearInterval(timer);
}
