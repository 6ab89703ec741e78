// The five agents that need no manifest.
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import type { Adapter } from './contract.ts';
import { copilot } from './copilot/index.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode/index.ts';

export const BUILT_IN: Adapter[] = [claude, codex, gemini, opencode, copilot];
