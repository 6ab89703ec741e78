// Link and footnote definitions, shared between sections. Only a section that may define a wanted
// label is parsed.
import { normalizeIdentifier } from './micromark.ts';
import { readSection, type Section } from './sections.ts';
import {
  type Definitions,
  type Destination,
  destinationOf,
  find,
  labelOf,
  type Token,
} from './tokens.ts';

/** What one section defines, by normalised label. */
interface Defined {
  links: Map<string, Destination>;
  footnotes: Set<string>;
}

const LABEL_AND_COLON = /\[((?:[^[\]\\]|\\[\s\S]){1,1999})\]:/g;
/** A definition has nothing before it on its line but the marks of quotes, lists and footnotes. */
const ONLY_MARKS = /(?:^|\n|\]:)[-+*>.)\d \t]*$/;
const LONGEST_MARKS = 200;

/** Ignores what a quote or a list would put inside a label that runs over two lines. */
const roughly = (label: string): string => normalizeIdentifier(label.replace(/[\s>]/g, ''));

/** The offsets of all that looks like a definition, by rough label. */
function candidatesIn(text: string): Map<string, number[]> {
  const candidates = new Map<string, number[]>();
  for (const { index, 1: label } of text.matchAll(LABEL_AND_COLON)) {
    if (!ONLY_MARKS.test(text.slice(Math.max(0, index - LONGEST_MARKS), index))) continue;
    const key = roughly(label);
    const offsets = candidates.get(key) ?? [];
    offsets.push(index);
    candidates.set(key, offsets);
  }
  return candidates;
}

function collect(tokens: Token[], defined: Defined): void {
  for (const token of tokens) {
    if (token.type === 'gfmFootnoteDefinitionLabelString') defined.footnotes.add(labelOf(token));
    if (token.type === 'definition') {
      const label = labelOf(find(token, 'definitionLabelString'));
      if (!defined.links.has(label)) defined.links.set(label, destinationOf(token, 'definition'));
    }
    collect(token.children, defined);
  }
}

function definedIn(text: string, section: Section): Defined {
  const defined: Defined = { links: new Map(), footnotes: new Set() };
  readSection(text, section, (tokens) => collect(tokens, defined));
  return defined;
}

export function definitionsOf(
  text: string,
  sectionAt: (offset: number) => Section,
): Definitions & { placeOf(footnote: string): number | undefined } {
  let candidates: Map<string, number[]> | undefined;
  const parsed = new Map<Section, Defined>();

  function candidatesFor(label: string): number[] {
    candidates ??= candidatesIn(text);
    return candidates.get(roughly(label)) ?? [];
  }

  function definedAt(offset: number): Defined {
    const section = sectionAt(offset);
    const defined = parsed.get(section) ?? definedIn(text, section);
    parsed.set(section, defined);
    return defined;
  }

  function link(label: string): Destination | undefined {
    const offset = candidatesFor(label).find((at) => definedAt(at).links.has(label));
    return offset === undefined ? undefined : definedAt(offset).links.get(label);
  }

  const placeOf = (label: string): number | undefined =>
    candidatesFor(`^${label}`).find((at) => definedAt(at).footnotes.has(label));

  return { link, placeOf, footnote: (label) => placeOf(label) !== undefined };
}
