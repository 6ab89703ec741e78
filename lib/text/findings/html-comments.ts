// HTML comments outside code, which most viewers hide.
import { scanLines } from '../scan.ts';
import type { Finding, Span } from '../types.ts';
import { codeSpans } from '../verbatim.ts';

/**
 * The fenced code and the code spans of the lines that hold `needle`, in order. Indented code is
 * left out, since that is how a file of HTML looks.
 */
function* codeAround(text: string, needle: string): Generator<Span> {
  let next = text.indexOf(needle);
  for (const line of scanLines(text)) {
    if (next >= line.end) continue;
    if (line.kind === 'fenced-code') yield line;
    else yield* codeSpans(text, line);
    next = text.indexOf(needle, line.end);
    if (next === -1) return;
  }
}

export function* htmlComments(text: string): Generator<Finding> {
  const code = codeAround(text, '<!--');
  let nearest: Span | undefined = { start: 0, end: 0 };
  for (let start = text.indexOf('<!--'); start !== -1; ) {
    while (nearest && nearest.end <= start) nearest = code.next().value;
    if (nearest && nearest.start <= start) {
      start = text.indexOf('<!--', nearest.end);
      continue;
    }
    const close = text.indexOf('-->', start + 2);
    const end = close === -1 ? text.trimEnd().length : close + 3;
    const message = 'Most viewers hide an HTML comment, but an agent reads it.';
    yield { group: 'hidden', rule: 'html-comment', message, start, end };
    start = text.indexOf('<!--', end);
  }
}
