// The state of the project's repository, for the target to start from.

import { fence } from '../review/place.ts';
import { capture } from '../system/spawn.ts';
import { safe } from './compose.ts';

const MOST_LINES = 40;
/** With these, git writes nothing and starts no file monitor or signature checker. */
const GIT = [
  'git',
  '--no-optional-locks',
  '-c',
  'core.fsmonitor=false',
  '-c',
  'log.showSignature=false',
];

/** Empty where there is no git, no repository or no commit. */
async function ask(project: string, ...args: string[]): Promise<string> {
  const output = await capture([...GIT, ...args], { cwd: project }).catch(() => '');
  const lines = output.trimEnd().split('\n');
  const more = lines.length > MOST_LINES ? [`… and ${lines.length - MOST_LINES} more`] : [];
  return [...lines.slice(0, MOST_LINES), ...more].join('\n');
}

export async function gitState(project: string): Promise<string | undefined> {
  const [status, commits] = await Promise.all([
    ask(
      project,
      '-c',
      'color.status=false',
      '-c',
      'core.quotePath=false',
      'status',
      '--short',
      '--branch',
    ),
    ask(project, 'log', '-5', '--no-color', '--format=%h %s'),
  ]);
  if (!status) return undefined;
  return `## Git\n\nBranch and status:\n\n${fence(safe(status))}\n\nRecent commits:\n\n${fence(safe(commits || 'None.'))}`;
}
