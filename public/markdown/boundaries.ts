// Finds the lines at which markdown can be cut without changing how either side parses.
//
// An unindented line after a blank one ends every list, quote and paragraph. Only a top-level fence runs on, so the
// scan follows fences exactly and little else. Where it cannot tell, it asks micromark or offers no cut.
import type { Span } from '../../lib/review/types.ts';
import { type Count, countOn } from './blocks.ts';
import { LARGEST, tokenize, tooHard } from './tokens.ts';

export interface Boundary {
  at: number;
  /** Set for a cut inside one block: between two items, rows or lines of code. */
  inside?: 'list' | 'table' | 'block';
  /** The table's head or the opening fence, without which the rest would not parse as such. */
  lead?: Span;
  /** The number shown on the item at the cut. */
  number?: number;
}

export interface Heading extends Span {
  level: number;
}

const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;
const MARKER = /^ {0,3}(?:[-+*]|(\d{1,9})[.)])(?=[ \t]|$)/;
const ITEM = /^(?:\d{1,9}([.)])|([-+*])) {1,4}(?=[^ \t])/;
const RULE = /^([-*])(?:[ \t]*\1){2,}[ \t]*$/;
const HEADING = /^ {0,3}(#{1,6})(?:[ \t]|$)/;

const cells = (row: string): number =>
  row
    .replace(/\\[\\|]/g, '_')
    .replace(/\|[ \t]*$/, '')
    .split('|').length;

/** The type of the last top-level block in a span that starts at a boundary. */
function lastBlock(text: string, start: number, end: number): string | undefined {
  const source = text.slice(start, Math.min(end, start + LARGEST + 1));
  return tooHard(source) ? undefined : tokenize(source, 0).at(-1)?.type;
}

/** Gives the boundaries in order, and adds the headings that it passes to `headings`. */
export function* boundaries(text: string, from: number, headings: Heading[]): Generator<Boundary> {
  /** The last line from which a parse can start. */
  let certain = from;
  /** Whether a list or a footnote may be open, and so whether an indented fence may belong to it. */
  let contained = false;
  let fence: (Span & { marks: string; indent: number; sure: boolean; whole: boolean }) | undefined;
  let list: { sign: string; indent: number; count?: Count } | undefined;
  /** The head of the table that the scan is in. It is empty until the delimiter row confirms it. */
  let table: Span | undefined;
  let [blank, afterHeading, afterIndented] = [true, false, false];
  /** The line before, if it began a paragraph. */
  let opening: Span | undefined;

  for (let start = from, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end === -1) end = text.length;
    const line = text.slice(start, end);
    const first = line.search(/[^ \t]/);
    const indent = first > 0 && line.slice(0, first).includes('\t') ? Math.max(first, 4) : first;

    if (fence && !fence.sure && first !== -1 && indent < fence.indent) {
      fence.sure = lastBlock(text, certain, fence.end) === 'codeFenced';
      if (!fence.sure) fence = undefined;
    }
    if (fence) {
      const closes =
        indent < 4 && line.startsWith(fence.marks, first) && /^ *(?:`+|~+)[ \t]*$/.test(line);
      if (closes) fence = undefined;
      else if (!fence.whole && text[start - 2] !== '\n' && start > fence.end + 1)
        yield { at: start, inside: 'block', lead: { start: fence.start, end: fence.end + 1 } };
      continue;
    }
    if (first === -1) {
      [blank, table, opening] = [true, undefined, undefined];
      continue;
    }

    const marker = MARKER.exec(line);
    const level = HEADING.exec(line)?.[1].length;
    const item = marker && !RULE.test(line) ? ITEM.exec(line) : null;
    // After indented code, micromark reads the next list as if it interrupted a paragraph.
    const doubtful = (marker && contained) || (afterIndented && /^(?:[-+*>\d]|\[\^)/.test(line));
    const cut = indent === 0 && (level || ((blank || afterHeading) && !doubtful));
    if (cut) {
      [certain, contained, list, table] = [start, false, undefined, undefined];
      yield { at: start };
    }

    if (item) {
      const sign = item[1] ?? item[2];
      const sibling = list?.sign === sign;
      const count = marker?.[1]
        ? countOn(Number(marker[1]), sibling ? list?.count : undefined)
        : undefined;
      if (sibling) {
        certain = start;
        yield { at: start, inside: 'list', number: count?.[1] };
      }
      // Any other item might be part of a paragraph, or follow items whose numbers were not seen.
      list =
        cut || list || (!contained && !afterIndented && (!count || marker?.[1] === '1'))
          ? { sign, indent: item[0].length, count }
          : undefined;
    } else if (list && indent < list.indent) list = undefined;

    if (line[0] !== '|') table = undefined;
    else if (cut) table = { start, end: start };
    else if (table && table.end > table.start) yield { at: start, inside: 'table', lead: table };
    else if (table) {
      const head = text.slice(table.start, start - 1);
      table =
        /^(?:\|[ \t]*:?-+:?[ \t]*)+\|?[ \t]*$/.test(line) && cells(line) === cells(head)
          ? { ...table, end: end + 1 }
          : undefined;
    }

    if (level && (indent === 0 || !contained)) headings.push({ start, end, level });
    else if (opening && /^(?:=+|-+)[ \t]*$/.test(line))
      headings.push({ ...opening, level: line[0] === '=' ? 1 : 2 });

    const marks = FENCE.exec(line)?.[1];
    if (marks) {
      const whole = indent > 0 || /^[`~]+\s*mermaid/i.test(line);
      fence = { start, end, marks, indent, sure: indent === 0 || !contained, whole };
    }
    contained ||= !!marker || line.startsWith('[^', first);
    opening =
      cut && !level && !marker && !marks && !/^(?:[>|]|\[.*\]:|[-*_ ]+$)/.test(line)
        ? { start, end }
        : undefined;
    [blank, afterHeading, afterIndented] = [false, !!level && indent === 0, indent >= 4];
  }
}
