// Runs micromark, and nests its flat events.

import type { Event, Extension } from 'micromark-util-types';
import { cellsOf } from '../../lib/text/scan/marks.ts';
import { scanLines } from '../../lib/text/scan.ts';
import type { Span } from '../../lib/text/types.ts';
import {
  cjkFriendlyExtension,
  decodeString,
  gfmAutolinkLiteral,
  gfmFootnote,
  gfmStrikethrough,
  gfmTable,
  gfmTaskListItem,
  normalizeIdentifier,
  parse,
  postprocess,
  preprocess,
} from './micromark.ts';
import { texExtension } from './tex.ts';

export interface Token extends Span {
  type: string;
  children: Token[];
  event: Event;
}

export interface Destination {
  url: string;
  at?: number;
}

/** The labels that the whole document defines, normalised. */
export interface Definitions {
  link(label: string): Destination | undefined;
  footnote(label: string): boolean;
}

/**
 * Bare links are tried at every word, and tables at every line, so each is used only on source
 * that has what it `needs`.
 */
const EXTENSIONS: { extension: Extension; needs?: RegExp }[] = [
  { extension: gfmAutolinkLiteral(), needs: /@|www\.|:\/\//i },
  { extension: gfmFootnote() },
  { extension: gfmStrikethrough({ singleTilde: false }) },
  { extension: gfmTable(), needs: /[|:][ \t]*-|-[ \t]*[|:]/ },
  { extension: gfmTaskListItem() },
  { extension: cjkFriendlyExtension() },
  { extension: texExtension },
  // Without HTML blocks, raw HTML is paragraph text, and only a fence runs on past a blank line.
  { extension: { disable: { null: ['htmlFlow'] } } },
];

/** The most that is parsed in one piece, since micromark's time grows faster than its input. */
export const LARGEST = 32_000;

const MOST_CONTAINERS = 23;
/** What walks the tree calls itself for each level. */
const DEEPEST_TOKEN = 200;
const MOST_LINES = 1500;
const MOST_MARKUP_IN_BLOCK = 800;
/** A short row is filled up with empty cells, so a small text can make very many. */
const MOST_CELLS = 20_000;
const MARKUP = /[[\]<\\&@|$\n]|`+|\*\*?|__|~~|\b_|_\b|www\.|:\/\//g;
const DEFINITION = /^\[[^\]]+\]: /;

const isThick = (source: string, { start, end }: Span): boolean =>
  end - start > MOST_MARKUP_IN_BLOCK &&
  (source.slice(start, end).match(MARKUP)?.length ?? 0) > MOST_MARKUP_IN_BLOCK;

/** Whether `source` is too long, too deeply nested or too thick with markup to parse quickly. */
export function tooHard(source: string): boolean {
  if (source.length > LARGEST) return true;
  let lines = 0;
  let columns = 0;
  let cells = 0;
  // The paragraph, definition or other line whose markup is still to be counted.
  const block = { start: 0, end: 0 };
  for (const { kind, start, content, end, blockStart, depth } of scanLines(source, 0)) {
    // Code is quick to parse, whatever it holds.
    if (start === end || (kind === 'fenced-code' && depth === 0)) continue;
    lines++;
    if (kind === 'delimiter-row') columns = cellsOf(source.slice(content, end)).length;
    if (kind === 'table-row') cells += columns;
    if (depth > MOST_CONTAINERS || lines > MOST_LINES || cells > MOST_CELLS) return true;

    const goesOn =
      kind === 'paragraph' && blockStart < start && !DEFINITION.test(source.slice(content, end));
    if (!goesOn) {
      if (isThick(source, block)) return true;
      block.start = start;
    }
    block.end = end;
  }
  return isThick(source, block);
}

/** The top-level tokens of `source`, with `shift` added to each offset. It may throw. */
export function tokenize(source: string, shift: number, definitions?: Definitions): Token[] {
  const used = EXTENSIONS.filter(({ needs }) => !needs || needs.test(source));
  const parser = parse({ extensions: used.map(({ extension }) => extension) });
  // micromark only ever asks these two lists what they include.
  if (definitions) {
    parser.defined.includes = (label) => definitions.link(label) !== undefined;
    Object.assign(parser, { gfmFootnotes: Object.assign([], { includes: definitions.footnote }) });
  }
  // micromark would skip a U+FEFF at the start without counting it.
  const chunks = preprocess()(source.replace(/^\uFEFF/, '\u00A0'), undefined, true);
  return nest(postprocess(parser.document().write(chunks)), shift);
}

function nest(events: Event[], shift: number): Token[] {
  const top: Token[] = [];
  const open = [top];
  for (const event of events) {
    const [step, { type, start, end }] = event;
    if (step === 'exit') {
      open.pop();
      continue;
    }
    const children: Token[] = [];
    const token = { type, start: start.offset + shift, end: end.offset + shift, children, event };
    open[open.length - 1].push(token);
    open.push(children);
    if (open.length > DEEPEST_TOKEN) throw new RangeError('The markup is nested too deeply.');
  }
  return top;
}

/** The first token of a type at any depth. */
export function find(token: Token | undefined, type: string): Token | undefined {
  for (const child of token?.children ?? []) {
    const found = child.type === type ? child : find(child, type);
    if (found) return found;
  }
  return undefined;
}

export const childrenOf = (token: Token | undefined, type: string): Token[] =>
  token?.children.filter((child) => child.type === type) ?? [];

/** A token's text without the prefixes of the quotes and lists around it. */
export function contentOf(token: Token | undefined): string {
  if (!token) return '';
  const [, original, tokenizer] = token.event;
  return tokenizer.sliceSerialize(original);
}

export const labelOf = (token: Token | undefined): string => normalizeIdentifier(contentOf(token));

export function destinationOf(token: Token, kind: 'resource' | 'definition'): Destination {
  return {
    url: decodeString(contentOf(find(token, `${kind}DestinationString`))),
    at: find(token, `${kind}Destination`)?.start,
  };
}
