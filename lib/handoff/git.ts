// The state of the project's repository, for the target to start from.
import { fence } from '../review/place.ts';
import { git, gitWithoutFilters } from '../system/git.ts';
import { sanitize } from './compose.ts';

const MOST_LINES = 40;
const STATUS = [
  ...['-c', 'color.status=false'],
  ...['-c', 'core.quotePath=false'],
  'status',
  '--short',
  '--branch',
  // To see a submodule's changed files, git would run there, under that one's configuration.
  '--ignore-submodules=dirty',
];
const LOG = ['log', '-5', '--no-color', '--format=%h %s'];

function firstLines(output: string): string {
  const lines = output.trimEnd().split('\n');
  const more = lines.length > MOST_LINES ? [`… and ${lines.length - MOST_LINES} more`] : [];
  return [...lines.slice(0, MOST_LINES), ...more].join('\n');
}

/** `root` holds `.git`. Gives nothing if git is missing or cannot give the status. */
export async function gitState(root: string, project: string): Promise<string | undefined> {
  const [status, commits] = await Promise.all([
    gitWithoutFilters(root, project, STATUS).then(firstLines, () => ''),
    // This fails before the first commit.
    git(root, project, LOG).then(firstLines, () => ''),
  ]);
  if (!status) return undefined;
  return [
    '## Git',
    'Branch and status:',
    fence(sanitize(status)),
    'Recent commits:',
    fence(sanitize(commits || 'None.')),
  ].join('\n\n');
}
