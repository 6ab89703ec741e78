// The only module that starts other programs. It never uses a shell.
import { spawn } from 'node:child_process';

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
