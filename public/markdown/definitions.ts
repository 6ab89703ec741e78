// Link and footnote definitions, shared between sections. Only a section that may define a wanted label is parsed.
import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import { type Section, sourceOf } from './sections.ts';
import {
  type Definitions,
  type Destination,
  destinationOf,
  find,
  labelOf,
  type Token,
  tokenize,
  tooHard,
} from './tokens.ts';

const FOOTNOTE = '\0';

/** Ignores what a quote or a list would put inside a label that runs over two lines. */
const roughly = (label: string): string => normalizeIdentifier(label.replace(/[\s>]/g, ''));

function collect(tokens: Token[], found: Map<string, Destination>): Map<string, Destination> {
  for (const token of tokens) {
    if (token.type === 'gfmFootnoteDefinitionLabelString')
      found.set(FOOTNOTE + labelOf(token), { url: '' });
    const label = token.type === 'definition' && labelOf(find(token, 'definitionLabelString'));
    if (label && !found.has(label)) found.set(label, destinationOf(token, 'definition'));
    collect(token.children, found);
  }
  return found;
}

export function definitionsOf(
  text: string,
  sectionAt: (offset: number) => Section,
): Definitions & { placeOf(footnote: string): number | undefined } {
  let candidates: Map<string, number[]> | undefined;
  const parsed = new Map<Section, Map<string, Destination>>();

  function definedIn(section: Section): Map<string, Destination> {
    const source = sourceOf(text, section);
    const found =
      parsed.get(section) ??
      collect(
        section.kind !== 'markdown' || tooHard(source)
          ? []
          : tokenize(source, section.end - source.length),
        new Map(),
      );
    parsed.set(section, found);
    return found;
  }

  function look(written: string, key: string): number | undefined {
    if (!candidates) {
      candidates = new Map();
      // A definition has nothing before it on its line but the marks of quotes, lists and footnotes.
      for (const { index, 1: label } of text.matchAll(/\[((?:[^[\]\\]|\\[\s\S]){1,1999})\]:/g)) {
        if (!/(?:^|\n|\]:)[-+*>.)\d \t]*$/.test(text.slice(Math.max(0, index - 200), index)))
          continue;
        const places = candidates.get(roughly(label)) ?? [];
        candidates.set(roughly(label), places);
        places.push(index);
      }
    }
    return candidates.get(roughly(written))?.find((at) => definedIn(sectionAt(at)).has(key));
  }

  const placeOf = (label: string): number | undefined => look(`^${label}`, FOOTNOTE + label);
  return {
    placeOf,
    footnote: (label) => placeOf(label) !== undefined,
    link(label) {
      const at = look(label, label);
      return at === undefined ? undefined : definedIn(sectionAt(at)).get(label);
    },
  };
}
