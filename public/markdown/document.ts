// A document that is cut and parsed only as far as it is asked for.
import { bisect } from '../../lib/text/lines.ts';
import { blocks } from './blocks.ts';
import type { Heading } from './boundaries.ts';
import { definitionsOf } from './definitions.ts';
import { type Section, type Sizes, sections, sourceOf, sourceSections } from './sections.ts';
import { tokenize, tooHard } from './tokens.ts';
import { type Branch, sourceBlock } from './tree.ts';

export interface Parsed {
  /** The sections and the headings that have been found so far. */
  sections: Section[];
  headings: Heading[];
  /** The index of the section that holds an offset. It cuts on until it gets there. */
  indexAt(offset: number): number;
  /** The index of the heading that an offset is under, or -1. */
  headingAt(offset: number): number;
  tree(section: Section): Branch[];
  footnoteAt(label: string): number | undefined;
}

/** `lang` is set for a document that is source code. */
export function parseDocument(text: string, lang?: string, sizes?: Sizes): Parsed {
  const found: Section[] = [];
  const headings: Heading[] = [];
  const rest = lang
    ? sourceSections(text, { start: 0, end: text.length })
    : sections(text, headings, sizes);

  function indexAt(offset: number): number {
    while ((found.at(-1)?.end ?? 0) <= Math.min(offset, text.length - 1))
      found.push(rest.next().value);
    return bisect(found.length - 1, (index) => found[index].end > offset);
  }
  const definitions = definitionsOf(text, (offset) => found[indexAt(offset)]);

  function tree(section: Section): Branch[] {
    const source = sourceOf(text, section);
    if (section.kind !== 'markdown' || tooHard(source))
      return [sourceBlock(text, section, section.kind === 'front' ? 'yaml' : lang)];
    const nodes = blocks(tokenize(source, section.end - source.length, definitions), {
      text,
      definitions,
    });
    const [first] = nodes;
    if (section.lead) {
      first.children = first.children.filter((child) => child.start >= section.start);
      first.start = section.start;
    }
    // In a list written `1. 1. 1.`, the count goes on from the section before.
    const items = section.number === undefined ? [] : (first.children as Branch[]);
    const written = (item: Branch): number =>
      Number.parseInt(text.slice(item.start, item.start + 10), 10);
    const repeats = items.findIndex((item) => written(item) !== written(items[0]));
    for (const [index, item] of items.slice(0, repeats === -1 ? undefined : repeats).entries())
      item.number = (section.number ?? 0) + index;
    return nodes;
  }

  const headingAt = (offset: number): number =>
    bisect(headings.length, (index) => headings[index].start > offset) - 1;
  return { sections: found, headings, indexAt, headingAt, tree, footnoteAt: definitions.placeOf };
}
