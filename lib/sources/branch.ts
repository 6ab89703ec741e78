// The project's git branch, for the tab's title. It is read from a file, so no git is started.
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const LARGEST = 4096;

/** The agent can write to the repository, and could have put a FIFO or a huge file there. */
function readSmall(path: string): string {
  const file = statSync(path);
  return file.isFile() && file.size <= LARGEST ? readFileSync(path, 'utf8') : '';
}

function gitFolderOf(folder: string): string | undefined {
  const path = join(folder, '.git');
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) return dirname(folder) === folder ? undefined : gitFolderOf(dirname(folder));
  if (found.isDirectory()) return path;
  // In a worktree or a submodule it is a file that names the folder. On Windows, looking at
  // //host/share would be a network request.
  const named = /^gitdir: (?![/\\]{2})(.+)/.exec(readSmall(path))?.[1];
  return named && resolve(folder, named);
}

export function branchOf(project: string): string | undefined {
  try {
    const git = gitFolderOf(project);
    return git && /^ref: refs\/heads\/(.+)/.exec(readSmall(join(git, 'HEAD')))?.[1];
  } catch {
    return undefined;
  }
}
