// opencode ignores the prompt of an interactive resume. So one headless turn delivers the handoff.
import { randomBytes } from 'node:crypto';
import type { Launcher, Start } from '../launch.ts';

const OPENCODE = { program: 'opencode', npmPackage: 'opencode-ai' };

/**
 * A conversation that `opencode run` starts may never ask the user a question, so we import an
 * empty one.
 */
async function create({ id: handoff, save, run }: Start): Promise<string> {
  const id = `ses_${randomBytes(13).toString('hex')}`;
  const time = { created: Date.now(), updated: Date.now() };
  // The import puts in the real project.
  const place = { projectID: 'global', directory: process.cwd() };
  const info = { id, slug: `handoff-${handoff}`, title: 'Handoff', version: '1', time, ...place };
  await run({
    ...OPENCODE,
    args: ['import', save('empty.json', JSON.stringify({ info, messages: [] }))],
  });
  return id;
}

export const launch: Launcher = {
  async start(start) {
    const args = [`--session=${start.resume?.id ?? (await create(start))}`, ...start.flags];
    await start.run({ ...OPENCODE, args: ['run', ...args] }, start.text);
    return { ...OPENCODE, args };
  },
};
