// Each built-in agent's hook, apart from the rest of its adapter, so that running one loads nothing
// else.
import type { Hook } from './contract.ts';

export const HOOKS = new Map<string, () => Promise<{ hook: Hook }>>([
  ['claude', () => import('./claude/hook.ts')],
  ['codex', () => import('./codex/hook.ts')],
  ['gemini', () => import('./gemini/hook.ts')],
  ['opencode', () => import('./opencode/hook.ts')],
  ['copilot', () => import('./copilot/hook.ts')],
]);
