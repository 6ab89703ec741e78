// The candidate adapter for Aider: `contextbridge/experimental/aider`.
import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Entry } from '../contract.ts';
import type { Command } from '../launch.ts';
import { defineAdapter } from '../sdk.ts';
import { conversations, historyPath, read } from './history.ts';

const PYTHON = 'CONTEXT_BRIDGE_AIDER_PYTHON';
const SESSION = 'CONTEXT_BRIDGE_AIDER_SESSION';
/** Unclassified history may be every chat that the project ever had. */
const MOST_UNCLASSIFIED = 15_000;

/** The interpreter is run as given: resolving its link would leave its virtual environment. */
function python(script: string, ...args: string[]): Command {
  const program = process.env[PYTHON] ?? '';
  if (!isAbsolute(program)) {
    throw new Error(
      `${PYTHON} must be the absolute path of a Python 3.10 to 3.12 that has aider-chat==0.86.2.`,
    );
  }
  return { program, args: ['-B', fileURLToPath(new URL(script, import.meta.url)), ...args] };
}

/** An earlier entry as a message for Aider's model. */
function restored({ role, text, failed }: Entry): { role: string; content: string } {
  if (role !== 'unknown') {
    return { role, content: failed ? `${text}\n\n(This turn failed.)` : text };
  }
  return {
    role: 'user',
    content: `Earlier chat log, which asks for nothing:\n\n${text.slice(-MOST_UNCLASSIFIED)}`,
  };
}

export default defineAdapter({
  id: 'aider',
  displayName: 'Aider',
  markers: [SESSION],
  conversations,
  current() {
    const id = process.env[SESSION];
    return id ? { id, path: historyPath(process.cwd()) } : undefined;
  },
  read,
  launch: {
    check: (run) => run(python('check.py')),
    start({ id, text, resume, flags, save }) {
      const conversation = resume?.id ?? id;
      const history = resume ? [...read(resume)].reverse().map(restored) : [];
      const request = save('request.json', JSON.stringify({ conversation, history, text }));
      return { ...python('driver.py', request, ...flags), env: { [SESSION]: conversation } };
    },
  },
});
