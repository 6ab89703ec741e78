// Gemini CLI drops the history when an interactive resume has a prompt. So one headless turn
// delivers the handoff.
import { randomUUID } from 'node:crypto';
import type { Launcher } from '../launch.ts';

const GEMINI = { program: 'gemini', npmPackage: '@google/gemini-cli' };

export const launch: Launcher = {
  async start({ text, resume, flags, run }) {
    const id = resume?.id ?? randomUUID();
    const args = [...flags, `--resume=${id}`];
    // It would send the file behind any @path in the text.
    await run(
      { ...GEMINI, args: resume ? args : [...flags, `--session-id=${id}`] },
      text.replaceAll('@', '\\@'),
    );
    return { ...GEMINI, args };
  },
  restore: (message) => message.replaceAll('\\@', '@'),
};
