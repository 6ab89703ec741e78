// `hook <agent>`: what an agent's hook runs. Codex runs it after every turn, so it loads little until it has a plan.
import { readFileSync } from 'node:fs';
import { BUILT_IN } from '../agents/built-in.ts';
import type { Hook, Proposal } from '../agents/contract.ts';
import { adapterNamed } from '../agents/lookup.ts';
import { INPUT_LIMIT } from '../input.ts';
import { log } from '../log.ts';
import { print } from '../output.ts';
import type { Call } from './table.ts';

const UNOPENED_SECONDS = 600;

/** Anything but an answer leaves the decision to the agent's own dialog. Some agents take an exit code for a verdict. */
export async function run({ args: [id = ''] }: Call): Promise<number> {
  const { hook, displayName } = adapterNamed(BUILT_IN, id);
  if (!hook) throw new Error(`${displayName} has no hook.`);
  try {
    const input = readHookInput();
    const proposal = isUnattended() ? undefined : await hook.read(input);
    if (proposal?.plan.trim() && (await review(displayName, hook, proposal))) return 0;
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

/** Gives whether the agent was answered. */
async function review(agent: string, hook: Hook, proposal: Proposal): Promise<boolean> {
  const { plan, project, conversation, answered } = proposal;
  if (plan.length > INPUT_LIMIT) throw new Error('The plan is too large to review.');
  const [{ whileAwaited }, { earlierRounds }, { loadSettings }, { conduct }] = await Promise.all([
    import('../agents/caller.ts'),
    import('../agents/rounds.ts'),
    import('../settings.ts'),
    import('./conduct.ts'),
  ]);
  const signal = whileAwaited(agent, answered);
  const earlier = await earlierRounds(proposal, hook.silentApproval).catch((error: NodeJS.ErrnoException) => {
    log('warn', `Earlier rounds cannot be read (${error.code ?? error.name}).`);
    return undefined;
  });
  if (earlier?.approved?.trim() === plan.trim()) return false;
  const { approvalMode } = loadSettings();
  await conduct(
    {
      text: plan,
      kind: 'plan',
      project: project || process.cwd(),
      agent,
      conversation: conversation?.id || undefined,
      wording: hook.wording,
      previous: earlier?.previous,
    },
    {
      signal,
      unopenedSeconds: UNOPENED_SECONDS,
      reply({ verdict, general, comments }, feedback) {
        const notes = general !== '' || comments.length > 0;
        return `${JSON.stringify(proposal.reply({ approved: verdict === 'approved', feedback, notes, approvalMode }))}\n`;
      },
    },
  );
  return true;
}
