// Pi and Aider on a test machine: their setups, the manifest that loads them, and a real Aider to
// run.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { CACHE } from '../../support/cache.mjs';
import { BIN } from '../../support/command.mjs';
import { programPath } from './programs.mjs';

const AIDER = join(CACHE, 'aider-0.86.2');
export const AIDER_PYTHON = join(AIDER, 'bin/python');

/** PYTHON names a Python 3.10 to 3.12, where `python3` is none. */
export function installAider() {
  if (existsSync(AIDER)) return;
  const draft = mkdtempSync(join(CACHE, 'draft-'));
  execFileSync(process.env.PYTHON ?? 'python3', ['-m', 'venv', draft], { stdio: 'inherit' });
  execFileSync(join(draft, 'bin/python'), ['-m', 'pip', 'install', '-q', 'aider-chat==0.86.2'], {
    stdio: 'inherit',
  });
  renameSync(draft, AIDER);
}

export const resolveInstalled = (name) => createRequire(realpathSync(BIN)).resolve(name);

function manifestIn(home) {
  const modules = ['pi', 'aider'].map((id) => resolveInstalled(`contextbridge/experimental/${id}`));
  writeFileSync(join(home, 'adapters.json'), JSON.stringify({ apiVersion: 1, modules }));
  return { CONTEXT_BRIDGE_ADAPTERS: join(home, 'adapters.json') };
}

/** Pi needs a newer Node than we do. */
export function usePi(bin, program) {
  const script = `#!/bin/sh\nexec '${programPath('node')}' '${programPath(program)}' "$@"\n`;
  writeFileSync(join(bin, 'pi'), script, { mode: 0o755 });
}

export function pi({ url, home, bin }) {
  usePi(bin, 'pi');
  const mock = {
    baseUrl: `${url}/v1`,
    api: 'openai-completions',
    apiKey: 'dummy',
    models: [{ id: 'mock' }],
  };
  return {
    ownProgram: true,
    ready: /mock/,
    env: { ...manifestIn(home), PI_OFFLINE: '1', PI_TELEMETRY: '0' },
    files: {
      '.pi/agent/models.json': { providers: { mock } },
      '.pi/agent/settings.json': { defaultProvider: 'mock', defaultModel: 'mock' },
    },
  };
}

export function aider({ url, home }) {
  const off = [
    'analytics',
    'check-update',
    'show-release-notes',
    'show-model-warnings',
    'gitignore',
  ];
  const settings = [
    'model: openai/mock',
    'map-tokens: 0',
    `openai-api-base: ${url}/v1`,
    'openai-api-key: dummy',
  ];
  return {
    ownProgram: true,
    ready: /^> *$/m,
    env: {
      ...manifestIn(home),
      CONTEXT_BRIDGE_AIDER_PYTHON: AIDER_PYTHON,
      LITELLM_LOCAL_MODEL_COST_MAP: 'True',
    },
    files: { '.aider.conf.yml': [...settings, ...off.map((name) => `${name}: false`)].join('\n') },
  };
}
// Aider never sends tools. Its only other request asks for a summary of a long chat.
aider.isAside = (body) => !body.stream;
