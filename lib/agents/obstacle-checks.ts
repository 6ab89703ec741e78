// For `doctor`: settings of an agent's own that keep it from running a hook that is installed.
import { obstacle as claude } from './claude/obstacle.ts';
import { obstacle as codex } from './codex/obstacle.ts';
import { obstacle as copilot } from './copilot/obstacle.ts';
import { obstacle as gemini } from './gemini/obstacle.ts';
import type { FindObstacle } from './obstacle.ts';
import { obstacle as opencode } from './opencode/obstacle.ts';

export const OBSTACLES: Record<string, FindObstacle> = { claude, codex, gemini, opencode, copilot };
