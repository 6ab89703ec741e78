// Runs micromark, and nests its flat events.
import { parse, postprocess, preprocess } from 'micromark';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal';
import { gfmFootnote } from 'micromark-extension-gfm-footnote';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import { gfmTaskListItem } from 'micromark-extension-gfm-task-list-item';
import { decodeString } from 'micromark-util-decode-string';
import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import type { Event, Extension } from 'micromark-util-types';
import type { Span } from '../../lib/review/types.ts';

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

/** Bare links are tried at every word, and tables at every line, so each is used only on source that could hold one. */
const EXTENSIONS: [Extension, needs?: RegExp][] = [
  [gfmAutolinkLiteral(), /@|www\.|:\/\//i],
  [gfmFootnote()],
  [gfmStrikethrough({ singleTilde: false })],
  [gfmTable(), /[|:][ \t]*-|-[ \t]*[|:]/],
  [gfmTaskListItem()],
  [cjkFriendlyExtension()],
  // Without HTML blocks, raw HTML is paragraph text, and only a fence can run on past a blank line.
  [{ disable: { null: ['htmlFlow'] } }],
];

/** The most that is parsed in one piece, since micromark's time grows faster than its input. */
export const LARGEST = 32_000;

const DEEP = /^(?:[ \t]*(?:>|(?:[-+*]|\d+[.)])[ \t]|\[\^\S{1,999}\]:)){24}/m;
/** Code is quick to parse, whatever it holds. */
const FENCED = /^(`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^ {0,3}\1+[ \t]*$|$(?![\s\S]))/gm;
const BETWEEN_BLOCKS = /\n(?:[ \t>]*\n|(?=[ \t>]*(?:\||[-+*] |\d+\. |\[[^\]\n]+\]: )))/;
const MARKUP = /[[\]<\\&@|\n]|[*`]+|~~|\b_|_\b|www\.|:\/\//g;

/** Whether `source` is too long, too deeply nested or too thick with markup to parse quickly. */
export function tooHard(source: string): boolean {
  if (source.length > LARGEST || DEEP.test(source)) return true;
  const prose = source.replace(FENCED, '');
  if (prose.split(/\n+/).length > 1500) return true;
  return prose.split(BETWEEN_BLOCKS).some((block) => (block.match(MARKUP)?.length ?? 0) > 800);
}

/** The top-level tokens of `source`, with `shift` added to each offset. */
export function tokenize(source: string, shift: number, definitions?: Definitions): Token[] {
  const extensions = EXTENSIONS.flatMap(([extension, needs]) =>
    !needs || needs.test(source) ? extension : [],
  );
  const parser = parse({ extensions });
  // micromark only ever asks these two lists what they include.
  if (definitions) {
    parser.defined.includes = (label) => definitions.link(label) !== undefined;
    Object.assign(parser, { gfmFootnotes: Object.assign([], { includes: definitions.footnote }) });
  }
  // micromark would skip a U+FEFF at the start without counting it.
  const chunks = preprocess()(source.replace(/^\uFEFF/, '\u00A0'), undefined, true);
  const open: Token[][] = [[]];
  for (const event of postprocess(parser.document().write(chunks))) {
    const [step, { type, start, end }] = event;
    if (step === 'exit') open.pop();
    else {
      const children: Token[] = [];
      open[open.length - 1].push({
        type,
        start: start.offset + shift,
        end: end.offset + shift,
        children,
        event,
      });
      open.push(children);
    }
  }
  return open[0];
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
export const contentOf = (token: Token | undefined): string =>
  token?.event[2].sliceSerialize(token.event[1]) ?? '';

export const labelOf = (token: Token | undefined): string => normalizeIdentifier(contentOf(token));

export function destinationOf(token: Token, kind: 'resource' | 'definition'): Destination {
  return {
    url: decodeString(contentOf(find(token, `${kind}DestinationString`))),
    at: find(token, `${kind}Destination`)?.start,
  };
}
