// The feedback that the agent reads: its writer and its parser. docs/feedback.md gives the grammar.
import { clean, inOrder, type Lines, linesAround, linesOf } from '../text/lines.ts';
import { isPatch } from '../text/patch.ts';
import { orders, type Subject } from './orders.ts';
import { patchPlaces } from './patch-places.ts';
import { excerpt, fence, formatSelected, parseSelected } from './place.ts';
import type { Comment, CommentKind, Remark, Span, Submission, Verdict } from './types.ts';

const HEADINGS: Record<Verdict, string> = {
  approved: '# Plan review: approved',
  changes_requested: '# Plan review: changes requested',
};

/** The verdict that a text opens with, if it is our feedback. */
export const verdictOf = (feedback: string): Verdict | undefined =>
  (Object.keys(HEADINGS) as Verdict[]).find((key) => feedback.startsWith(`${HEADINGS[key]}\n`));

const GENERAL = '## General feedback';
const SHORTENED = 'The excerpt is shortened at each `[…]`.';
const SELECTED = 'Selected: ';
const KINDS: Record<CommentKind, string | undefined> = {
  comment: undefined,
  question: 'This is a question: answer it, and do not rewrite the text because of it.',
  delete: 'Suggested: delete the selection.',
  replace: 'Suggested: replace the selection with:',
};

const quote = (words: string): string =>
  (words ? words.split('\n') : []).map((line) => (line ? `> ${line}` : '>')).join('\n');

export function formatFeedback(review: Subject, submission: Submission): string {
  const lines = linesOf(clean(review.text));
  const fileAt = isPatch(review.lang) ? patchPlaces(lines) : undefined;
  const comments = inOrder(submission.comments).flatMap((comment) => {
    const { first, last } = linesAround(lines, comment);
    const { text, shortened } = excerpt(lines, comment);
    const file = fileAt?.(first, last);
    const selected = formatSelected(lines, comment);
    return [
      `## Comment (lines ${first}–${last})`,
      file && `File: ${file}`,
      fence(text),
      shortened && SHORTENED,
      selected && SELECTED + selected,
      quote(comment.body),
      KINDS[comment.kind],
      comment.kind === 'replace' && fence(comment.replacement ?? ''),
    ];
  });
  const body = [submission.general && GENERAL, quote(submission.general), ...comments]
    .filter(Boolean)
    .join('\n\n');
  const told = orders(review, submission, new TextEncoder().encode(body).length);
  return `${[HEADINGS[submission.verdict], told, body].filter(Boolean).join('\n\n')}\n`;
}

/** What stands under one `##` heading. */
interface Part {
  heading: string;
  fences: string[];
  quoted: string[];
  other: string[];
}

function parts(rows: string[]): Part[] {
  const found: Part[] = [];
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    const part = found.at(-1);
    if (row.startsWith('## ')) found.push({ heading: row, fences: [], quoted: [], other: [] });
    else if (row.startsWith('>')) part?.quoted.push(row.slice(2));
    else if (/^`{3,}$/.test(row)) {
      const close = rows.indexOf(row, at + 1);
      if (close === -1) break;
      part?.fences.push(rows.slice(at + 1, close).join('\n'));
      at = close;
    } else part?.other.push(row);
  }
  return found;
}

/** Trusts a place only if writing it again gives the same excerpt and the same `Selected` line. */
function placeOf(lines: Lines, part: Part, first: number, last: number): Span | undefined {
  if (first < 1 || first > last || last > lines.count) return undefined;
  const selected = part.other.find((row) => row.startsWith(SELECTED))?.slice(SELECTED.length);
  const whole = lines.span(first, last);
  const span = selected === undefined ? whole : parseSelected(lines, whole, selected);
  const same =
    span &&
    excerpt(lines, span).text === part.fences[0] &&
    formatSelected(lines, span) === selected;
  return same ? span : undefined;
}

/** Reads feedback on `text` back. Gives nothing unless the first line is a verdict. */
export function parseFeedback(
  feedback: string,
  text: string,
): (Submission & { unplaced: Remark[] }) | undefined {
  const rows = clean(feedback).split('\n');
  const verdict = verdictOf(`${rows[0]}\n`);
  if (!verdict) return undefined;
  const lines = linesOf(clean(text));
  const [comments, unplaced]: [Comment[], Remark[]] = [[], []];
  let general = '';
  for (const part of parts(rows)) {
    const body = part.quoted.join('\n');
    if (part.heading === GENERAL) general = body;
    const range = /^## Comment \(lines (\d+)–(\d+)\)$/.exec(part.heading);
    if (!range) continue;
    const kind = (['question', 'delete', 'replace'] as const).find((key) =>
      part.other.includes(KINDS[key] as string),
    );
    const remark: Remark = { kind: kind ?? 'comment', body };
    if (kind === 'replace') remark.replacement = part.fences[1] ?? '';
    const place = placeOf(lines, part, Number(range[1]), Number(range[2]));
    if (place) comments.push({ ...remark, ...place });
    else unplaced.push(remark);
  }
  return { verdict, general, comments, unplaced };
}
