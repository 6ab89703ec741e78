// Says how far each agent is set up.
import type { Adapter } from '../agents/contract.ts';
import { isPresent } from '../agents/lookup.ts';
import type { Obstacle } from '../agents/obstacle.ts';
import { OBSTACLES } from '../agents/obstacle-checks.ts';
import { changesFor, installedHook } from './changes.ts';
import { readText } from './files.ts';
import { parseSettings } from './json-edit.ts';

export const SCOPES = ['user', 'project'] as const;
export type Scope = (typeof SCOPES)[number];

export interface ScopeStatus {
  /** `outdated`: some of our entries are there, and `install` would change something. */
  state: 'installed' | 'outdated' | 'absent' | 'error';
  error?: string;
}

export interface Status extends Record<Scope, ScopeStatus> {
  id: string;
  displayName: string;
  detected: boolean;
}

/** In the home folder, an agent's project folder is its user folder. */
export function isUserFolder(adapter: Adapter, project: string): boolean {
  const firstFile = (scope: Scope) => adapter.install?.(scope, project)[0]?.file;
  return firstFile('user') === firstFile('project');
}

export function statusOf(adapter: Adapter, project: string): Status {
  const statusIn = (scope: Scope): ScopeStatus => {
    if (scope === 'project' && isUserFolder(adapter, project)) return { state: 'absent' };
    const entries = adapter.install?.(scope, project) ?? [];
    try {
      if (changesFor('uninstall', entries).length === 0) return { state: 'absent' };
      return { state: changesFor('install', entries).length === 0 ? 'installed' : 'outdated' };
    } catch (error) {
      return { state: 'error', error: (error as Error).message };
    }
  };
  return {
    id: adapter.id,
    displayName: adapter.displayName,
    detected: isPresent(adapter),
    user: statusIn('user'),
    project: statusIn('project'),
  };
}

/** What keeps the agent from running the hook that is installed in this scope. */
export function obstacleTo(adapter: Adapter, scope: Scope, project: string): Obstacle | undefined {
  let reading = '';
  function read(file: string): string | undefined {
    reading = file;
    return readText(file);
  }
  function readJson(file: string): unknown {
    const text = read(file);
    return text?.trim() ? parseSettings(text) : undefined;
  }
  const hook = installedHook(adapter.install?.(scope, project) ?? []);
  try {
    return OBSTACLES[adapter.id]({ project, hook, readText: read, readJson });
  } catch (error) {
    const detail = `${reading} cannot be read: ${(error as Error).message}.`;
    return { detail, remedy: 'Mend that file.' };
  }
}

export function describeStatus(status: Status): string {
  const scopes = SCOPES.filter((scope) => status[scope].state !== 'absent').map(
    (scope) => status[scope].error ?? `${status[scope].state} (${scope})`,
  );
  const absent = status.detected ? 'not installed' : 'agent not found';
  return status.displayName.padEnd(13) + (scopes.join(', ') || absent);
}
