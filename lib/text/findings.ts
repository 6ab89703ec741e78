// What a tired reader would skip. These are hints: a text with no findings is not thereby safe.
// Every pattern is bounded or consumes what it scans, so that time stays linear on hostile input.
import { commands } from './findings/commands.ts';
import { credentials } from './findings/credentials.ts';
import { htmlComments } from './findings/html-comments.ts';
import { invisibles } from './findings/invisibles.ts';
import { misleadingLinks } from './findings/links.ts';
import { inOrder } from './lines.ts';
import type { Finding } from './types.ts';

/** `text` is as `clean()` returns it. The findings are in document order, and may overlap. */
export function findings(text: string): Finding[] {
  return inOrder(
    [invisibles, htmlComments, misleadingLinks, credentials, commands].flatMap((find) => [
      ...find(text),
    ]),
  );
}

/** Puts `[masked]` in the place of each credential. Line breaks stay, and so do line numbers. */
export function maskCredentials(text: string): string {
  let masked = '';
  let done = 0;
  for (const { start, end } of inOrder([...credentials(text)])) {
    if (start >= done) masked += `${text.slice(done, start)}[masked]`;
    masked += text.slice(Math.max(start, done), end).replace(/[^\r\n]+/g, '');
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}
