// Finds code that stands within prose, where a space or a line break may change what it does.
import { inOrder } from './lines.ts';
import type { Span } from './types.ts';

/** The code spans of a line or a paragraph. Each ends at the next run of as many backticks. */
export function* codeSpans(text: string, { start, end }: Span): Generator<Span> {
  const runs = [...text.slice(start, end).matchAll(/`+/g)];
  const lastOfLength = new Map(runs.map((run) => [run[0].length, run]));
  let opener: RegExpExecArray | undefined;
  for (const run of runs) {
    const { length } = run[0];
    if (!opener) {
      const escaped = text[start + run.index - 1] === '\\';
      if (!escaped && lastOfLength.get(length) !== run) opener = run;
    } else if (length === opener[0].length) {
      yield { start: start + opener.index, end: start + run.index + length };
      opener = undefined;
    }
  }
}

const ENCLOSING = /\$\$|<(\/?)(pre|code|script|style|textarea)\b/gi;

/** Formulas between `$$`, and HTML's elements for code. These may hold blank lines. */
function* enclosed(text: string): Generator<Span> {
  const opened = new Map<string, number>();
  for (const { 0: mark, 1: slash, 2: tag, index } of text.matchAll(ENCLOSING)) {
    const name = tag?.toLowerCase() ?? mark;
    const start = opened.get(name);
    if (start === undefined) {
      if (!slash) opened.set(name, index);
    } else if (slash || !tag) {
      yield { start, end: index + mark.length };
      opened.delete(name);
    }
  }
}

/** In order, and apart from each other. `blocks` are the paragraphs, headings and table rows. */
export function verbatimSpans(text: string, blocks: Span[]): Span[] {
  const inBackticks = blocks.flatMap((block) => [...codeSpans(text, block)]);
  const joined: Span[] = [];
  for (const span of inOrder([...inBackticks, ...enclosed(text)])) {
    const last = joined.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else joined.push(span);
  }
  return joined;
}
