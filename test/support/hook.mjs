// Runs `contextbridge hook` as an agent would, on a transcript that the test writes.
import assert from 'node:assert/strict';
import { store } from '../agents/support/transcripts.mjs';
import { client, sandbox, start } from './command.mjs';

/**
 * `change` overrides fields of the input. `prepare` gets what was stored, before the hook starts.
 */
export function hook(t, id, steps, { box = sandbox(t), env, change, prepare, node } = {}) {
  const stored = store(box, id, steps);
  prepare?.(stored);
  const input = JSON.stringify({ ...stored.input, ...change });
  const running = start(t, ['hook', id], { box, input, node, env: { ...stored.env, ...env } });
  return { ...running, ...stored };
}

export async function answered(running, submission) {
  const page = client(await running.link);
  const review = await page.review();
  await page.submit(submission);
  const { code, stdout } = await running.done;
  assert.equal(code, 0);
  return { review, stdout, reply: stdout && JSON.parse(stdout) };
}
