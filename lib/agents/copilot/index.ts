import { join } from 'node:path';
import type { Adapter } from '../contract.ts';
import { guardedHook, WINDOWS_PROGRAM } from '../hook-command.ts';
import { SIGNATURE, skillFiles, WAIT_SECONDS } from '../skills.ts';
import { hook } from './hook.ts';
import { launch } from './launch.ts';
import { conversations, current, home, read } from './transcript.ts';

/** VS Code reads this file too, ignores the matcher, and would start Node before every tool. */
const ONLY_FOR_PLANS =
  'input=$(cat); case "$input" in *exit_plan_mode*) ;; *) exit 0 ;; esac; printf %s "$input" |';

export const copilot: Adapter = {
  id: 'copilot',
  displayName: 'Copilot CLI',
  command: 'copilot',
  home,
  markers: ['COPILOT_CLI', 'COPILOT_AGENT_SESSION_ID'],
  install(scope, project) {
    const folder = scope === 'user' ? home() : join(project, '.github');
    const entry = {
      comment: SIGNATURE,
      type: 'command',
      matcher: 'exit_plan_mode',
      bash: `${ONLY_FOR_PLANS} ${guardedHook('contextbridge', 'copilot')}`,
      powershell: guardedHook(WINDOWS_PROGRAM, 'copilot'),
    };
    const settings = {
      version: 1,
      hooks: { preToolUse: [{ ...entry, timeoutSec: WAIT_SECONDS }] },
    };
    return [
      {
        file: join(folder, 'hooks', 'contextbridge.json'),
        text: `${JSON.stringify(settings, null, 2)}\n`,
      },
      ...skillFiles(folder),
    ];
  },
  hook,
  conversations,
  current,
  read,
  launch,
};
