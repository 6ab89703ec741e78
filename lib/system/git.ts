// The only module that runs git. The agent can write to the repository, so the repository's
// configuration is not trusted.
import { capture } from './spawn.ts';

/** The agent could put a FIFO where git looks for a file. */
export const PATIENCE_SECONDS = 10;

/** With these, git starts no pager, file monitor, hook or signature checker, and writes nothing. */
const OPTIONS = [
  '--no-pager',
  '--no-optional-locks',
  ...['-c', 'core.fsmonitor='],
  ...['-c', 'core.hooksPath=/dev/null'],
  ...['-c', 'log.showSignature=false'],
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
export function git(root: string, folder: string, args: string[]): Promise<string> {
  const place = ['-C', folder, `--work-tree=${root}`];
  return capture(['git', ...OPTIONS, ...place, ...args], {
    env: environment(),
    seconds: PATIENCE_SECONDS,
  });
}

/**
 * As `git`, for a command such as `status`, which passes files through the filters that their
 * attributes name. No option turns all filters off, so each configured one is emptied by name.
 * A submodule has filters of its own: `args` must keep git from looking at its files.
 */
export async function gitWithoutFilters(
  root: string,
  folder: string,
  args: string[],
): Promise<string> {
  const keys = await git(root, folder, ['config', '--list', '--name-only', '-z']);
  const filters = new Set(
    keys.split('\0').flatMap((key) => /^(filter\..*)\.[^.]+$/s.exec(key)?.[1] ?? []),
  );
  const options = [...filters].flatMap((filter) => {
    // `-c` ends a key at its first `=`, and an argument cannot hold bytes that are not UTF-8.
    if (/[=\uFFFD]/.test(filter)) throw new Error('A git filter cannot be turned off.');
    return ['clean=', 'smudge=', 'process=', 'required=false'].flatMap((setting) => [
      '-c',
      `${filter}.${setting}`,
    ]);
  });
  return git(root, folder, [...options, ...args]);
}
