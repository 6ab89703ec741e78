// Runs git in a repository that the agent can write to, so its configuration is not trusted.
import { capture } from '../system/spawn.ts';

/** The agent could put a FIFO where git looks for a file. */
const PATIENCE_SECONDS = 10;

/** With these, git starts no program that the repository names, and writes nothing. */
const OPTIONS = [
  '--no-pager',
  '--no-optional-locks',
  ...['-c', 'core.fsmonitor='],
  ...['-c', 'core.hooksPath=/dev/null'],
  ...['-c', 'safe.bareRepository=explicit'],
];

/**
 * Variables such as `GIT_DIR`, which git gives its own hooks, would point at another repository.
 */
const isLeftOut = (name: string): boolean =>
  /^GIT_(?!CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/i.test(name);

function environment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !isLeftOut(name));
  // A partial clone fetches what it lacks, through a program that its configuration names.
  return { ...Object.fromEntries(kept), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
}

/** `root` holds `.git`. Naming it overrules `core.worktree`. */
function git(root: string, folder: string, args: string[]): Promise<string> {
  const place = ['-C', folder, `--work-tree=${root}`];
  return capture(['git', ...OPTIONS, ...place, ...args], {
    env: environment(),
    seconds: PATIENCE_SECONDS,
  });
}

/**
 * What git ignores in a folder, as in `notes.log` and `build/`. Gives nothing if git is missing,
 * cannot read the repository, or ignores the folder as a whole.
 */
export async function ignoredIn(root: string, folder: string): Promise<Set<string> | undefined> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  try {
    const ignored = new Set((await git(root, folder, args)).split('\0'));
    return ignored.has('./') ? undefined : ignored;
  } catch (error) {
    if (!(error as { timedOut?: boolean }).timedOut) return undefined;
    throw new Error(`git did not say within ${PATIENCE_SECONDS} seconds which files it ignores.`);
  }
}
