// The result that --json prints.
import { createHash } from 'node:crypto';
import { clean, linesAround, linesOf } from '../review/lines.ts';
import type { Review, Submission } from '../review/types.ts';

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

export function result({ text }: Review, { verdict, general, comments, script }: Submission, feedback: string): object {
  const lines = linesOf(clean(text));
  const placed = comments.map(({ start, end, ...remark }) => {
    const { first, last } = linesAround(lines, { start, end });
    return {
      ...remark,
      startLine: first,
      startColumn: start - lines.span(first).start + 1,
      endLine: last,
      endColumn: end - lines.span(last).start + 1,
      selected: lines.text.slice(start, end),
    };
  });
  return {
    verdict,
    sha256: sha256(text),
    answeredBy: script ? 'script' : 'person',
    general,
    comments: placed,
    feedback,
  };
}
