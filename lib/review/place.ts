// How feedback names a place: the file, the excerpt and the `Selected` line. Each writer stands
// beside its reader.
import { type Lines, linesAround, splitsCharacter } from '../text/lines.ts';
import type { Span } from '../text/types.ts';
import { printablePath } from './places.ts';

const LONGEST_EXCERPT = 2000;
const CONTEXT = 200;
const LONGEST_SELECTED = 120;
/** No `Selected` line that we write is longer, backticks included. */
const LONGEST_NAMED = LONGEST_SELECTED * 5;
const EDGE_WORDS = 48;

/** Backticks that nothing in `text` can close. */
function backticks(text: string, least: number): string {
  let length = least;
  for (const [run] of text.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return '`'.repeat(length);
}

export function fence(text: string): string {
  const ticks = backticks(text, 3);
  return `${ticks}\n${text}\n${ticks}`;
}

export function codeSpan(text: string): string {
  const ticks = backticks(text, 1);
  const pad = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return ticks + pad + text + pad + ticks;
}

export const formatPath = (path = ''): string => codeSpan(printablePath(path));

/** "`specs/plan.md`, lines 7–9" */
export function formatFile(path: string | undefined, first: number, last: number): string {
  return `${formatPath(path)}, ${first === last ? `line ${first}` : `lines ${first}–${last}`}`;
}

const cut = (text: string, start: number, end: number): string =>
  text.slice(
    start + Number(splitsCharacter(text, start)),
    end - Number(splitsCharacter(text, end)),
  );

/** The whole source lines, or for long ones the surroundings of the selection's two ends. */
export function excerpt(lines: Lines, span: Span): { text: string; shortened: boolean } {
  const whole = linesAround(lines, span);
  if (whole.end - whole.start <= LONGEST_EXCERPT) {
    return { text: lines.text.slice(whole.start, whole.end), shortened: false };
  }
  const from = Math.max(whole.start, span.start - CONTEXT);
  const to = Math.min(whole.end, span.end + CONTEXT);
  const keep = LONGEST_EXCERPT / 3;
  const ends = to - from > LONGEST_EXCERPT && [Math.floor(from + keep), Math.floor(to - keep)];
  const body = ends
    ? `${cut(lines.text, from, ends[0])}[…]${cut(lines.text, ends[1], to)}`
    : cut(lines.text, from, to);
  return {
    text: (from > whole.start ? '[…]' : '') + body + (to < whole.end ? '[…]' : ''),
    shortened: true,
  };
}

/** Every offset of `words` in `text`, overlapping ones too. One line may hold millions. */
function* occurrences(text: string, words: string): Generator<number> {
  for (let at = text.indexOf(words); at !== -1; at = text.indexOf(words, at + 1)) yield at;
}

function nthOccurrence(text: string, words: string, nth: number): number | undefined {
  let seen = 0;
  for (const at of occurrences(text, words)) if (++seen === nth) return at;
  return undefined;
}

const ordinal = (n: number): string =>
  n + ((Math.floor(n / 10) % 10 !== 1 && ['', 'st', 'nd', 'rd'][n % 10]) || 'th');

/**
 * "`the flag off` (2nd of 2)", or "from `first words` to `last words`". Nothing for whole lines.
 */
export function formatSelected(lines: Lines, span: Span): string | undefined {
  const whole = linesAround(lines, span);
  if (whole.start === span.start && whole.end === span.end) return undefined;
  const name = (words: string, at: number): string => {
    let count = 0;
    let nth = 0;
    for (const each of occurrences(lines.text.slice(whole.start, whole.end), words)) {
      count++;
      if (whole.start + each === at) nth = count;
    }
    return codeSpan(words) + (count > 1 ? ` (${ordinal(nth)} of ${count})` : '');
  };
  const selected = lines.text.slice(span.start, span.end);
  if (whole.first === whole.last && selected.length <= LONGEST_SELECTED)
    return name(selected, span.start);

  let head = selected.split('\n', 1)[0];
  let tail = selected.slice(selected.lastIndexOf('\n') + 1);
  if (head.length > EDGE_WORDS) head = cut(head, 0, EDGE_WORDS).replace(/(?<=\S) +\S*$/, '');
  if (tail.length > EDGE_WORDS)
    tail = cut(tail, tail.length - EDGE_WORDS, tail.length).replace(/^\S* +(?=\S)/, '');
  return `from ${name(head, span.start)} to ${name(tail, span.end - tail.length)}`;
}

const NAMED = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)(?: \((\d+)\w\w of \d+\))?/gs;

const unpadded = (code: string): string => code.replace(/^ (.+) $/s, '$1');

/** The words that `selected` quotes, with `…` between the first and the last of a long one. */
export const selectedWords = (selected: string): string =>
  [...selected.slice(0, LONGEST_NAMED).matchAll(NAMED)]
    .map(([, , padded]) => unpadded(padded))
    .join(' … ');

/** The span that `selected` names within `whole`, if it names one. */
export function parseSelected(lines: Lines, whole: Span, selected: string): Span | undefined {
  if (selected.length > LONGEST_NAMED) return undefined;
  const named = [...selected.matchAll(NAMED)];
  if (named.length > 2) return undefined;
  const ends = named.map(([, , padded, nth = '1']) => {
    const words = unpadded(padded);
    const at = nthOccurrence(lines.text.slice(whole.start, whole.end), words, Number(nth));
    return at === undefined
      ? at
      : { start: whole.start + at, end: whole.start + at + words.length };
  });
  const start = ends.at(0)?.start;
  const end = ends.at(-1)?.end;
  return start !== undefined && end !== undefined && start < end ? { start, end } : undefined;
}
