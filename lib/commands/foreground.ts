// Gives this terminal to another program, and outlives it.
import type { Command } from '../agents/launch.ts';
import { startOnTerminal } from '../system/spawn.ts';

/** The terminal sends these to the program itself. */
const IGNORED = ['SIGINT', 'SIGQUIT'];
const RELAYED = ['SIGTERM', 'SIGHUP'];

/**
 * Gives the program's exit code. None of the signals above ends this process before the program
 * has gone, so the caller can clean up after it.
 */
export async function runInForeground(
  { program, args, env, npmPackage }: Command,
  input?: string,
): Promise<number> {
  const running = startOnTerminal([program, ...args], { env, npmPackage, input });
  const signals = [...IGNORED, ...RELAYED];
  const onSignal = (signal: NodeJS.Signals): void => {
    if (RELAYED.includes(signal)) running.kill(signal);
  };
  for (const signal of signals) process.on(signal, onSignal);
  try {
    return await running.exited;
  } finally {
    for (const signal of signals) process.off(signal, onSignal);
  }
}
