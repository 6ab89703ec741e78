// Line numbers and offsets.
import type { Span } from './types.ts';

/** Replacing millions of line ends at once takes many times the text's own memory. */
const STRETCH = /[\s\S]{1,65536}\n?/g;

/** Drops a BOM and makes every line end `\n`. Line numbers stay the same. */
export function clean(given: string): string {
  const text = given.replace(/^\uFEFF/, '');
  if (!text.includes('\r')) return text;
  return text.replace(STRETCH, (stretch) => stretch.split(/\r\n?/).join('\n'));
}

/** The first index for which `past` holds, or `length`. `past` must never go back to false. */
export function bisect(length: number, past: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (past(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A cleaned text with its lines, which count from 1. */
export interface Lines {
  text: string;
  count: number;
  lineOf(offset: number): number;
  /** From the start of one line to the end of another, without the last line break. */
  span(first: number, last?: number): Span;
}

/** A typed array of the exact size, since a document may have 16 million lines. */
function lineStarts(text: string): Uint32Array {
  let count = 1;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  const starts = new Uint32Array(count);
  for (let line = 1; line < count; line++) starts[line] = text.indexOf('\n', starts[line - 1]) + 1;
  return starts;
}

export function linesOf(text: string): Lines {
  const starts = lineStarts(text);
  return {
    text,
    count: starts.length - (text.endsWith('\n') ? 1 : 0),
    lineOf: (offset) => bisect(starts.length, (index) => starts[index] > offset),
    span: (first, last = first) => ({
      start: starts[first - 1],
      end: (starts[last] ?? text.length + 1) - 1,
    }),
  };
}

/** The whole lines that a span touches. */
export function linesAround(
  lines: Lines,
  { start, end }: Span,
): Span & { first: number; last: number } {
  const first = lines.lineOf(start);
  const last = lines.lineOf(end);
  return { first, last, ...lines.span(first, last) };
}

/** A span in lines and columns, which count from 1. The last column is exclusive. */
export function position(lines: Lines, { start, end }: Span) {
  const startLine = lines.lineOf(start);
  const endLine = lines.lineOf(end);
  const column = (offset: number, line: number): number => offset - lines.span(line).start + 1;
  return {
    startLine,
    startColumn: column(start, startLine),
    endLine,
    endColumn: column(end, endLine),
  };
}

/** Whether an offset falls between the two halves of a character such as an emoji. */
export const splitsCharacter = (text: string, offset: number): boolean =>
  (text.codePointAt(offset - 1) ?? 0) > 0xffff;

/** A place that feedback can name: whole lines, or whole characters with no outer line break. */
export function tidy(lines: Lines, { start, end }: Span): Span | undefined {
  const { text } = lines;
  if (end === text.length && start < end && text.endsWith('\n')) end--;
  const whole = linesAround(lines, { start, end });
  if (whole.start === start && whole.end === end)
    return whole.last <= lines.count ? { start, end } : undefined;
  while (start < end && text[start] === '\n') start++;
  while (start < end && text[end - 1] === '\n') end--;
  if (start === end) return undefined;
  return {
    start: start - Number(splitsCharacter(text, start)),
    end: end + Number(splitsCharacter(text, end)),
  };
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const inOrder = <T extends Span>(spans: T[]): T[] =>
  spans.toSorted((a, b) => a.start - b.start || a.end - b.end);

export const shortened = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;
