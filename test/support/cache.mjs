// Programs from npm, at pinned versions, in a cache that outlives the checkout.
// A program is { name, version, bin }, where `bin` is its path below node_modules.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const CACHE = join(
  process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
  'contextbridge-tests',
);

const folderOf = (id, { version }) => join(CACHE, `${id}-${version}`);

export const cachedPath = (id, program) => join(folderOf(id, program), 'node_modules', program.bin);

export function npmInstall(prefix, spec, moreFlags = []) {
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error', ...moreFlags];
  execFileSync('npm', ['install', '--prefix', prefix, ...flags, spec], { stdio: 'inherit' });
}

/** Installs a program unless the cache has it, and gives its path. */
export function installCached(id, program, npmFlags) {
  if (!existsSync(folderOf(id, program))) {
    mkdirSync(CACHE, { recursive: true });
    // An interrupted install must not pass for a finished one.
    const draft = mkdtempSync(join(CACHE, 'draft-'));
    npmInstall(draft, `${program.name}@${program.version}`, npmFlags);
    renameSync(draft, folderOf(id, program));
  }
  return cachedPath(id, program);
}
