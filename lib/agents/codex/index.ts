import { dirname, join } from 'node:path';
import type { Adapter } from '../contract.ts';
import { SIGNATURE, SKILL_COMMAND, skillFiles, WAIT_SECONDS } from '../skills.ts';
import { hook } from './hook.ts';
import { launch } from './launch.ts';
import { conversations, current, home, read } from './transcript.ts';

export const codex: Adapter = {
  id: 'codex',
  displayName: 'Codex',
  command: 'codex',
  home,
  markers: ['CODEX_THREAD_ID', 'CODEX_SESSION_ID'],
  install(scope, project) {
    const folder = scope === 'user' ? home() : join(project, '.codex');
    // Codex trusts a hook by a hash of these fields, so any change here makes it ask every user
    // again.
    const hooks = [{ type: 'command', command: 'contextbridge hook codex', timeout: WAIT_SECONDS }];
    const pattern = JSON.stringify(SKILL_COMMAND.split(' '));
    return [
      { file: join(folder, 'hooks.json'), list: ['hooks', 'Stop'], item: { hooks } },
      // The sandbox forbids listening.
      {
        file: join(folder, 'rules', 'contextbridge.rules'),
        text: `# ${SIGNATURE}\nprefix_rule(pattern=${pattern}, decision="allow")\n`,
      },
      ...skillFiles(folder).flatMap((skill) => [
        skill,
        {
          file: join(dirname(skill.file), 'agents', 'openai.yaml'),
          text: `# ${SIGNATURE}\npolicy:\n  allow_implicit_invocation: false\n`,
        },
      ]),
    ];
  },
  afterInstall:
    'Codex runs a new hook only once you trust it. Start Codex and answer "Hooks need review".',
  hook,
  conversations,
  current,
  read,
  launch,
};
