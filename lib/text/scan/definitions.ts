// The link definitions that a paragraph starts with, such as `[docs]: https://a.example "Title"`.
import type { Span } from '../types.ts';

export interface Definition extends Span {
  label: string;
  /** As written, but without angle brackets. */
  destination: string;
}

/** A line of a paragraph. Its text starts at `content`. */
export interface ParagraphLine extends Span {
  content: number;
}

const LABEL = /[ \t]*\[((?:[^[\]\\]|\\[\s\S]){1,999})\]:[ \t\n]*/y;
const LINE_END = /[ \t]*(?:\n|$)/y;
const TITLE_START = /[ \t\n]+["'(]/y;

/** The offset after `pattern` if it matches at `at`, or -1. */
function past(pattern: RegExp, source: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(source) ? pattern.lastIndex : -1;
}

/** The offset after the first `closer` that no backslash escapes, or -1 if a `barred` is first. */
function pastCloser(source: string, from: number, closer: string, barred = ''): number {
  for (let at = from; at < source.length && !barred.includes(source[at]); at++) {
    if (source[at] === closer) return at + 1;
    if (source[at] === '\\' && source[at + 1] !== '\n') at++;
  }
  return -1;
}

function pastDestination(source: string, from: number): number {
  if (source[from] === '<') return pastCloser(source, from + 1, '>', '<\n');
  let open = 0;
  let at = from;
  for (; source[at] > ' ' && open >= 0; at++) {
    if (source[at] === '(') open++;
    else if (source[at] === ')') open--;
    else if (source[at] === '\\' && source[at + 1] > ' ') at++;
  }
  return open === 0 && at > from ? at : -1;
}

/** The offset after a title that ends its line, or -1. */
function pastTitle(source: string, from: number): number {
  const start = past(TITLE_START, source, from);
  if (start === -1) return -1;
  const opener = source[start - 1];
  const end = pastCloser(source, start, opener === '(' ? ')' : opener);
  return end !== -1 && past(LINE_END, source, end) !== -1 ? end : -1;
}

function definitionAt(source: string, from: number): Definition | undefined {
  LABEL.lastIndex = from;
  const label = LABEL.exec(source)?.[1];
  if (!label || !/[^ \t\n]/.test(label)) return undefined;
  const destinationStart = LABEL.lastIndex;
  const destinationEnd = pastDestination(source, destinationStart);
  if (destinationEnd === -1) return undefined;
  const end = Math.max(destinationEnd, pastTitle(source, destinationEnd));
  if (past(LINE_END, source, end) === -1) return undefined;
  const destination = source.slice(destinationStart, destinationEnd).replace(/^<(.*)>$/s, '$1');
  return { start: source.indexOf('[', from), end, label, destination };
}

export function definitionsIn(text: string, paragraph: ParagraphLine[]): Definition[] {
  // Spaces stand for the marks of quotes and lists, so that offsets stay true.
  const source = paragraph
    .map(({ start, content, end }) => ' '.repeat(content - start) + text.slice(content, end))
    .join('\n');
  const shift = paragraph[0].start;
  const found: Definition[] = [];
  let next = definitionAt(source, 0);
  while (next) {
    found.push({ ...next, start: next.start + shift, end: next.end + shift });
    next = definitionAt(source, past(LINE_END, source, next.end));
  }
  return found;
}
