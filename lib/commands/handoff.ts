// `handoff`: continue this project's conversation in another agent.
import { isatty } from 'node:tty';
import type { Adapter } from '../agents/contract.ts';
import { adapterNamed, isInside } from '../agents/lookup.ts';
import { loadAdapters } from '../agents/manifest.ts';
import { earlierDealings, sourcesThatFit } from '../handoff/choose.ts';
import { draft } from '../handoff/draft.ts';
import { gitState } from '../handoff/git.ts';
import { arrivalsIn, readHistory } from '../handoff/history.ts';
import { afterLeaving } from '../handoff/later.ts';
import { pick } from '../handoff/pick.ts';
import { checkTarget, startTarget } from '../handoff/start.ts';
import { log } from '../log.ts';
import { print } from '../output.ts';
import { handoffText } from '../review/handoff.ts';
import type { Review } from '../review/types.ts';
import type { Call } from './call.ts';
import { conduct } from './conduct.ts';

const NO_EDITS = { general: '', comments: [] };

function possibleSources(
  adapters: Adapter[],
  target: Adapter,
  from: string | undefined,
): Adapter[] {
  if (from === undefined) return adapters.filter((adapter) => adapter !== target && adapter.read);
  const source = adapterNamed(adapters, from);
  if (source === target) throw new Error('--from must name another agent than the target.');
  if (!source.read) throw new Error(`The ${source.id} adapter cannot read conversations.`);
  return [source];
}

export async function run({ args, flags, passed }: Call): Promise<number> {
  if (args.length - passed.length !== 1) {
    throw new Error(
      'Name one agent to hand over to. Its own flags go after `--`. See contextbridge handoff --help.',
    );
  }
  const { from, session, note } = flags as Record<string, string | undefined>;
  const adapters = await loadAdapters();
  const target = adapterNamed(adapters, args[0]);
  const { launch, displayName: to } = target;
  if (!launch) throw new Error(`The ${target.id} adapter cannot start its agent.`);
  const sources = possibleSources(adapters, target, from);

  // One agent can be started inside another, and then nothing says which of them runs us.
  const around = sources.filter(isInside);
  const adapter = around.length === 1 ? around[0] : undefined;
  const conversation = session === undefined ? await adapter?.current?.() : undefined;
  if (!flags['dry-run']) {
    const inside = adapter ?? adapters.find(isInside);
    if (inside) {
      const named = { from: from ?? adapter?.id, session: session ?? conversation?.id };
      await print(afterLeaving(inside, target.id, { ...flags, ...named }, passed));
      return 0;
    }
    await checkTarget(target);
  }

  const project = process.cwd();
  const source =
    adapter && conversation
      ? await readHistory({ adapter, conversation })
      : (await pick(await sourcesThatFit(adapter ? around : sources, project, session), isatty(0)))
          .history;
  if (arrivalsIn(source).some(({ parts }) => !parts)) {
    log(
      'warn',
      `${source.displayName} did not read all of an earlier handoff, so that one cannot be passed on.`,
    );
  }
  const [{ resume, unanswered }, git] = await Promise.all([
    earlierDealings(target, project, source),
    gitState(project),
  ]);
  const drafted = draft({ source, target: resume?.history, unanswered, to, git, note });
  const place = resume
    ? `${to}, resuming ${resume.conversation.id}`
    : `a new conversation in ${to}`;
  log('info', `From ${source.displayName} (${source.conversation}) to ${place}.`);
  if (flags['dry-run']) {
    await print(handoffText(drafted, NO_EDITS));
    return 0;
  }

  const review: Review = { ...drafted, kind: 'handoff', project, agent: to };
  const submission = flags.yes
    ? undefined
    : (await conduct(review, { flags, reply: () => '' })).submission;
  const handoff = {
    receipt: drafted.handoff.receipt,
    text: handoffText(review, submission ?? NO_EDITS),
  };
  return startTarget(launch, handoff, resume?.conversation, passed).catch(async (error) => {
    if (!submission) throw error;
    await print(handoff.text);
    throw new Error(
      `${error.message} The handoff, with your edits, is on stdout. You can paste it as a message.`,
    );
  });
}
