// How an adapter starts its agent with a handoff.

/** A program and its literal arguments. No shell is involved. */
export interface Command {
  /** A name to look up on PATH, or an absolute path. */
  program: string;
  /** Other users can read these, so they never hold the conversation. */
  args: string[];
  env?: Record<string, string>;
}

export interface Launcher {
  /** Returns the command that takes over the terminal. */
  start(): Command | Promise<Command>;
}
