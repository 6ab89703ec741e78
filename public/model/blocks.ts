// What a line is part of: the block to edit, the option to choose, the task to tick.
import { type Lines, linesAround } from '../../lib/text/lines.ts';
import type { Span } from '../../lib/text/types.ts';
import type { Parsed } from '../markdown/document.ts';
import type { Node } from '../markdown/tree.ts';

interface Source {
  lines: Lines;
  parsed: Parsed;
}

export interface BlockAt {
  /** Whole lines. A row's block is its table, and a line of code's is its fence. */
  block: Span;
  /** The lines of a table's row, or of an item's own first block. */
  option?: Span;
  /** A task's `[ ]` or `[x]`. */
  box?: Span;
  isHeading: boolean;
}

const BLOCKS = ['p', 'heading', 'definition', 'item', 'table', 'block', 'quote', 'footnote'];

function wholeLines(lines: Lines, { start, end }: Span): Span {
  const { first, last } = linesAround(lines, { start, end: Math.max(start, end - 1) });
  return lines.span(first, last);
}

function blockOf(nodes: Node[]): Node | undefined {
  const blocks = nodes.filter((node) => BLOCKS.includes(node.tag) && !('unparsed' in node));
  // Out of its item or its quote, a block would not be drawn as it is in the document.
  return blocks.findLast(({ tag }) => tag === 'item' || tag === 'quote') ?? blocks.at(-1);
}

function optionOf(nodes: Node[]): Node | undefined {
  const node = nodes.findLast(({ tag }) => tag === 'item' || tag === 'row');
  if (node?.tag === 'row') return node.isHead ? undefined : node;
  const first = node?.tag === 'item' ? node.children[0] : undefined;
  return first && nodes.includes(first) ? first : undefined;
}

export function blockAt({ lines, parsed }: Source, line: number): BlockAt {
  const span = lines.span(line);
  // A line's start may be the indent of an outer item.
  const length = lines.text.slice(span.start, span.end).trimEnd().length;
  const nodes = parsed.nodesAt(span.start + Math.max(0, length - 1));
  const block = blockOf(nodes);
  const option = optionOf(nodes);
  const box = option?.tag === 'p' ? option.children.find(({ tag }) => tag === 'check') : undefined;
  return {
    block: block ? wholeLines(lines, block) : span,
    option: option && wholeLines(lines, option),
    box: box && { start: box.start, end: box.end },
    isHeading: block?.tag === 'heading',
  };
}

/** From the heading that an offset is under, up to the next of its rank or above. */
export function sectionAt({ lines, parsed }: Source, offset: number): Span {
  const { text } = lines;
  parsed.indexAt(text.length);
  const index = parsed.headingAt(offset);
  const { start = 0, level = Number.POSITIVE_INFINITY } = parsed.headings[index] ?? {};
  const next = parsed.headings.find((heading, at) => at > index && heading.level <= level);
  const { length } = text.slice(start, next?.start).trimEnd();
  return wholeLines(lines, { start, end: start + length });
}
