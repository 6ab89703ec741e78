// The result that --json prints.
import { createHash } from 'node:crypto';
import type { Outcome } from '../review/types.ts';
import { clean, linesOf, position } from '../text/lines.ts';

export function result({
  review: {
    docs: [{ text }],
  },
  submission,
  feedback,
}: Outcome): object {
  const { verdict, general, comments, script } = submission;
  const lines = linesOf(clean(text));
  const placed = comments.map(({ doc, start, end, ...remark }) => ({
    ...remark,
    ...position(lines, { start, end }),
    selected: lines.text.slice(start, end),
  }));
  const sha256 = createHash('sha256').update(text).digest('hex');
  return {
    verdict,
    sha256,
    answeredBy: script ? 'script' : 'person',
    general,
    comments: placed,
    feedback,
  };
}
