// A document that is cut and parsed only as far as it is asked for.
import { bisect } from '../../lib/text/lines.ts';
import type { Span } from '../../lib/text/types.ts';
import { blocks } from './blocks.ts';
import type { Heading } from './boundaries.ts';
import { definitionsOf } from './definitions.ts';
import { readSection, type Section, type Sizes, sections, sourceSections } from './sections.ts';
import type { Token } from './tokens.ts';
import { type Block, childNodes, type Item, type Node, sourceBlock } from './tree.ts';

export interface Parsed {
  /** The sections and the headings that have been found so far. */
  sections: Section[];
  headings: Heading[];
  /** The index of the section that holds an offset. It cuts on until it gets there. */
  indexAt(offset: number): number;
  /** The index of the heading that an offset is under, or -1. */
  headingAt(offset: number): number;
  tree(section: Section): Block[];
  /** The nodes that hold the character at an offset, from the outermost in. */
  nodesAt(offset: number): Node[];
  footnoteAt(label: string): number | undefined;
}

/** Drops the table's head or the opening fence that was put before a section so that it parses. */
function dropLead(first: Block, lead: Span, start: number): void {
  first.start = start;
  if (first.tag === 'block') {
    delete first.label;
    first.codeStart = lead.end;
  }
  if (first.tag === 'table') first.children = first.children.filter((row) => row.start >= start);
}

/** In a list written `1. 1. 1.`, the count goes on from the section before. */
function countFrom(number: number, items: Item[], text: string): void {
  const written = ({ start }: Item): number => Number.parseInt(text.slice(start, start + 10), 10);
  for (const [index, item] of items.entries()) {
    if (written(item) !== written(items[0])) return;
    item.number = number + index;
  }
}

function nodesHolding(offset: number, nodes: Node[]): Node[] {
  const node = nodes.find(({ start, end }) => start <= offset && offset < end);
  return node ? [node, ...nodesHolding(offset, childNodes(node))] : [];
}

/** `lang` is set for a document that is source code. */
export function parseDocument(text: string, lang?: string, sizes?: Sizes): Parsed {
  const whole = { start: 0, end: text.length };
  const found: Section[] = text ? [] : [{ kind: 'markdown', ...whole }];
  const headings: Heading[] = [];
  const rest = lang ? sourceSections(text, whole) : sections(text, headings, sizes);

  function indexAt(offset: number): number {
    const wanted = Math.min(offset, text.length - 1);
    while ((found.at(-1)?.end ?? 0) <= wanted) {
      const { value, done } = rest.next();
      if (done) throw new Error('The rest of the text could not be cut into sections.');
      found.push(value);
    }
    return bisect(found.length - 1, (index) => found[index].end > offset);
  }
  const definitions = definitionsOf(text, (offset) => found[indexAt(offset)]);

  function tree(section: Section): Block[] {
    if (lang) return [{ ...sourceBlock(text, section, lang), codeStart: 0 }];
    if (section.kind === 'front') return [sourceBlock(text, section, 'yaml')];
    const nodes = readSection(text, section, (tokens) => fold(tokens, section), definitions);
    return nodes ?? [sourceBlock(text, section)];
  }

  function fold(tokens: Token[], section: Section): Block[] {
    const nodes = blocks(tokens, { text, definitions });
    const [first] = nodes;
    if (section.lead) dropLead(first, section.lead, section.start);
    if (section.number !== undefined && first.tag === 'list') {
      countFrom(section.number, first.children, text);
    }
    return nodes;
  }

  return {
    sections: found,
    headings,
    indexAt,
    headingAt: (offset) => bisect(headings.length, (index) => headings[index].start > offset) - 1,
    tree,
    nodesAt: (offset) => nodesHolding(offset, tree(found[indexAt(offset)])),
    footnoteAt: definitions.placeOf,
  };
}
