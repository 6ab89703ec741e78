import { join } from 'node:path';
import type { Adapter } from '../contract.ts';
import { folderFrom } from '../folders.ts';
import { skills, skillText } from '../skills.ts';
import { hook } from './hook.ts';
import { launch } from './launch.ts';
import { PLUGIN, SESSION_VARIABLE } from './plugin.ts';
import { conversations, current, read } from './transcript.ts';

const home = (): string => join(folderFrom('XDG_CONFIG_HOME', '.config'), 'opencode');

export const opencode: Adapter = {
  id: 'opencode',
  displayName: 'opencode',
  command: 'opencode',
  home,
  markers: ['OPENCODE', 'OPENCODE_PID', SESSION_VARIABLE],
  install(scope, project) {
    const folder = scope === 'user' ? home() : join(project, '.opencode');
    return [
      { file: join(folder, 'plugins', 'contextbridge.js'), text: PLUGIN },
      ...skills('Run it in the foreground.').map((skill) => ({
        file: join(folder, 'commands', `${skill.name}.md`),
        text: `${skillText(skill, [])}\n$ARGUMENTS\n`,
      })),
    ];
  },
  hook,
  conversations,
  current,
  read,
  launch,
};
