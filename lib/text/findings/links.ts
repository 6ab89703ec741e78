// Links and definitions that most viewers show as something else than an agent reads.
import { type Definition, definitionsIn } from '../scan/definitions.ts';
import { type Line, scanLines } from '../scan.ts';
import type { Finding } from '../types.ts';
import { anyOf, inTurn } from './patterns.ts';

/** `[text](target`, `[text][label]` or `[text]`, but no definition. */
const LINK =
  /\[([^[\]]{1,999})\](?:\(\s{0,9}<?([^\s()<>]{1,2000})>?\)?|\[([^[\]]{0,999})\]|(?!:))/g;
/** A bare name counts if its ending is not also that of a file, as `.md` and `.sh` are. */
const BARE_HOST = anyOf([
  /www\.[\w.-]+/,
  /[A-Za-z\d][\w.-]*\.(?:com|org|gov|edu)(?![\w-]|\.\w)/,
  // `Socket.io` is a product.
  /[a-z\d][a-z\d.-]*\.(?:net|io|dev)(?![\w-]|\.\w)/,
]);
const NAMED_HOST = anyOf([/https?:\/\/[^\s/*`]+/, inTurn([/(?<![\w./@-])/, BARE_HOST])]);
const LONGEST_ADDRESS = 2000;

const keyOf = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase();

function* definitions(text: string): Generator<Definition> {
  const last = text.lastIndexOf(']:');
  let paragraph: Line[] = [];
  for (const line of scanLines(text)) {
    if (paragraph.length > 0) {
      if (line.kind === 'paragraph' && line.blockStart === paragraph[0].start) {
        paragraph.push(line);
        continue;
      }
      yield* definitionsIn(text, paragraph);
      paragraph = [];
    }
    if (line.start > last) return;
    const startsParagraph = line.kind === 'paragraph' && line.blockStart === line.start;
    if (startsParagraph && text[line.content] === '[') paragraph.push(line);
  }
  if (paragraph.length > 0) yield* definitionsIn(text, paragraph);
}

function hostOf(address: string): string | undefined {
  const url = address.slice(0, LONGEST_ADDRESS).replace(/^\/\//, 'https://');
  if (!/^https?:/i.test(url) || !URL.canParse(url)) return undefined;
  return new URL(url).hostname.replace(/^www\.|\.$/g, '');
}

function namesAnotherHost(words: string, address: string): boolean {
  const name = NAMED_HOST.exec(words)?.[0];
  if (!name) return false;
  const named = hostOf(name.includes('//') ? name : `//${name}`);
  const target = hostOf(address);
  return !!named && !!target && !`.${target}`.endsWith(`.${named}`);
}

/** Links that name one host and lead to another, and comments written as `[//]: # (words)`. */
export function* misleadingLinks(text: string): Generator<Finding> {
  const all = text.includes(']:') ? [...definitions(text)] : [];
  // The first definition of a label counts.
  const defined = new Map(all.toReversed().map((each) => [keyOf(each.label), each]));
  const used = new Set<Definition>();

  for (const { 0: link, 1: words, 2: inline, 3: label, index } of text.matchAll(LINK)) {
    const definition = inline || all.length === 0 ? undefined : defined.get(keyOf(label || words));
    if (definition) used.add(definition);
    const address = inline ?? definition?.destination;
    if (!address || text[index - 1] === '!' || !namesAnotherHost(words, address)) continue;
    const message = "This link's text names another host than its target.";
    yield { group: 'hidden', rule: 'link-host', message, start: index, end: index + link.length };
  }

  for (const definition of all) {
    const { start, end, destination } = definition;
    const leadsNowhere = destination === '#' || destination === '';
    // In source code, `[key: string]: number;` has the form of a definition.
    const isCode = ',;{'.includes(text[end - 1]);
    if (isCode || (used.has(definition) && !leadsNowhere)) continue;
    const message = 'Most viewers hide a link definition, but an agent reads it.';
    yield { group: 'hidden', rule: 'link-comment', message, start, end };
  }
}
