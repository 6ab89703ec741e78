// `install`, `uninstall` and `install status`: our entries in the agents' own settings.

import { BUILT_IN } from '../agents/built-in.ts';
import type { Adapter, InstallEntry } from '../agents/contract.ts';
import { adapterNamed, isOnPath, isPresent } from '../agents/lookup.ts';
import { type Action, type Change, changesFor } from '../install/changes.ts';
import { applyAll, checkPossible } from '../install/files.ts';
import { describeStatus, isUserFolder, SCOPES, statusOf } from '../install/status.ts';
import { log } from '../log.ts';
import { print } from '../output.ts';
import { prompt } from '../prompt.ts';
import type { Call } from './call.ts';

export async function run({ name, args, flags }: Call): Promise<number> {
  const action = name as Action;
  const project = process.cwd();
  if (action === 'install' && args.join() === 'status') {
    return showStatus(project, flags.json === true);
  }
  if (flags.json) throw new Error('--json goes with "install status".');
  const scope = SCOPES.find((each) => each === (flags.scope ?? 'user'));
  if (!scope) throw new Error(`--scope must be user or project, not "${flags.scope}".`);

  let code = 0;
  const refuse = (error: unknown): void => {
    log('error', (error as Error).message);
    code = 1;
  };
  const work: { adapter: Adapter; changes: Change[] }[] = [];
  for (const adapter of chosenAdapters(action, args)) {
    try {
      if (scope === 'project' && isUserFolder(adapter, project)) {
        throw new Error(
          `In this folder, the project settings of ${adapter.displayName} ` +
            'are your user settings. Use --scope user.',
        );
      }
      const changes = changesFor(action, adapter.install?.(scope, project) ?? []);
      changes.forEach(checkPossible);
      work.push({ adapter, changes });
    } catch (error) {
      refuse(error);
    }
  }
  const pending = work.filter(({ changes }) => changes.length > 0);
  for (const { adapter, changes } of pending) {
    await print(
      `${adapter.displayName}\n${changes.map((change) => describe(action, change)).join('')}`,
    );
  }
  if (action === 'install' && !isOnPath('contextbridge')) {
    log(
      'warn',
      'The agents run "contextbridge" by name, and it is not on PATH. No review opens until it is.',
    );
  }
  if (pending.length === 0 && code === 0) await print('Nothing to change.\n');
  if (pending.length === 0 || flags['dry-run']) return code;
  if (!flags.yes && !(await confirmed())) throw new Error('Nothing was changed.');

  // The writing takes a moment, and a signal must not leave an agent half set up.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  for (const { adapter, changes } of pending) {
    try {
      applyAll(changes, (scope === 'user' && adapter.home?.()) || project);
      const next = (action === 'install' && adapter.afterInstall) || '';
      await print(`${`${adapter.displayName}: ${action}ed. ${next}`.trimEnd()}\n`);
    } catch (error) {
      refuse(error);
    }
  }
  return code;
}

function chosenAdapters(action: Action, ids: string[]): Adapter[] {
  if (ids.length > 0) return [...new Set(ids)].map((id) => adapterNamed(BUILT_IN, id));
  const found = action === 'install' ? BUILT_IN.filter(isPresent) : BUILT_IN;
  if (found.length > 0) return found;
  throw new Error(
    `Found none of these agents: ${BUILT_IN.map(({ id }) => id).join(', ')}. ` +
      'Name one to set it up anyway.',
  );
}

function describe(action: Action, { file, before, after, entries }: Change): string {
  const verb = after === undefined ? 'remove' : before === undefined ? 'create' : 'update';
  const sign = action === 'install' ? '+' : '-';
  const item = (entry: InstallEntry): string =>
    'list' in entry ? `    ${sign} ${entry.list.join('.')}: ${JSON.stringify(entry.item)}\n` : '';
  return `  ${verb} ${file}\n${entries.map(item).join('')}`;
}

async function confirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) {
    throw new Error('Nothing was changed: there is no terminal to ask on. Pass --yes.');
  }
  return /^y(es)?$/i.test(await prompt('Make these changes? [y/N] '));
}

async function showStatus(project: string, json: boolean): Promise<number> {
  const agents = BUILT_IN.map((adapter) => statusOf(adapter, project));
  const onPath = isOnPath('contextbridge');
  const lines = [
    ...agents.map(describeStatus),
    ...(onPath ? [] : ['contextbridge is not on PATH, so no agent can run it.']),
  ];
  await print(`${json ? JSON.stringify({ onPath, agents }) : lines.join('\n')}\n`);
  return 0;
}
