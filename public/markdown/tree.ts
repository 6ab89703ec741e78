// The document as the page draws it. Every run of text keeps its place in the source.
import type { Span } from '../../lib/review/types.ts';

export interface Run extends Span {
  tag: 'text';
  /** What is shown, where that is not the source itself: `*` for `\*`. Such a run is selected whole. */
  shown?: string;
  /** The colour of a piece of code. */
  tone?: string;
}

export type Tag =
  | (
      | 'p'
      | 'heading'
      | 'quote'
      | 'list'
      | 'item'
      | 'table'
      | 'row'
      | 'cell'
      | 'rule'
      | 'footnote'
      | 'definition'
    )
  // A block of code holds an optional `label` and then its lines.
  | ('block' | 'label' | 'line')
  | ('em' | 'strong' | 'strike' | 'code' | 'link' | 'image' | 'call' | 'check' | 'break')
  // Raw HTML, and source that markdown would hide, such as a link's target.
  | ('html' | 'target');

export interface Branch extends Span {
  tag: Tag;
  children: Node[];
  /** A heading's level, or the number of an item in an ordered list. */
  number?: number;
  /** A block's language, a quote's alert, a cell's alignment or a footnote's label. */
  name?: string;
  /** Where a link or an image points. */
  url?: string;
  /** The offset at which that address is written. The server finds an image by it. */
  at?: number;
  /** A loose list, a header row, a ticked box, a hard break, or a block of unparsed source. */
  on?: boolean;
}

export type Node = Run | Branch;

export const run = ({ start, end }: Span): Run => ({ tag: 'text', start, end });

export const branch = (
  tag: Tag,
  { start, end }: Span,
  children: Node[] = [],
  more?: Partial<Branch>,
): Branch => ({
  tag,
  start,
  end,
  children,
  ...more,
});

/** The lines of a span, without their line breaks. */
export function splitLines(text: string, { start, end }: Span): Span[] {
  let at = start;
  return text
    .slice(start, end)
    .split('\n')
    .map((line) => {
      at += line.length + 1;
      return { start: at - line.length - 1, end: at - 1 };
    });
}

/** A span as lines of source. */
export function sourceBlock(text: string, { start, end }: Span, name?: string): Branch {
  const span = { start, end: text[end - 1] === '\n' ? end - 1 : end };
  const lines = splitLines(text, span).map((line) =>
    branch('line', line, line.end > line.start ? [run(line)] : []),
  );
  return branch('block', span, lines, { name, on: true });
}

export const textOf = (text: string, node: Node): string =>
  node.tag === 'text'
    ? (node.shown ?? text.slice(node.start, node.end))
    : node.children.map((child) => textOf(text, child)).join('');
