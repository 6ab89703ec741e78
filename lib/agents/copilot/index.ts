import { join } from 'node:path';
import type { Adapter } from '../contract.ts';
import { SIGNATURE, skillFiles, WAIT_SECONDS } from '../skills.ts';
import { hook } from './hook.ts';
import { launch } from './launch.ts';
import { conversations, current, home, read } from './transcript.ts';

export const copilot: Adapter = {
  id: 'copilot',
  displayName: 'Copilot CLI',
  command: 'copilot',
  home,
  markers: ['COPILOT_CLI', 'COPILOT_AGENT_SESSION_ID'],
  install(scope, project) {
    const folder = scope === 'user' ? home() : join(project, '.github');
    const command = 'contextbridge hook copilot';
    const entry = {
      comment: SIGNATURE,
      type: 'command',
      matcher: 'exit_plan_mode',
      bash: command,
      powershell: command,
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
