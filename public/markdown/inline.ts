// Folds the tokens inside a paragraph, a heading or a cell.
import { decodeString } from 'micromark-util-decode-string';
import type { Span } from '../../lib/review/types.ts';
import {
  childrenOf,
  type Definitions,
  destinationOf,
  find,
  labelOf,
  type Token,
} from './tokens.ts';
import { branch, type Node, run, splitLines, type Tag } from './tree.ts';

export interface Source {
  text: string;
  definitions: Definitions;
  inCell?: boolean;
}

const WRAPPERS: Record<string, Tag> = { emphasis: 'em', strong: 'strong', strikethrough: 'strike' };
const SCHEMES: Record<string, string> = {
  autolinkProtocol: '',
  autolinkEmail: 'mailto:',
  literalAutolinkHttp: '',
  literalAutolinkWww: 'http://',
  literalAutolinkEmail: 'mailto:',
};

/** A span exactly as it was written. */
export const verbatim = (text: string, span: Span): Node[] =>
  splitLines(text, span).flatMap((line, index) =>
    index > 0
      ? [branch('break', { start: line.start - 1, end: line.start }), run(line)]
      : run(line),
  );

function link(token: Token, source: Source): Node[] {
  const [label, after] = token.children;
  const words = childrenOf(label, 'labelText')[0];
  const destination =
    after?.type === 'resource'
      ? destinationOf(after, 'resource')
      : source.definitions.link(labelOf(find(after, 'referenceString') ?? words));
  const nodes = [branch(token.type as Tag, label, inline(words, source), destination)];
  return after ? [...nodes, branch('target', after, verbatim(source.text, after))] : nodes;
}

function code(token: Token, { text, inCell }: Source): Node[] {
  return token.children.flatMap((child): Node[] => {
    if (child.type === 'lineEnding')
      return [{ ...run({ start: child.start, end: child.start + 1 }), shown: ' ' }];
    if (child.type !== 'codeTextData') return [];
    // In a table, `\|` stands for a bar even in code.
    let end = child.start;
    const pieces = text.slice(child.start, child.end).split(inCell ? /(\\[\\|])/ : /$^/);
    return pieces.filter(Boolean).map((piece) => {
      end += piece.length;
      const whole = run({ start: end - piece.length, end });
      return inCell && piece === '\\|' ? { ...whole, shown: '|' } : whole;
    });
  });
}

function fold(token: Token, source: Source, previous?: Token): Node[] {
  const written = (): string => source.text.slice(token.start, token.end);
  switch (token.type) {
    case 'data':
      return [run(token)];
    case 'characterEscape':
    case 'characterReference': {
      const shown = decodeString(written());
      // A reference to something that draws nothing stays as it was written.
      return [/[\p{Cc}\p{Cf}\p{DI}\uFFFD]/u.test(shown) ? run(token) : { ...run(token), shown }];
    }
    case 'lineEnding':
      return [
        branch('break', { start: token.start, end: token.start + 1 }, [], {
          on: previous?.type.startsWith('hardBreak'),
        }),
      ];
    case 'codeText':
      return [branch('code', token, code(token, source))];
    case 'htmlText':
      return [
        source.inCell && /^<br ?\/?>$/i.test(written())
          ? branch('break', token)
          : branch('html', token, verbatim(source.text, token)),
      ];
    case 'link':
    case 'image':
      return link(token, source);
    case 'gfmFootnoteCall': {
      const label = find(token, 'gfmFootnoteCallString') ?? token;
      return [branch('call', token, [run(label)], { name: labelOf(label) })];
    }
    case 'taskListCheck':
      return [branch('check', token, [], { on: !!find(token, 'taskListCheckValueChecked') })];
  }
  if (token.type in SCHEMES)
    return [branch('link', token, [run(token)], { url: SCHEMES[token.type] + written() })];
  return token.type in WRAPPERS
    ? [branch(WRAPPERS[token.type], token, inline(token, source))]
    : inline(token, source);
}

export function inline(parent: Token | undefined, source: Source): Node[] {
  const nodes: Node[] = [];
  for (const node of parent?.children.flatMap((token, index, all) =>
    fold(token, source, all[index - 1]),
  ) ?? []) {
    const last = nodes.at(-1);
    if (
      node.tag === 'text' &&
      last?.tag === 'text' &&
      !node.shown &&
      !last.shown &&
      last.end === node.start
    )
      last.end = node.end;
    else nodes.push(node);
  }
  return nodes;
}
