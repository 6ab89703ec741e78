// How an adapter starts its agent with a handoff.
import type { Conversation } from './conversation.ts';

/** A program and its literal arguments. No shell is involved. */
export interface Command {
  /** A name to look up on PATH, or an absolute path. */
  program: string;
  /** Other users can read these, so they never hold the conversation. */
  args: string[];
  /** Added to our own environment. */
  env?: Record<string, string>;
  /** The npm package that installs the program. Windows needs it to get past the `.cmd` file. */
  npmPackage?: string;
}

/**
 * Runs a command to its end with `input` on its stdin, and throws if it fails. The person sees what
 * it prints.
 */
export type Run = (command: Command, input?: string) => Promise<void>;

export interface Start {
  /** Eight hex digits that name this handoff. */
  id: string;
  /** The whole handoff. Its first line is the receipt. */
  text: string;
  /**
   * The agent must store a user message that starts with this line: `text` itself, or a prompt that
   * names a file.
   */
  receipt: string;
  /** The conversation to continue. Without one, start a new one. */
  resume?: Conversation;
  /** What the user typed after `--`. */
  flags: string[];
  /**
   * Writes a file that only this user can read, and gives its path. It is removed when the agent
   * exits.
   */
  save(name: string, text: string): string;
  run: Run;
}

export interface Launcher {
  /** Throws if the agent cannot be started. It runs before the person spends time reviewing. */
  check?(run: Run): void | Promise<void>;
  /** Gives the command that takes over the terminal. */
  start(start: Start): Command | Promise<Command>;
  /**
   * Where the user message only names a file: each handoff's text by its id, as the agent's
   * transcript holds it.
   */
  attached?(conversation: Conversation): Map<string, string> | Promise<Map<string, string>>;
  /** Where `start` escapes the text: undoes that, on the message as it was stored. */
  restore?(message: string): string | Promise<string>;
}
