// Folds the tokens inside a paragraph, a heading or a cell.

import type { Span } from '../../lib/text/types.ts';
import { decodeString } from './micromark.ts';
import {
  childrenOf,
  type Definitions,
  destinationOf,
  find,
  labelOf,
  type Token,
} from './tokens.ts';
import {
  type Break,
  type Inline,
  type Link,
  parent,
  type Run,
  run,
  type Styled,
  spanOf,
  splitLines,
} from './tree.ts';

export interface Context {
  text: string;
  definitions: Definitions;
  inCell?: boolean;
}

const STYLES: Record<string, Styled['tag']> = {
  emphasis: 'em',
  strong: 'strong',
  strikethrough: 'strike',
};

/** What goes before a bare address to make it a link's target. */
const SCHEMES: Record<string, string> = {
  autolinkProtocol: '',
  autolinkEmail: 'mailto:',
  literalAutolinkHttp: '',
  literalAutolinkWww: 'http://',
  literalAutolinkEmail: 'mailto:',
};

const DRAWS_NOTHING = /[\p{Cc}\p{Cf}\p{DI}\uFFFD]/u;

const breakAt = (start: number): Break => ({ tag: 'break', start, end: start + 1 });

/** A span exactly as it was written. */
export const verbatim = (text: string, span: Span): Inline[] =>
  splitLines(text, span).flatMap((line, index) =>
    index > 0 ? [breakAt(line.start - 1), run(line)] : run(line),
  );

function link(tag: Link['tag'], token: Token, context: Context): Inline[] {
  const [label, after] = token.children;
  const [words] = childrenOf(label, 'labelText');
  const destination =
    after?.type === 'resource'
      ? destinationOf(after, 'resource')
      : context.definitions.link(labelOf(find(after, 'referenceString') ?? words));
  const node: Link = {
    ...parent(tag, label, inline(words, context)),
    url: destination?.url ?? '',
    urlAt: destination?.at,
  };
  return after ? [node, parent('target', after, verbatim(context.text, after))] : [node];
}

/** In a table, `\|` stands for a bar even in code. */
function codeInCell(text: string, { start, end }: Span): Run[] {
  const pieces = text.slice(start, end).split(/(\\[\\|])/);
  let at = start;
  return pieces.filter(Boolean).map((piece) => {
    const whole = run({ start: at, end: at + piece.length });
    at = whole.end;
    return piece === '\\|' ? { ...whole, shown: '|' } : whole;
  });
}

function code(token: Token, { text, inCell }: Context): Run[] {
  return token.children.flatMap((child) => {
    if (child.type === 'lineEnding') return { ...run(breakAt(child.start)), shown: ' ' };
    if (child.type !== 'codeTextData') return [];
    return inCell ? codeInCell(text, child) : run(child);
  });
}

function fold(token: Token, context: Context, previous?: Token): Inline[] {
  const written = (): string => context.text.slice(token.start, token.end);
  switch (token.type) {
    case 'data':
    case 'texData':
      return [run(token)];
    case 'characterEscape':
    case 'characterReference': {
      const shown = decodeString(written());
      return [DRAWS_NOTHING.test(shown) ? run(token) : { ...run(token), shown }];
    }
    case 'lineEnding':
      return [{ ...breakAt(token.start), hard: previous?.type.startsWith('hardBreak') }];
    case 'codeText':
      return [parent('code', token, code(token, context))];
    case 'tex':
      return [parent('tex', token, inline(token, context))];
    case 'htmlText':
      if (context.inCell && /^<br ?\/?>$/i.test(written())) {
        return [{ tag: 'break', ...spanOf(token) }];
      }
      return [parent('html', token, verbatim(context.text, token))];
    case 'link':
    case 'image':
      return link(token.type, token, context);
    case 'gfmFootnoteCall': {
      const label = find(token, 'gfmFootnoteCallString') ?? token;
      return [{ ...parent('call', token, [run(label)]), name: labelOf(label) }];
    }
    case 'taskListCheck': {
      const checked = !!find(token, 'taskListCheckValueChecked');
      return [{ tag: 'check', ...spanOf(token), checked }];
    }
  }
  if (token.type in SCHEMES) {
    return [{ ...parent('link', token, [run(token)]), url: SCHEMES[token.type] + written() }];
  }
  const children = inline(token, context);
  return token.type in STYLES ? [parent(STYLES[token.type], token, children)] : children;
}

const isPlain = (node: Inline | undefined): node is Run => node?.tag === 'text' && !node.shown;

/** Runs that touch are joined. */
export function inline(holder: Token | undefined, context: Context): Inline[] {
  const tokens = holder?.children ?? [];
  const nodes: Inline[] = [];
  for (const node of tokens.flatMap((token, index) => fold(token, context, tokens[index - 1]))) {
    const last = nodes.at(-1);
    if (isPlain(node) && isPlain(last) && last.end === node.start) last.end = node.end;
    else nodes.push(node);
  }
  return nodes;
}
