// The document as the page draws it. Every run of text keeps its place in the source.
import type { Span } from '../../lib/text/types.ts';

export interface Run extends Span {
  tag: 'text';
  /** What is shown, where that is not the source itself: `*` for `\*`. It is selected whole. */
  shown?: string;
  /** The colour of a piece of code. */
  tone?: string;
}

interface Parent<Tag, Child> extends Span {
  tag: Tag;
  children: Child[];
}

/** `html` is raw HTML, and `target` is what markdown would hide after a link. */
export type Styled = Parent<
  'em' | 'strong' | 'strike' | 'code' | 'tex' | 'html' | 'target',
  Inline
>;

export interface Link extends Parent<'link' | 'image', Inline> {
  url: string;
  /** The offset at which the address is written. The server finds an image by it. */
  urlAt?: number;
}

export interface FootnoteCall extends Parent<'call', Run> {
  name: string;
}

export interface Checkbox extends Span {
  tag: 'check';
  checked: boolean;
}

export interface Break extends Span {
  tag: 'break';
  hard?: boolean;
}

export type Inline = Run | Styled | Link | FootnoteCall | Checkbox | Break;

export type Paragraph = Parent<'p' | 'definition', Inline>;

export interface HeadingBlock extends Parent<'heading', Inline> {
  level: number;
}

export interface Quote extends Parent<'quote', Block> {
  /** The kind of GitHub's alert that it is, such as `note`. */
  alert?: string;
}

export interface Item extends Parent<'item', Block> {
  /** Absent in a list of bullets. */
  number?: number;
}

export interface List extends Parent<'list', Item> {
  loose: boolean;
}

export interface Cell extends Parent<'cell', Inline> {
  align?: string;
}

export interface Row extends Parent<'row', Cell> {
  isHead: boolean;
}

export type Table = Parent<'table', Row>;

export type Line = Parent<'line', Run>;

export interface CodeBlock extends Parent<'block', Line> {
  /** The words after the opening fence. */
  label?: Run;
  language?: string;
  /** Source that was not parsed, and so has no fence of its own. */
  unparsed?: boolean;
  /** For a display formula: what to draw beside its lines. */
  tex?: string;
  /** For one piece of longer code: where that code starts. */
  codeStart?: number;
}

/** A formula once it is typeset: MathML's elements and their text, as plain data. */
export type MathNode =
  | string
  | {
      type: string;
      attributes: Record<string, string>;
      classes: string[];
      style: Record<string, string>;
      children: MathNode[];
    };

export interface Rule extends Span {
  tag: 'rule';
}

export interface Footnote extends Parent<'footnote', Block> {
  label: Run;
  name: string;
}

export type Block = Paragraph | HeadingBlock | Quote | List | Table | CodeBlock | Rule | Footnote;

export type Node = Inline | Block | Item | Row | Cell | Line;

export const spanOf = ({ start, end }: Span): Span => ({ start, end });

export const run = ({ start, end }: Span): Run => ({ tag: 'text', start, end });

export function parent<Tag extends string, Child>(
  tag: Tag,
  { start, end }: Span,
  children: Child[],
): Parent<Tag, Child> {
  return { tag, start, end, children };
}

export const childNodes = (node: Node): Node[] => ('children' in node ? node.children : []);

/** The lines of a span, without their line breaks. */
export function splitLines(text: string, { start, end }: Span): Span[] {
  let at = start;
  return text
    .slice(start, end)
    .split('\n')
    .map((line) => {
      const span = { start: at, end: at + line.length };
      at = span.end + 1;
      return span;
    });
}

/** A span as lines of source. */
export function sourceBlock(text: string, { start, end }: Span, language?: string): CodeBlock {
  const span = { start, end: text[end - 1] === '\n' ? end - 1 : end };
  const lines = splitLines(text, span).map((line) =>
    parent('line', line, line.end > line.start ? [run(line)] : []),
  );
  return { ...parent('block', span, lines), language, unparsed: true };
}

export function textOf(text: string, node: Node): string {
  if (node.tag === 'text') return node.shown ?? text.slice(node.start, node.end);
  return childNodes(node)
    .map((child) => textOf(text, child))
    .join('');
}

export const codeOf = (text: string, lines: Line[]): string =>
  lines.map((line) => textOf(text, line)).join('\n');
