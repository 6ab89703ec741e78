// The endings that the user chose, and the exit code of each.
import { constants } from 'node:os';

/** Ends the command with no result. It is not reported as an error. */
export class Stopped extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode: number) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** Unhandled, SIGUSR1 would open a debugger, and the others end Node in the middle of a result. */
const SIGNALS = [
  'SIGHUP',
  'SIGINT',
  'SIGQUIT',
  'SIGTERM',
  'SIGUSR1',
  'SIGUSR2',
  'SIGALRM',
  'SIGVTALRM',
  'SIGXCPU',
  'SIGABRT',
  'SIGIO',
  'SIGPWR',
  'SIGBREAK',
] as const;

/** Calls `stop` in place of what a signal would do, and gives a function that undoes this. */
export function watchSignals(stop: (reason: Stopped) => void): () => void {
  const onSignal = (name: NodeJS.Signals): void =>
    stop(new Stopped('The command was stopped.', 128 + constants.signals[name]));
  for (const name of SIGNALS) process.on(name, onSignal);
  return () => {
    for (const name of SIGNALS) process.off(name, onSignal);
  };
}
