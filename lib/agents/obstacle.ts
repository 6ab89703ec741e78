// What an agent's check for `doctor` is given, and what it answers.
import { valueAt } from './json.ts';

export interface Obstacle {
  detail: string;
  remedy: string;
}

export interface Installation {
  project: string;
  /** Our hook in a list of the agent's settings, with its place there. */
  hook?: { file: string; group: number; index: number; entry: unknown };
  /** Each gives nothing for a file that is not there. */
  readText(file: string): string | undefined;
  readJson(file: string): unknown;
}

export type FindObstacle = (installation: Installation) => Obstacle | undefined;

/** `keys` lead to a switch, which stops all hooks when it is `off`. The first file with it wins. */
export function switchedOff(
  files: string[],
  read: (file: string) => unknown,
  keys: string[],
  off: boolean,
): Obstacle | undefined {
  for (const file of files) {
    const value = valueAt(read(file), ...keys);
    if (value === !off) return undefined;
    if (value !== off) continue;
    return {
      detail: `All hooks are off: "${keys.join('.')}" is ${off} in ${file}.`,
      remedy: `Take that setting out, or make it ${!off}.`,
    };
  }
  return undefined;
}
