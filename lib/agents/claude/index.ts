import { join } from 'node:path';
import type { Adapter } from '../contract.ts';
import { SKILL_COMMAND, skillFiles, WAIT_SECONDS } from '../skills.ts';
import { hook } from './hook.ts';
import { launch } from './launch.ts';
import { conversations, current, home, read } from './transcript.ts';

export const claude: Adapter = {
  id: 'claude',
  displayName: 'Claude Code',
  command: 'claude',
  home,
  // Not CLAUDECODE, which its editor extensions also set in the person's own terminals.
  markers: ['CLAUDE_CODE_CHILD_SESSION', 'CLAUDE_CODE_SESSION_ID', 'CLAUDE_PID'],
  install(scope, project) {
    const folder = scope === 'user' ? home() : join(project, '.claude');
    const file = join(folder, 'settings.json');
    const hooks = [
      { type: 'command', command: 'contextbridge hook claude', timeout: WAIT_SECONDS },
    ];
    return [
      { file, list: ['hooks', 'PermissionRequest'], item: { matcher: 'ExitPlanMode', hooks } },
      { file, list: ['permissions', 'allow'], item: `Bash(${SKILL_COMMAND} *)` },
      // On Windows without Git Bash, this is its only shell tool.
      { file, list: ['permissions', 'allow'], item: `PowerShell(${SKILL_COMMAND} *)` },
      // In the sandbox, listening succeeds but no browser can reach the port.
      { file, list: ['sandbox', 'excludedCommands'], item: `${SKILL_COMMAND} *` },
      ...skillFiles(folder),
    ];
  },
  hook,
  conversations,
  current,
  read,
  launch,
};
