// Finds the lines at which markdown can be cut without changing how either side parses.
import { type Heading, headingOf } from '../../lib/text/headings.ts';
import { type Line, scanLines } from '../../lib/text/scan.ts';
import type { Span } from '../../lib/text/types.ts';
import { type Count, countOn } from './blocks.ts';

export type { Heading };

export interface Boundary {
  at: number;
  /** Set for a cut inside one block: between two items, rows or lines of code. */
  inside?: 'list' | 'table' | 'block';
  /** The table's head or the opening fence, without which the rest would not parse as such. */
  lead?: Span;
  /** The number shown on the item at the cut. */
  number?: number;
}

const DRAWN_WHOLE = /^[`~]+\s*(?:mermaid|math)/i;

/** The lead of the fence or table that a line opens, if that block may be cut. */
function leadOf(text: string, line: Line, before: Line | undefined): Span | undefined {
  if (line.depth > 0) return undefined;
  const { kind, start, content, end, blockStart } = line;
  // A head that follows other lines of a paragraph might read as a list without them.
  const mayCut =
    kind === 'opening-fence'
      ? content === start && !DRAWN_WHOLE.test(text.slice(start, end))
      : before?.fresh || text[blockStart] === '|';
  return mayCut ? { start: blockStart, end: end + 1 } : undefined;
}

/** Gives the boundaries in order, and adds the headings that it passes to `headings`. */
export function* boundaries(text: string, from: number, headings: Heading[]): Generator<Boundary> {
  let before: Line | undefined;
  let lead: Span | undefined;
  let count: Count | undefined;
  for (const line of scanLines(text, from)) {
    const { kind, start: at, item } = line;
    if (item) {
      const countBefore = item.first ? undefined : count;
      count = item.number === undefined ? undefined : countOn(item.number, countBefore);
    }

    if (line.fresh) yield { at };
    else if (item && !item.first) yield { at, inside: 'list', number: count?.shown };
    else if (lead && kind === 'table-row') yield { at, inside: 'table', lead };
    else if (lead && kind === 'fenced-code' && followsCode(before))
      yield { at, inside: 'block', lead };

    if (kind === 'opening-fence' || kind === 'delimiter-row') lead = leadOf(text, line, before);
    const heading = headingOf(text, line);
    if (heading) headings.push(heading);
    before = line;
  }
}

/** A piece of code that ended with an empty line would lose it. */
const followsCode = (before: Line | undefined): boolean =>
  before?.kind === 'fenced-code' && before.start < before.end;
