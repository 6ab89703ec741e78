// The real programs that the tests run, at pinned versions, in a cache that outlives the checkout.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const CACHE = join(
  process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
  'contextbridge-tests',
);

const platform = `linux-${process.arch}`;
const PI = '@earendil-works/pi-coding-agent';

/** `bin` is below node_modules. Install scripts are not run, so it is the platform's own binary where there is one. */
export const PROGRAMS = {
  claude: {
    name: '@anthropic-ai/claude-code',
    version: '2.1.358',
    bin: `@anthropic-ai/claude-code-${platform}/claude`,
  },
  codex: { name: '@openai/codex', version: '0.177.4', bin: '@openai/codex/bin/codex.js' },
  gemini: {
    name: '@google/gemini-cli',
    version: '0.72.0',
    bin: '@google/gemini-cli/bundle/gemini.js',
  },
  opencode: { name: 'opencode-ai', version: '1.19.5', bin: `opencode-${platform}/bin/opencode` },
  copilot: {
    name: '@github/copilot',
    version: '1.0.102',
    bin: `@github/copilot-${platform}/copilot`,
  },
  pi: { name: PI, version: '1.11.0', bin: `${PI}/dist/bundle/cli.js` },
  'pi-old': { name: PI, version: '0.85.1', bin: `${PI}/dist/bundle/cli.js` },
  node: { name: `node-${platform}`, version: '22.24.0', bin: `node-${platform}/bin/node` },
};

const folderOf = (id) => join(CACHE, `${id}-${PROGRAMS[id].version}`);

export const programPath = (id) => join(folderOf(id), 'node_modules', PROGRAMS[id].bin);

export function npmInstall(prefix, spec) {
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['install', '--prefix', prefix, ...flags, spec], { stdio: 'inherit' });
}

export function installPrograms() {
  mkdirSync(CACHE, { recursive: true });
  for (const [id, { name, version }] of Object.entries(PROGRAMS)) {
    if (existsSync(folderOf(id))) continue;
    // An interrupted install must not pass for a finished one.
    const draft = mkdtempSync(join(CACHE, 'draft-'));
    npmInstall(draft, `${name}@${version}`);
    renameSync(draft, folderOf(id));
  }
}
