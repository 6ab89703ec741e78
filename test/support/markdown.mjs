// Parses markdown as the page does, in sections and whole, so that the two can be compared.
import assert from 'node:assert/strict';
import { clean } from '../../lib/text/lines.ts';
import { blocks } from '../../public/markdown/blocks.ts';
import { definitionsOf } from '../../public/markdown/definitions.ts';
import { parseDocument } from '../../public/markdown/document.ts';
import { tokenize } from '../../public/markdown/tokens.ts';

/** Cuts at every boundary that there is. */
export const SMALLEST = { section: 1, block: 0 };

/** The blocks of all sections, with those that were cut inside joined again. */
export function inSections(text, sizes) {
  const parsed = parseDocument(text, undefined, sizes);
  parsed.indexAt(text.length);
  const all = [];
  for (const section of parsed.sections) {
    const nodes = parsed.tree(section);
    if (section.inside) {
      const [last, first] = [all.at(-1), nodes.shift()];
      if (last.tag !== section.inside || first.tag !== section.inside)
        throw new Error(`No ${section.inside} to join.`);
      last.children.push(...first.children);
    }
    all.push(...nodes);
  }
  return all;
}

/** One parse of everything after the front matter, in which micromark finds the definitions by itself. */
export function whole(text) {
  const parsed = parseDocument(text);
  const first = parsed.sections[parsed.indexAt(0)];
  const front = first?.kind === 'front' ? parsed.tree(first) : [];
  const start = front.length > 0 ? first.end : 0;
  const section = { kind: 'markdown', start, end: text.length };
  const definitions = definitionsOf(text, () => section);
  return [...front, ...blocks(tokenize(text.slice(start), start), { text, definitions })];
}

/**
 * A tree without what a cut may change and no reader sees: where a container's trailing blank lines end, and, with
 * `spacing` off, whether a list that was cut inside is loose.
 */
export const comparable = (nodes, spacing = true) =>
  nodes.map(({ children, end, loose, ...node }) => ({
    ...node,
    end: ['list', 'item', 'quote', 'footnote', 'block', 'table'].includes(node.tag)
      ? undefined
      : end,
    loose: spacing ? loose : undefined,
    children: children && comparable(children),
  }));

/** However a text is cut into sections, it parses as it does whole. */
export function assertCutsChangeNothing(markdown, name) {
  const text = clean(markdown);
  const wanted = whole(text);
  const betweenBlocks = { section: 1, block: Number.POSITIVE_INFINITY };
  assert.deepEqual(comparable(inSections(text, betweenBlocks)), comparable(wanted), name);
  for (const sizes of [SMALLEST, undefined])
    assert.deepEqual(comparable(inSections(text, sizes), false), comparable(wanted, false), name);
}
