// `handoff`: continue this project's conversation in another agent.
import { isatty } from 'node:tty';
import type { Adapter } from '../agents/contract.ts';
import { adapterNamed, isInside } from '../agents/lookup.ts';
import { loadAdapters } from '../agents/manifest.ts';
import { arrivalOf, earlierHandoffs, sourcesThatFit } from '../handoff/choose.ts';
import { draft } from '../handoff/draft.ts';
import { gitState } from '../handoff/git.ts';
import { arrivalsIn, type History, readHistory } from '../handoff/history.ts';
import { afterLeaving } from '../handoff/inside-agent.ts';
import { pick } from '../handoff/pick.ts';
import { checkTarget, startTarget } from '../handoff/start.ts';
import { log } from '../log.ts';
import { print } from '../output.ts';
import { handoffText } from '../review/handoff.ts';
import type { Review } from '../review/types.ts';
import { repositoryOf } from '../sources/repository.ts';
import type { Call } from './call.ts';
import { conduct } from './conduct.ts';
import { runInForeground } from './foreground.ts';

const PRINTED = 'The handoff, with your edits, is on stdout. You can paste it as a message.';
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

/** Finds the conversation, and moves up to its project: agents resume only from that folder. */
async function enterProject(adapters: Adapter[], session: string | undefined): Promise<History> {
  const { project, fitting } = await sourcesThatFit(adapters, process.cwd(), session);
  if (project !== process.cwd()) {
    log('info', `The project is ${project}.`);
    process.chdir(project);
    process.env.PWD = project;
  }
  return (await pick(fitting, isatty(0))).history;
}

/** Whether the edits would be gone, now that the target has exited with `code`. */
async function isLost(id: string, target: Adapter, code: number): Promise<boolean> {
  if (!target.read) return code !== 0;
  const arrival = await arrivalOf(id, target, process.cwd()).catch(() => undefined);
  return !arrival?.parts || (code !== 0 && !arrival.delivered);
}

export async function run({ args, flags, passed }: Call): Promise<number> {
  if (args.length - passed.length !== 1) {
    throw new Error(
      'Name one agent to hand over to. Its own flags go after `--`. ' +
        'See contextbridge handoff --help.',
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
    await checkTarget(target, runInForeground);
  }

  const source =
    adapter && conversation
      ? await readHistory({ adapter, conversation })
      : await enterProject(adapter ? around : sources, session);
  const project = process.cwd();
  if (arrivalsIn(source).some(({ parts }) => !parts)) {
    log(
      'warn',
      `${source.displayName} did not read all of an earlier handoff, ` +
        'so that one cannot be passed on.',
    );
  }
  const root = repositoryOf(project);
  const [{ resume, unanswered }, git] = await Promise.all([
    earlierHandoffs(target, project, source),
    root ? gitState(root, project) : undefined,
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
  const { receipt } = drafted.handoff;
  const text = handoffText(review, submission ?? NO_EDITS);
  const delivery = { receipt, text, resume: resume?.conversation, flags: passed };
  const starting = startTarget(launch, delivery, runInForeground);
  if (!submission) return starting;
  const code = await starting.catch(async (error) => {
    await print(text);
    throw new Error(`${error.message} ${PRINTED}`);
  });
  const isEdited = submission.comments.length > 0 || submission.general !== '';
  if ((isEdited || code !== 0) && (await isLost(receipt.id, target, code))) {
    await print(text);
    log('warn', `${to} ended with exit code ${code}, and has not taken the handoff. ${PRINTED}`);
  }
  return code;
}
