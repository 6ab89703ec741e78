// Works out what `install` or `uninstall` would do to each file.
import type { InstallEntry } from '../agents/contract.ts';
import { plainHook } from '../agents/hook-command.ts';
import { listAt, textAt } from '../agents/json.ts';
import type { Installation } from '../agents/obstacle.ts';
import { SIGNATURE } from '../agents/skills.ts';
import { type FileChange, isLinked, readText, untouched } from './files.ts';
import { dropItem, fileWith, itemsAt, putItem, refuseComments } from './json-edit.ts';

export type Action = 'install' | 'uninstall';

export interface Change extends FileChange {
  /** The entries that make the difference. */
  entries: InstallEntry[];
}

/** Throws, naming the file, if any one cannot be changed safely. */
export function changesFor(action: Action, entries: InstallEntry[]): Change[] {
  return [...new Set(entries.map(({ file }) => file))].flatMap((file) => {
    try {
      const before = readText(file);
      const change: Change = { file, before, after: before, entries: [] };
      for (const entry of entries.filter((each) => each.file === file)) {
        const isWanted = action === 'install' && !('retired' in entry);
        const after = isWanted ? added(change.after, entry) : removed(change.after, entry);
        if (after !== change.after) change.entries.push(entry);
        change.after = after;
      }
      return change.entries.length > 0 ? [change] : [];
    } catch (error) {
      throw untouched(file, error);
    }
  });
}

function added(text: string | undefined, entry: InstallEntry): string {
  if ('text' in entry) {
    // An install that was killed may have left it empty.
    if (!text || text.includes(SIGNATURE)) return entry.text;
    throw new Error('we did not write it. Move it away and try again');
  }
  if (!text?.trim()) return fileWith(entry.list, entry.item);
  if (!entry.allowsComments) refuseComments(text);
  const isOurs = matcher(entry.item);
  // The user has put other hooks beside ours, or changed how it is started. That is theirs to keep.
  const adapted = groupsBeside(text, entry).some(
    (group) => !isOurs(group) && hooksOf(group).some(runner(entry.item)),
  );
  return adapted ? text : putItem(text, entry.list, entry.item, isOurs);
}

function removed(text: string | undefined, entry: InstallEntry): string | undefined {
  if (!text?.trim()) return text;
  if ('text' in entry) return text.includes(SIGNATURE) ? undefined : text;
  const runsOurs = runner(entry.item);
  const groups = groupsBeside(text, entry);
  const index = groups.findIndex((group) => hooksOf(group).some(runsOurs));
  const left =
    hooksOf(groups[index]).length > 1
      ? dropItem(text, [...entry.list, String(index), 'hooks'], runsOurs)
      : dropItem(text, entry.list, matcher(groups[index] ?? entry.item));
  // Settings that are a link were there before us, so they stay even when nothing is left in them.
  if (left === undefined) return isLinked(entry.file) ? '{}\n' : undefined;
  return left === text ? text : removed(left, entry);
}

const hooksOf = (group: unknown): unknown[] => listAt(group, 'hooks');

const commandOf = (hook: unknown): string => plainHook(textAt(hook, 'command'));

/**
 * The groups of hooks in the entry's list. A list of rules has none, and is not parsed for them.
 */
const groupsBeside = (
  text: string,
  { list, item }: { list: string[]; item: unknown },
): unknown[] => (hooksOf(item).length > 0 ? itemsAt(text, list) : []);

/**
 * Whether a hook runs the command of our group, also as in
 * `BROWSER=firefox "/opt/bin/contextbridge" hook claude`.
 */
function runner(ours: unknown): (hook: unknown) => boolean {
  const command = commandOf(hooksOf(ours)[0]);
  return (hook) =>
    /(?<![\w-])contextbridge hook \w+$/.exec(commandOf(hook).replace(/["']/g, ''))?.[0] === command;
}

/**
 * A group of hooks is ours if it runs our command and no other, whatever else an older version put
 * in it.
 */
function matcher(ours: unknown): (found: unknown) => boolean {
  const identity = (item: unknown): string => {
    const commands = hooksOf(item).map(commandOf);
    return JSON.stringify(commands.length > 0 ? { commands } : item);
  };
  return (found) => identity(found) === identity(ours);
}

/** Our hook, if these entries put it in a list of the agent's settings and it is there. */
export function installedHook(entries: InstallEntry[]): Installation['hook'] {
  for (const entry of entries) {
    const text = readText(entry.file);
    if (!('list' in entry) || !text?.trim()) continue;
    for (const [group, hooks] of groupsBeside(text, entry).map(hooksOf).entries()) {
      const index = hooks.findIndex(runner(entry.item));
      if (index >= 0) return { file: entry.file, group, index, entry: hooks[index] };
    }
  }
  return undefined;
}
