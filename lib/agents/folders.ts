// Finds the agents' files on disk.
import { accessSync, constants, existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Conversation } from './contract.ts';

/** The folder that a variable names, else its usual place under the user's home. */
export function folderFrom(variable: string, ...usual: string[]): string {
  return resolve(process.env[variable] || join(homedir(), ...usual));
}

/** The names in a folder. An agent that has not run yet has no folder. */
export function namesIn(folder: string, recursive = false): string[] {
  return existsSync(folder) && statSync(folder).isDirectory()
    ? readdirSync(folder, { recursive, encoding: 'utf8' })
    : [];
}

/** Not a dead link, a pipe, a folder, or what a run under sudo left. */
export function isReadableFile(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function conversationAt(id: string, path: string): Conversation | undefined {
  return isReadableFile(path) ? { id, path, updated: statSync(path).mtimeMs } : undefined;
}

/**
 * A folder and those above it that may be its project, nearest first. They end at the root of a
 * repository, and short of the home folder, whose conversations are about something else.
 */
export function possibleProjects(folder: string): string[] {
  const parent = dirname(folder);
  const isTop =
    existsSync(join(folder, '.git')) ||
    [folder, parent].includes(homedir()) ||
    dirname(parent) === parent;
  return isTop ? [folder] : [folder, ...possibleProjects(parent)];
}
