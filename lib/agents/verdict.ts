// Recognises our own feedback in the record where an agent keeps a hook's reply.
import type { Entry } from './contract.ts';

/** `prefix` is what the agent puts before the reply, such as `Tool execution blocked: `. */
export function verdictIn(id: string, recorded: string, prefix = ''): Entry | undefined {
  const text = recorded.slice(prefix.length);
  if (!recorded.startsWith(prefix)) return undefined;
  if (text.startsWith('# Plan review: changes requested\n')) return { id, role: 'feedback', text };
  if (text.startsWith('# Plan review: approved\n')) return { id, role: 'approval', text };
  return undefined;
}
