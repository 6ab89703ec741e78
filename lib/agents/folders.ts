// Finds the agents' files on disk.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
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

export function conversationAt(id: string, path: string): Conversation | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && { id, path, updated: stats.mtimeMs };
}
