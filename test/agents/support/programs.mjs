// The real programs that the tests run, at pinned versions.
import { cachedPath, installCached } from '../../support/cache.mjs';

const platform = `linux-${process.arch}`;
const PI = '@earendil-works/pi-coding-agent';

/**
 * `bin` is below node_modules. Install scripts are not run, so it is the platform's own binary
 * where there is one.
 */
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

export const programPath = (id) => cachedPath(id, PROGRAMS[id]);

export function installPrograms() {
  for (const [id, program] of Object.entries(PROGRAMS)) installCached(id, program);
}
