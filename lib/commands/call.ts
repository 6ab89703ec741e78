// What a command is given.

export type Flags = Record<string, string | boolean | (string | boolean)[] | undefined>;

export interface Call {
  name: string;
  /** The arguments that are not flags. */
  args: string[];
  flags: Flags;
  /** The last of `args`, which came after `--`. */
  passed: string[];
}
