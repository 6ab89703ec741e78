// Headings and their titles, found with no parse of their words, so that thousands are cheap.
import { headingLevel } from './scan/marks.ts';
import { type Line, scanLines } from './scan.ts';
import type { Span } from './types.ts';

/** The span is its lines, without an underline. */
export interface Heading extends Span {
  level: number;
}

const LONGEST_TITLE = 300;
const HASHES = /^ *#+(?:[ \t]+|$)|[ \t]+#+[ \t]*$/g;
const LINK = /!?\[([^\]]*)\]\([^)]*\)/g;
/** A code span, or TeX, or emphasis, or a stretch with none of them. */
const PIECE =
  /(`+)(.+?)\1|(\$\S[^$]*\$)|(\*{1,3}|~~|\b_{1,3})(\S.*?)\4|(?:(?!\$\S[^$]*\$)[^`*~_])+/g;

/** The heading that a line is or underlines, unless it is in a quote, a list or a footnote. */
export function headingOf(text: string, line: Line): Heading | undefined {
  const { kind, start, content, end, blockStart, depth } = line;
  if (depth > 0) return undefined;
  if (kind === 'heading') return { start, end, level: headingLevel(text.slice(content, end)) };
  if (kind !== 'underline') return undefined;
  return { start: blockStart, end: start - 1, level: text[content] === '=' ? 1 : 2 };
}

/** A heading's words without their markup. `decode` may read the escapes of those outside code. */
export function headingWords(
  text: string,
  { start, end }: Heading,
  decode = (words: string): string => words,
): string {
  return text
    .slice(start, Math.min(end, start + LONGEST_TITLE))
    .replace(/[ \t]*\n[ \t]*/g, ' ')
    .replace(HASHES, '')
    .replace(PIECE, (piece, _ticks, code, tex, _marks, emphasised?: string) => {
      if (code ?? tex) return code ?? tex;
      const words = emphasised?.replaceAll('`', '') ?? piece;
      return decode(words.replace(LINK, '$1'));
    })
    .trim();
}

/** The words of the first heading that has any. */
export function firstTitle(text: string): string | undefined {
  for (const line of scanLines(text)) {
    const heading = headingOf(text, line);
    const title = heading && headingWords(text, heading);
    if (title) return title;
  }
  return undefined;
}
