// What a command is given.
import type { Flags } from '../settings.ts';

export type { Flags };

export interface Call {
  name: string;
  /** The arguments that are not flags. */
  args: string[];
  flags: Flags;
  /** The last of `args`, which came after `--`. */
  passed: string[];
}
