// `skill open <path>` and `skill last`: what the installed skills run. An agent may run this
// unasked and outside its sandbox, so it takes no flags.
import { BUILT_IN } from '../agents/built-in.ts';
import { whileAwaited } from '../agents/caller.ts';
import { desktopVariables } from '../agents/gemini/desktop.ts';
import { isInside } from '../agents/lookup.ts';
import { SKILL_COMMAND } from '../agents/skills.ts';
import { log } from '../log.ts';
import { readDocuments, type Source } from '../sources/documents.ts';
import type { Call } from './call.ts';
import { answer } from './conduct.ts';
import { readLast } from './last.ts';

/** Gemini CLI kills a command that has been silent for five minutes. */
const HEARTBEAT_SECONDS = 240;

async function sourceOf([action, ...paths]: string[]): Promise<Source> {
  if (action === 'last' && paths.length === 0) return { review: await readLast({}) };
  if (action !== 'open' || !paths[0] || paths.includes('-')) {
    throw new Error(`Run "${SKILL_COMMAND} open <path>" or "${SKILL_COMMAND} last".`);
  }
  const inside = BUILT_IN.filter(isInside);
  const agent = inside.length === 1 ? inside[0].displayName : undefined;
  const { review, reread } = await readDocuments('file', paths);
  const resubmit = reread
    ? `Edit the files, then run \`${SKILL_COMMAND} open\` on the same paths again.`
    : `Edit the file, then run \`${SKILL_COMMAND} open\` on it again.`;
  return { review: { ...review, agent, wording: { resubmit } }, reread };
}

export async function run({ args }: Call): Promise<number> {
  // For the browser's opener to inherit.
  Object.assign(process.env, desktopVariables());
  const signal = whileAwaited('The agent');
  setInterval(log, HEARTBEAT_SECONDS * 1000, 'info', 'The user is still reviewing.').unref();
  const { review, reread } = await sourceOf(args);
  return answer(review, {}, { signal, reread });
}
