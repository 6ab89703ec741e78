// `skill open <path>` and `skill last`: what the installed skills run. An agent may run this unasked and outside its
// sandbox, so it takes no flags.
import { BUILT_IN } from '../agents/built-in.ts';
import { whileAwaited } from '../agents/caller.ts';
import { isInside } from '../agents/lookup.ts';
import { SKILL_COMMAND } from '../agents/skills.ts';
import { log } from '../log.ts';
import type { Review } from '../review/types.ts';
import type { Call } from './call.ts';
import { answer } from './conduct.ts';
import { readDocument } from './document.ts';
import { readLast } from './last.ts';

/** Gemini CLI kills a command that has been silent for five minutes. */
const HEARTBEAT_SECONDS = 240;

async function subject([action, path]: string[]): Promise<Review> {
  if (action === 'last' && path === undefined) return readLast({});
  if (action !== 'open' || !path)
    throw new Error(`Run "${SKILL_COMMAND} open <path>" or "${SKILL_COMMAND} last".`);
  const inside = BUILT_IN.filter(isInside);
  return {
    ...(await readDocument('file', path)),
    agent: inside.length === 1 ? inside[0].displayName : undefined,
    wording: { resubmit: `Edit the file, then run \`${SKILL_COMMAND} open\` on it again.` },
  };
}

export async function run({ args }: Call): Promise<number> {
  const signal = whileAwaited('The agent');
  setInterval(log, HEARTBEAT_SECONDS * 1000, 'info', 'The user is still reviewing.').unref();
  return answer(await subject(args), {}, { signal });
}
