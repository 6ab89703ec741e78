// The two on-demand commands, in words that suit any agent: some agents load each other's skills.
import { join } from 'node:path';
import type { InstallEntry } from './contract.ts';

/**
 * Marks a whole file as ours, so that `install` and `uninstall` leave a user's file of the same
 * name alone.
 */
export const SIGNATURE = 'Written by contextbridge install';

/** The only command that an agent may run unasked. It takes no flags. */
export const SKILL_COMMAND = 'contextbridge skill';

/** Four days. An agent's usual time-out would cut a review short. */
export const WAIT_SECONDS = 345_600;

const SKILLS = [
  {
    name: 'planbridge-open',
    description: 'Open a file in the browser for the user to review',
    args: "open '<path>'",
    task:
      'The user wants to review the file that they named. ' +
      'Put its absolute path in this command and run it:',
  },
  {
    name: 'planbridge-last',
    description: 'Open your last message in the browser for the user to review',
    args: 'last',
    task:
      'The user wants to review your last message. Do not retype it. ' +
      'Run this command, which finds it:',
  },
];

export interface Skill {
  name: string;
  description: string;
  prompt: string;
}

/** `waiting` tells the model how to outlast its shell tool's time-out. */
export function skills(waiting: string, command = SKILL_COMMAND): Skill[] {
  return SKILLS.map(({ name, description, args, task }) => ({
    name,
    description,
    prompt: `# ${name}

${task}

    ${command} ${args}

Run it alone: no pipe, redirection, variable or \`~\`.
It waits while the user reads, which can take hours.
${waiting}

Its output is the user's own review. Follow it.
If it is cut short and names a file, read all of that file.
If it exits with an error, nothing is approved: say so and stop.
`,
  }));
}

/** A markdown file with front matter. `fields` are whole lines of it. */
export function skillText({ description, prompt }: Skill, fields: string[]): string {
  return [
    '---',
    `# ${SIGNATURE}`,
    ...fields,
    `description: ${description}`,
    '---',
    '',
    prompt,
  ].join('\n');
}

/** One text for all agents, since users link their skills folders to each other. */
const WAITING = `Run it in the foreground, and never stop it.

- If your shell tool takes a \`timeout\`, give it \`timeout: 600000\`. If the tool returns or moves
  the command to the background while it still runs, read its output once it ends.
- If the result has a \`session_id\`, nothing wakes you when it ends. Call \`write_stdin\` with
  that id, empty \`chars\` and \`yield_time_ms: 300000\` until it exits, and keep the output of
  every call. Do not end your turn before then.
- If you run it from a script that has \`notify()\`, a long result is cut and saved nowhere. So
  give every call \`max_output_tokens: 1000000\`, and pass the output to
  \`notify()\` 100 lines at a time.`;

/**
 * The skills as `<folder>/skills/<name>/SKILL.md`. Only the user can start them, where the agent
 * knows that field.
 */
export function skillFiles(folder: string): InstallEntry[] {
  return skills(WAITING).map((skill) => ({
    file: join(folder, 'skills', skill.name, 'SKILL.md'),
    text: skillText(skill, [`name: ${skill.name}`, 'disable-model-invocation: true']),
  }));
}
