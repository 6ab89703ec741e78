// Codex runs a hook only while config.toml holds its hash, under its place in hooks.json.
import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { numberAt, textAt, valueAt } from '../json.ts';
import { type FindObstacle, switchedOff } from '../obstacle.ts';
import { readToml } from './toml.ts';
import { home } from './transcript.ts';

const DEFAULT_TIMEOUT = 600;

/** The keys are in alphabetical order, as Codex hashes them. */
function hashOf(entry: unknown): string {
  const hook = {
    async: valueAt(entry, 'async') === true,
    command: textAt(entry, 'command'),
    statusMessage: valueAt(entry, 'statusMessage') ?? undefined,
    timeout: numberAt(entry, 'timeout') ?? DEFAULT_TIMEOUT,
    type: 'command',
  };
  const identity = JSON.stringify({ event_name: 'stop', hooks: [hook] });
  return `sha256:${createHash('sha256').update(identity).digest('hex')}`;
}

export const obstacle: FindObstacle = ({ project, hook, readText }) => {
  const read = (file: string): unknown => readToml(readText(file) ?? '');
  const config = join(home(), 'config.toml');
  const files = [join(project, '.codex', 'config.toml'), config];
  const off =
    switchedOff(files, read, ['features', 'hooks'], false) ??
    switchedOff(files, read, ['features', 'codex_hooks'], false);
  if (off || !hook) return off;

  const { file, group, index, entry } = hook;
  const states = valueAt(read(config), 'hooks', 'state');
  const trusted = [file, join(realpathSync(dirname(file)), basename(file))]
    .map((path) => valueAt(states, `${path}:stop:${group}:${index}`))
    .find((state) => textAt(state, 'trusted_hash') === hashOf(entry));
  if (!trusted) {
    return {
      detail: `Codex does not trust our hook in ${file}, and so does not run it.`,
      remedy: 'Start Codex and answer "Hooks need review", or trust it under /hooks.',
    };
  }
  if (valueAt(trusted, 'enabled') !== false) return undefined;
  return { detail: `Our hook is off in ${config}.`, remedy: 'Turn it on under /hooks in Codex.' };
};
