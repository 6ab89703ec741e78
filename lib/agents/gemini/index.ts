import { join } from 'node:path';
import type { Adapter } from '../contract.ts';
import { guardedHook, WINDOWS_PROGRAM } from '../hook-command.ts';
import { SIGNATURE, skills, WAIT_SECONDS } from '../skills.ts';
import { hook } from './hook.ts';
import { launch } from './launch.ts';
import { conversations, home, read } from './transcript.ts';

// On Windows it runs hooks and commands in PowerShell.
const PROGRAM = process.platform === 'win32' ? WINDOWS_PROGRAM : 'contextbridge';
const SKILL_COMMAND = `${PROGRAM} skill`;

const SKILLS = skills('Run it in the foreground.', SKILL_COMMAND);

// Never a rule for exit_plan_mode: one that allows it approves the plan whenever the hook fails.
const POLICY = `# ${SIGNATURE}
[[rule]]
toolName = "run_shell_command"
commandPrefix = "${SKILL_COMMAND}"
decision = "allow"
priority = 100
`;

export const gemini: Adapter = {
  id: 'gemini',
  displayName: 'Gemini CLI',
  command: 'gemini',
  home,
  markers: ['GEMINI_CLI', 'GEMINI_CLI_IN_SHELL'],
  install(scope, project) {
    const folder = scope === 'user' ? home() : join(project, '.gemini');
    const command = guardedHook(PROGRAM, 'gemini');
    const hooks = [{ type: 'command', command, timeout: WAIT_SECONDS * 1000 }];
    const policy = join(folder, 'policies', 'contextbridge.toml');
    return [
      {
        file: join(folder, 'settings.json'),
        list: ['hooks', 'BeforeTool'],
        item: { matcher: '^exit_plan_mode$', hooks },
        allowsComments: true,
      },
      // Gemini CLI reads no policy from a project.
      scope === 'user' ? { file: policy, text: POLICY } : { file: policy, text: '', retired: true },
      ...SKILLS.map(({ name, description, prompt }) => ({
        file: join(folder, 'commands', `${name}.toml`),
        text: `# ${SIGNATURE}\ndescription = "${description}"\nprompt = '''\n${prompt}'''\n`,
      })),
    ];
  },
  hook,
  conversations,
  read,
  launch,
};
