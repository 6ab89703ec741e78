// `last`: review the agent's last message, read from its transcript.

import { BUILT_IN } from '../agents/built-in.ts';
import { findConversation, lastMessage } from '../agents/last-message.ts';
import { adapterNamed } from '../agents/lookup.ts';
import { loadAdapters } from '../agents/manifest.ts';
import { refuseIfTooBig } from '../input.ts';
import type { Review } from '../review/types.ts';
import type { Call, Flags } from './call.ts';
import { answer } from './conduct.ts';

/** A skill runs unasked, so it leaves `adapters` out and loads no manifest. */
export async function readLast({ agent, session }: Flags, adapters = BUILT_IN): Promise<Review> {
  const project = process.cwd();
  const candidates = typeof agent === 'string' ? [adapterNamed(adapters, agent)] : adapters;
  const source = await findConversation(
    candidates,
    project,
    typeof session === 'string' ? session : undefined,
  );
  const text = await lastMessage(source);
  refuseIfTooBig(text, 'The last message');
  return {
    docs: [{ text }],
    kind: 'message',
    project,
    agent: source.adapter.displayName,
    conversation: source.conversation.id,
    wording: { resubmit: 'Reply with the revised message.' },
  };
}

export async function run({ flags }: Call): Promise<number> {
  return answer(await readLast(flags, await loadAdapters()), flags);
}
