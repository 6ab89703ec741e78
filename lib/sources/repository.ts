// The repository around a folder, and its branch. Both are read from files, so no git is started.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const LARGEST = 4096;

/** The agent can write to the repository, and could have put a FIFO or a huge file there. */
function readSmall(path: string): string {
  const file = statSync(path);
  return file.isFile() && file.size <= LARGEST ? readFileSync(path, 'utf8') : '';
}

/** The nearest folder that holds `.git`. */
export function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

function gitFolderOf(root: string): string | undefined {
  const path = join(root, '.git');
  if (statSync(path).isDirectory()) return path;
  // In a worktree or a submodule it is a file that names the folder. On Windows, looking at
  // //host/share would be a network request.
  const named = /^gitdir: (?![/\\]{2})(.+)/.exec(readSmall(path))?.[1];
  return named && resolve(root, named);
}

export function branchOf(project: string): string | undefined {
  try {
    const root = repositoryOf(project);
    const git = root && gitFolderOf(root);
    return git && /^ref: refs\/heads\/(.+)/.exec(readSmall(join(git, 'HEAD')))?.[1];
  } catch {
    return undefined;
  }
}
