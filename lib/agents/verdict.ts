// Recognises our own feedback in the record where an agent keeps a hook's reply.
import { readFileSync, statSync } from 'node:fs';
import { INPUT_LIMIT } from '../input.ts';
import { verdictOf } from '../review/feedback.ts';
import type { Entry } from './contract.ts';

/** `prefix` is what the agent puts before the reply, such as `Tool execution blocked: `. */
export function verdictIn(id: string, recorded: string, prefix = ''): Entry | undefined {
  const text = recorded.startsWith(prefix) ? recorded.slice(prefix.length) : '';
  const verdict = verdictOf(text);
  return (
    verdict && { id, role: verdict === 'approved' ? 'approval' : 'feedback', text: uncut(text) }
  );
}

/**
 * Agents cut a long reply, mark the place as in `... [20463 characters truncated] ...`, and name a
 * file with it all.
 */
function uncut(reply: string): string {
  const cut = reply.search(/(…|\.\.\. ?\[?)\d+ \w+ truncated/);
  const path = /(?:^|\n)[^>\n]*Full (?:hook )?output saved to: (.+)/.exec(reply)?.[1];
  if (cut < 0 || !path) return reply;
  const head = reply.slice(0, cut).trimEnd();
  const saved = statSync(path, { throwIfNoEntry: false });
  const whole = saved?.isFile() && saved.size < INPUT_LIMIT ? readFileSync(path, 'utf8') : '';
  // After the cut, words could be taken for part of the wrong comment.
  return whole.startsWith(head) ? whole : head;
}
