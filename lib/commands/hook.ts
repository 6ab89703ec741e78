// `hook <agent>`: what an agent's hook runs. Codex runs it after every turn, so it loads little
// until it has a plan.
import { readFileSync } from 'node:fs';
import type { Hook } from '../agents/contract.ts';
import { HOOKS } from '../agents/hooks.ts';
import { log } from '../log.ts';
import { print } from '../output.ts';
import type { Call } from './call.ts';

/** Always exits with 0 and at most one reply: some agents take an exit code for a verdict. */
export async function run({ args: [id = ''] }: Call): Promise<number> {
  const load = HOOKS.get(id);
  if (!load)
    throw new Error(`Unknown agent "${id}". Name one of: ${[...HOOKS.keys()].join(', ')}.`);
  const { hook } = await load();
  const answered = await answer(id, hook).catch((error: Error) => {
    log('error', error.message);
    return false;
  });
  if (!answered && hook.abstain) await print(`${hook.abstain}\n`);
  return 0;
}

/** Gives whether a reply was printed. */
async function answer(id: string, hook: Hook): Promise<boolean> {
  const input = readHookInput();
  if (isUnattended()) return false;
  const proposal = await hook.read(input);
  if (!proposal?.plan.trim()) return false;
  if (proposal.settled) {
    await print(`${JSON.stringify(proposal.settled)}\n`);
    return true;
  }
  const { reviewProposal } = await import('./hook-review.ts');
  return reviewProposal(id, proposal);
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
