// The feedback that the agent reads: its writer and its parser. docs/feedback.md gives the grammar.
import { clean, type Lines, linesAround, linesOf } from '../text/lines.ts';
import { isPatch } from '../text/patch.ts';
import type { Span } from '../text/types.ts';
import { cutWarning, dismissedIn, instructions, type Subject } from './instructions.ts';
import { patchPlaces } from './patch-places.ts';
import {
  excerpt,
  fence,
  formatFile,
  formatPath,
  formatSelected,
  parseSelected,
  selectedWords,
} from './place.ts';
import { byPlace, holdsSeveral } from './places.ts';
import type {
  Comment,
  CommentKind,
  Doc,
  Remark,
  Submission,
  Unplaced,
  Unshown,
  Verdict,
} from './types.ts';

const HEADINGS: Record<Verdict, string> = {
  approved: '# Plan review: approved',
  changes_requested: '# Plan review: changes requested',
};

const CLOSINGS: Record<Verdict, string> = {
  approved: 'End of the review. Verdict: approved, with notes that you MUST follow.',
  changes_requested: 'End of the review. Verdict: changes requested, so do not go on yet.',
};

/** In bytes. The lowest limit that we know of is VS Code's, which keeps 8 KB of an output. */
const CUT_AFTER = 7000;

/** The verdict that a text opens with, if it is our feedback. */
export const verdictOf = (feedback: string): Verdict | undefined =>
  (Object.keys(HEADINGS) as Verdict[]).find((key) => feedback.startsWith(`${HEADINGS[key]}\n`));

const GENERAL = '## General feedback';
const UNSHOWN = '## Not reviewed';
const FILE = 'File: ';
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

/** A folder of images must not push the comments past where an agent cuts the feedback. */
const MOST_UNSHOWN = 20;

function formatUnshown(unshown: Unshown[] = []): string[] {
  if (unshown.length === 0) return [];
  const rows = unshown.map(({ path, cause }) => `- ${formatPath(path)} ${cause}.`);
  const more = rows.splice(MOST_UNSHOWN).length;
  if (more > 0) rows.push(`- And ${more} more.`);
  const notice = 'These could not be shown to the reviewer, so the verdict does not cover them:';
  return [UNSHOWN, notice, rows.join('\n')];
}

/** Gives what words a range of a document's lines for its `File:` line, if it has one. */
function fileNamer(review: Subject, { path, lang }: Doc, lines: Lines) {
  if (holdsSeveral(review)) return (first: number, last: number) => formatFile(path, first, last);
  return isPatch(lang) ? patchPlaces(lines) : undefined;
}

export function formatFeedback(review: Subject, submission: Submission): string {
  const texts = review.docs.map((doc) => {
    const lines = linesOf(clean(doc.text));
    return { lines, fileAt: fileNamer(review, doc, lines) };
  });
  const comments = submission.comments.toSorted(byPlace).flatMap((comment) => {
    const { lines, fileAt } = texts[comment.doc];
    const { first, last } = linesAround(lines, comment);
    const { text, shortened } = excerpt(lines, comment);
    const file = fileAt?.(first, last);
    const selected = formatSelected(lines, comment);
    return [
      `## Comment (lines ${first}–${last})`,
      file && FILE + file,
      fence(text),
      shortened && SHORTENED,
      selected && SELECTED + selected,
      quote(comment.body),
      KINDS[comment.kind],
      comment.kind === 'replace' && fence(comment.replacement ?? ''),
    ];
  });
  const body = [
    ...formatUnshown(review.unshown),
    submission.general && GENERAL,
    quote(submission.general),
    ...comments,
  ]
    .filter(Boolean)
    .join('\n\n');
  const isLong = new TextEncoder().encode(body).length > (review.wording?.cutAfter ?? CUT_AFTER);
  const warning = isLong ? cutWarning(submission) : '';
  const blocks = [
    HEADINGS[submission.verdict],
    `${warning} ${instructions(review, submission)}`.trimStart(),
    body,
    // Some agents keep only the end of a long output.
    isLong && `${CLOSINGS[submission.verdict]} ${warning}`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/**
 * The general feedback and the comments, without the verdict, the instructions and the closing
 * line.
 */
export function remarksIn(feedback: string): string {
  const rows = feedback.trimEnd().split('\n');
  const closed = Object.values(CLOSINGS).some((closing) => rows.at(-1)?.startsWith(closing));
  const first = rows.findIndex((row) => row.startsWith('## '));
  return first < 0 ? '' : rows.slice(first, closed ? -1 : undefined).join('\n');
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

const labelled = (part: Part, label: string): string | undefined =>
  part.other.find((row) => row.startsWith(label))?.slice(label.length);

/** Among several, the document for which we would write this `File:` line. Else -1. */
function docOf(docs: Doc[], part: Part, first: number, last: number): number {
  if (docs.length === 1) return 0;
  const file = labelled(part, FILE);
  return docs.findIndex(({ path }) => formatFile(path, first, last) === file);
}

/** Trusts a place only if writing it again gives the same excerpt and the same `Selected` line. */
function placeOf(lines: Lines, part: Part, first: number, last: number): Span | undefined {
  if (first < 1 || first > last || last > lines.count) return undefined;
  const selected = labelled(part, SELECTED);
  const whole = lines.span(first, last);
  const span = selected === undefined ? whole : parseSelected(lines, whole, selected);
  const same =
    span &&
    excerpt(lines, span).text === part.fences[0] &&
    formatSelected(lines, span) === selected;
  return same ? span : undefined;
}

/** Reads feedback on `docs` back. Gives nothing unless the first line is a verdict. */
export function parseFeedback(
  feedback: string,
  docs: Doc[],
): (Submission & { unplaced: Unplaced[] }) | undefined {
  const rows = clean(feedback).split('\n');
  const verdict = verdictOf(`${rows[0]}\n`);
  if (!verdict) return undefined;
  const texts = docs.map(({ text }) => linesOf(clean(text)));
  const comments: Comment[] = [];
  const unplaced: Unplaced[] = [];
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
    const [first, last] = range.slice(1).map(Number);
    const doc = docOf(docs, part, first, last);
    const span = doc === -1 ? undefined : placeOf(texts[doc], part, first, last);
    const words = selectedWords(labelled(part, SELECTED) ?? '');
    if (span) comments.push({ ...remark, doc, ...span });
    else unplaced.push({ ...remark, quote: words || part.fences[0] });
  }
  return { verdict, general, comments, unplaced, ...dismissedIn(rows.slice(0, 3).join('\n')) };
}
