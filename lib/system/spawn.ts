// The only module that starts other programs. It never uses a shell.
import { execFile, spawn } from 'node:child_process';

/** Starts a program that outlives this one and shares nothing with it. */
export function startDetached([program, ...args]: string[], failed: (why: string) => void): void {
  try {
    spawn(program, args, { stdio: 'ignore', detached: true, windowsHide: true })
      .on('error', (error: NodeJS.ErrnoException) => failed(`${program}: ${error.code}`))
      .on('exit', (code) => code && failed(`${program} exited with ${code}`))
      .unref();
  } catch (error) {
    failed(`${program}: ${(error as NodeJS.ErrnoException).code}`);
  }
}

/** Runs a program with an empty stdin, and gives what it printed. */
export function capture([program, ...args]: string[], { cwd }: { cwd?: string } = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, maxBuffer: 2 ** 29, windowsHide: true }, (error, stdout) =>
      error ? reject(new Error(`${program} ${args[0]} failed (${error.code ?? error.signal}).`)) : resolve(stdout),
    ).stdin?.end();
  });
}
