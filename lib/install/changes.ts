// Works out what `install` or `uninstall` would do to each file, and then does it.
import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import type { InstallEntry } from '../agents/contract.ts';
import { listAt, textAt } from '../agents/json.ts';
import { SIGNATURE } from '../agents/skills.ts';
import {
  makePrivateFolder,
  removeEmptyFolder,
  removeFile,
  rewrite,
  writeAtomic,
} from '../system/write.ts';
import { dropItem, fileWith, itemsAt, putItem } from './json-edit.ts';

export type Action = 'install' | 'uninstall';

/** A text that is absent means no file. */
export interface Change {
  file: string;
  before?: string;
  after?: string;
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
        const after =
          action === 'install' ? added(change.after, entry) : removed(change.after, entry);
        if (after !== change.after) change.entries.push(entry);
        change.after = after;
      }
      return change.entries.length > 0 ? [change] : [];
    } catch (error) {
      throw new Error(`${file} was left untouched: ${(error as Error).message}.`);
    }
  });
}

function readText(file: string): string | undefined {
  if (!lstatSync(file, { throwIfNoEntry: false })) return undefined;
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
}

function added(text: string | undefined, entry: InstallEntry): string {
  if ('text' in entry) {
    if (text === undefined || text.includes(SIGNATURE)) return entry.text;
    throw new Error('we did not write it. Move it away and try again');
  }
  if (!text?.trim()) return fileWith(entry.list, entry.item);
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
  if (left === undefined) return lstatSync(entry.file).isSymbolicLink() ? '{}\n' : undefined;
  return left === text ? text : removed(left, entry);
}

const hooksOf = (group: unknown): unknown[] => listAt(group, 'hooks');

/** The groups of hooks in the entry's list. A list of rules has none, and is not parsed for them. */
const groupsBeside = (
  text: string,
  { list, item }: { list: string[]; item: unknown },
): unknown[] => (hooksOf(item).length > 0 ? itemsAt(text, list) : []);

/** Whether a hook runs the command of our group, also as in `BROWSER=firefox "/opt/bin/contextbridge" hook claude`. */
function runner(ours: unknown): (hook: unknown) => boolean {
  const command = textAt(hooksOf(ours)[0], 'command');
  return (hook) =>
    /(?<![\w-])contextbridge hook \w+$/.exec(textAt(hook, 'command').replace(/["']/g, ''))?.[0] ===
    command;
}

/** A group of hooks is ours if it runs our command and no other, whatever else an older version put in it. */
function matcher(ours: unknown): (found: unknown) => boolean {
  const identity = (item: unknown): string => {
    const commands = hooksOf(item).map((hook) => textAt(hook, 'command'));
    return JSON.stringify(commands.length > 0 ? { commands } : item);
  };
  return (found) => identity(found) === identity(ours);
}

/** Folders that end up empty are removed, if they are below `root`. */
export function apply({ file, before, after }: Change, root: string): void {
  const now = readText(file);
  // Another agent's folder may be a link to the same file, which is then done already.
  if (now === after) return;
  if (now !== before)
    throw new Error(`${file} was left untouched: it has changed meanwhile. Try again.`);
  if (after === undefined) {
    removeFile(file);
    for (let folder = dirname(file); folder.startsWith(root + sep); folder = dirname(folder))
      removeEmptyFolder(folder);
  } else if (before === undefined) {
    makePrivateFolder(dirname(file));
    writeAtomic(file, after, 0o644);
  } else rewrite(realpathSync(file), after);
}
