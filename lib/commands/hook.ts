// `hook <agent>`: what an agent's hook runs. Codex runs it after every turn, so it loads little until it has a plan.
import { readFileSync } from 'node:fs';
import { HOOKS } from '../agents/hooks.ts';
import { log } from '../log.ts';
import { print } from '../output.ts';
import type { Call } from './call.ts';

/** Anything but an answer leaves the decision to the agent's own dialog. Some agents take an exit code for a verdict. */
export async function run({ args: [id = ''] }: Call): Promise<number> {
  const load = HOOKS.get(id);
  if (!load)
    throw new Error(`Unknown agent "${id}". Name one of: ${[...HOOKS.keys()].join(', ')}.`);
  const { hook } = await load();
  try {
    const input = readHookInput();
    const proposal = isUnattended() ? undefined : await hook.read(input);
    if (
      proposal?.plan.trim() &&
      (await (await import('./hook-review.ts')).reviewProposal(id, proposal))
    )
      return 0;
  } catch (error) {
    log('error', (error as Error).message);
  }
  if (hook.abstain) await print(`${hook.abstain}\n`);
  return 0;
}

const isUnattended = (): boolean => !['', '0', 'false'].includes(process.env.CI ?? '');

function readHookInput(): unknown {
  const text = readFileSync(0, 'utf8');
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the input.
    throw new Error('The hook input is not JSON.');
  }
}
