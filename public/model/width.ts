// Whether a document has code, a table or a diagram that could use a wider column than prose needs.
import type { Doc } from '../../lib/review/types.ts';
import { type LineKind, scanLines } from '../../lib/text/scan.ts';

/** The usual column holds this many characters of code. */
const WIDEST = 94;
const WIDE_LINE = new RegExp(`^.{${WIDEST + 1}}`, 'm');
const DIAGRAM = /(```|~~~) ?mermaid/i;
const KINDS: LineKind[] = ['fenced-code', 'indented-code', 'table-row'];

export function hasWideLines({ text, lang }: Doc): boolean {
  if (!lang && DIAGRAM.test(text)) return true;
  if (!WIDE_LINE.test(text)) return false;
  if (lang) return true;
  for (const { kind, start, end } of scanLines(text)) {
    if (end - start > WIDEST && KINDS.includes(kind)) return true;
  }
  return false;
}
