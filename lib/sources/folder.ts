// Lists the files of a folder at any depth, in reading order.
import { type Dirent, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, problem } from '../input.ts';
import { ignoredIn } from './ignored.ts';
import { inReadingOrder } from './order.ts';
import { isWithin } from './paths.ts';
import { repositoryOf } from './repository.ts';
import type { Stamps } from './stamps.ts';

export interface Entry {
  /** Relative to the folder, with `/`. */
  name: string;
  /** The file to read, with its links resolved, or why there is none. */
  target: { file: string } | { cause: string };
}

/** `name` is relative to the listed folder, and a folder's ends in `/`. */
type IsLeftOut = (name: string) => boolean;

const isDotFile: IsLeftOut = (name) => /(^|\/)\./.test(name);

/** Without git's word, dot files are left out: they are where secrets and tools' state lie. */
async function rulesFor(folder: string, prefix: string): Promise<IsLeftOut> {
  const root = repositoryOf(folder);
  const ignored = root ? await ignoredIn(root, folder) : undefined;
  return (name) => {
    const inner = name.slice(prefix.length);
    return ignored ? ignored.has(inner) : isDotFile(inner);
  };
}

const isGit = (name: string): boolean => name.toLowerCase() === '.git';

/**
 * A link shows only what the folder gives anyway, so it cannot bring in `.env` or `.git/config`.
 */
function follow(link: string, folder: string, files: Set<string>): Entry['target'] {
  try {
    const file = realpathSync.native(link);
    if (files.has(file)) return { file };
    if (!isWithin(folder, file)) return { cause: 'is a link out of the folder' };
    return { cause: 'is a link to a folder, or to a file that is left out' };
  } catch {
    return { cause: 'is a broken link' };
  }
}

/** `folder` has its links resolved. `count` is called for each entry, and may throw to stop. */
export async function listFolder(
  folder: string,
  stamps: Stamps,
  count: (name: string) => void,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  const links: Entry[] = [];
  const files = new Set<string>();

  function add(name: string, target: Entry['target']): Entry {
    const entry = { name, target };
    entries.push(entry);
    return entry;
  }

  function addFile(name: string, child: Dirent): void {
    const file = join(folder, name);
    const found = stamps.take(file);
    if (!found && name.includes('\uFFFD')) add(name, { cause: 'has a name that is not UTF-8' });
    else if (child.isSymbolicLink()) links.push(add(name, { file }));
    else if (!child.isFile()) add(name, { cause: causeOf(problem('NOT_A_FILE')) });
    else {
      add(name, { file });
      files.add(file);
    }
  }

  function childrenOf(prefix: string): Dirent[] {
    try {
      return readdirSync(join(folder, prefix), { withFileTypes: true });
    } catch (error) {
      count(prefix);
      add(prefix, { cause: causeOf(error) });
      return [];
    }
  }

  async function visit(prefix: string, outerRules?: IsLeftOut): Promise<void> {
    const children = childrenOf(prefix);
    // A submodule or a nested repository has its own rules.
    const inherited = children.some(({ name }) => isGit(name)) ? undefined : outerRules;
    const isLeftOut = inherited ?? (await rulesFor(join(folder, prefix), prefix));
    const own = children.filter(({ name }) => !isGit(name));
    const folders = own.filter((child) => child.isDirectory()).map(({ name }) => name);
    const others = own.filter((child) => !child.isDirectory() && !isLeftOut(prefix + child.name));
    // Counted before they are sorted, so that a huge folder is refused quickly.
    for (const { name } of others) count(prefix + name);
    others.sort((a, b) => inReadingOrder(a.name, b.name));
    for (const child of others) addFile(prefix + child.name, child);

    for (const name of folders.sort(inReadingOrder)) {
      // git also calls a folder ignored while all that it holds is, which a new file may end.
      stamps.take(join(folder, prefix, name));
      if (!isLeftOut(`${prefix}${name}/`)) await visit(`${prefix}${name}/`, isLeftOut);
    }
  }

  await visit('');
  for (const link of links) link.target = follow(join(folder, link.name), folder, files);
  return entries;
}
