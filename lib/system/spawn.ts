// The only module that starts other programs. It never uses a shell.
import { execFile, type StdioOptions, spawn, spawnSync } from 'node:child_process';
import { closeSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { windowsProgram } from './program.ts';
import { openNamelessFile } from './write.ts';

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

const locate = (program: string, npmPackage?: string): string[] =>
  process.platform === 'win32'
    ? windowsProgram(program, npmPackage, process.env.PATH ?? '')
    : [program];

interface Capture {
  cwd?: string;
  npmPackage?: string;
  /** Replaces this process's environment. */
  env?: NodeJS.ProcessEnv;
  /** After this time the program is ended, and the error has `timedOut` set. */
  seconds?: number;
}

/** Runs a program with an empty stdin, and gives what it printed. */
export function capture(
  [program, ...args]: string[],
  { cwd, npmPackage, env, seconds = 0 }: Capture = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    const [file, ...first] = locate(program, npmPackage);
    const options = { cwd, env, timeout: seconds * 1000, maxBuffer: 2 ** 29, windowsHide: true };
    execFile(file, [...first, ...args], options, (error, stdout) => {
      if (!error) return resolve(stdout);
      const message = `${program} ${args[0]} failed (${error.code ?? error.signal}).`;
      reject(Object.assign(new Error(message), { timedOut: error.killed }));
    }).stdin?.end();
  });
}

/** As `capture`, for a program that exits before a pipe has taken all of its output. */
export function captureThroughFile(
  [program, ...args]: string[],
  { cwd, npmPackage }: { cwd?: string; npmPackage?: string },
): string {
  const [file, ...first] = locate(program, npmPackage);
  const { writing, reading } = openNamelessFile();
  try {
    const { status, error } = spawnSync(file, [...first, ...args], {
      cwd,
      stdio: ['ignore', writing, 'ignore'],
    });
    if (status !== 0) {
      throw new Error(`${program} ${args[0]} failed (${error?.message ?? status}).`);
    }
    return readFileSync(reading, 'utf8');
  } finally {
    closeSync(writing);
    closeSync(reading);
  }
}

export interface Running {
  /** The exit code, as a shell gives it: for a signal, 128 and its number. */
  exited: Promise<number>;
  kill(signal: NodeJS.Signals): void;
}

/** Starts a program on this terminal. With `input`, that is its stdin and it prints to stderr. */
export function startOnTerminal(
  [program, ...args]: string[],
  { env, input, npmPackage }: { env?: Record<string, string>; input?: string; npmPackage?: string },
): Running {
  const [file, ...first] = locate(program, npmPackage);
  const stdio: StdioOptions = input === undefined ? 'inherit' : ['pipe', 2, 2];
  const child = spawn(file, [...first, ...args], { stdio, env: { ...process.env, ...env } });
  child.stdin?.on('error', () => {}).end(input);
  const exited = new Promise<number>((resolve, reject) => {
    child.on('error', (error: NodeJS.ErrnoException) =>
      reject(new Error(`${program} cannot be started (${error.code}).`)),
    );
    child.on('exit', (code, signal) =>
      resolve(signal ? 128 + constants.signals[signal] : Number(code)),
    );
  });
  return { exited, kill: (signal) => child.kill(signal) };
}
