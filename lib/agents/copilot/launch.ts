// Copilot CLI takes an interactive prompt only as an argument. So one headless turn delivers the
// handoff.
import { randomUUID } from 'node:crypto';
import type { Launcher } from '../launch.ts';

export const launch: Launcher = {
  async start({ text, resume, flags, run }) {
    // This flag resumes the conversation if it exists, and starts it if not.
    const args = [`--session-id=${resume?.id ?? randomUUID()}`, ...flags];
    const command = { program: 'copilot', npmPackage: '@github/copilot', args };
    await run(command, text);
    return command;
  },
};
