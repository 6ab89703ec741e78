// Asks the person at the terminal. The question goes to stderr, since stdout holds the result.
import { createInterface } from 'node:readline';

/** Gives the reply, or an empty one after Ctrl-C or Ctrl-D. */
export function prompt(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    terminal.once('close', () => resolve(''));
    terminal.question(question, (reply) => {
      resolve(reply.trim());
      terminal.close();
    });
  });
}
