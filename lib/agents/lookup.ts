// Picks adapters by name, or by what this machine and this process show.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Adapter } from './contract.ts';

export function adapterNamed(adapters: Adapter[], id: string): Adapter {
  const adapter = adapters.find((candidate) => candidate.id === id);
  if (!adapter) {
    throw new Error(
      `Unknown agent "${id}". Name one of: ${adapters.map((known) => known.id).join(', ')}.`,
    );
  }
  return adapter;
}

export function isOnPath(command: string): boolean {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.some((folder) =>
    endings.some((ending) => existsSync(join(folder, command + ending))),
  );
}

export function isPresent({ home, command }: Adapter): boolean {
  return (home !== undefined && existsSync(home())) || (command !== undefined && isOnPath(command));
}

/** True of every agent above us, since one agent can be started inside another. */
export function isInside({ markers = [] }: Adapter): boolean {
  return markers.some((name) => process.env[name]);
}
