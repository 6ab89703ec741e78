// stdout holds the result and nothing else.
import { fstatSync, writeSync } from 'node:fs';
import { appendWhole } from './system/write.ts';

const STDOUT = 1;
const CLOSED = 'Nothing reads the result any more: stdout is closed.';

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be larger than its limit',
  EIO: 'the disk has failed',
};

function explain({ code = '' }: NodeJS.ErrnoException): Error {
  return new Error(code in CAUSES ? `The result cannot be written: ${CAUSES[code]}.` : CLOSED);
}

function writeToStream(text: string): Promise<void> {
  const { stdout } = process;
  if (stdout.listenerCount('error') === 0) stdout.on('error', () => {});
  return new Promise((resolve, reject) => {
    stdout.write(text, (error) => (error ? reject(error) : resolve()));
  });
}

/**
 * Gemini CLI reads a command through a terminal, 4 KB at a time, and drops what it has not read
 * when the command ends. A terminal does not show how far its reader is, so all we can do is wait.
 */
async function outlastReader(text: string): Promise<void> {
  if (!process.env.GEMINI_CLI || !process.stdout.isTTY || Buffer.byteLength(text) < 2048) return;
  await new Promise((resolve) => setTimeout(resolve, 2000));
}

/** Resolves once stdout has taken all of `text`. */
export async function print(text: string): Promise<void> {
  try {
    // Node's own stream for a file takes a write that was cut short for a whole one.
    if (fstatSync(STDOUT).isFile()) appendWhole(STDOUT, text);
    else await writeToStream(text);
  } catch (error) {
    throw explain(error as NodeJS.ErrnoException);
  }
  await outlastReader(text);
}

/**
 * Calls `closed` when an empty write shows that the reader has gone, and gives a function that
 * stops looking. That works on a socket, which is what most agents hand a command. A pipe shows it
 * only when the result is written.
 */
export function watchStdout(closed: (error: Error) => void): () => void {
  // On Windows an empty write reaches the reader, which may take it for the end.
  if (process.platform === 'win32') return () => {};
  const timer = setInterval(() => {
    try {
      writeSync(STDOUT, '');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EPIPE') closed(new Error(CLOSED));
    }
  }, 500);
  return () => clearInterval(timer);
}
