// Folds block tokens: paragraphs, headings, quotes, lists, tables and code.

import { texOf } from '../../lib/text/scan/formula.ts';
import { type Context, inline, verbatim } from './inline.ts';
import { decodeString } from './micromark.ts';
import { childrenOf, contentOf, find, labelOf, type Token } from './tokens.ts';
import {
  type Block,
  type Cell,
  type CodeBlock,
  codeOf,
  type Footnote,
  type HeadingBlock,
  type Item,
  type Line,
  type List,
  parent,
  type Quote,
  type Row,
  run,
  spanOf,
  type Table,
} from './tree.ts';

/** An item's number as it was written, and as it is shown. */
export interface Count {
  written: number;
  shown: number;
}

/** Items show the numbers that the agent wrote. A repeated one, as in `1. 1. 1.`, counts up. */
export const countOn = (written: number, before?: Count): Count => ({
  written,
  shown: written === before?.written ? before.shown + 1 : written,
});

function list(token: Token, context: Context): List {
  const items: { prefix: Token; tokens: Token[] }[] = [];
  let loose = false;
  let atMarker = false;
  for (const child of token.children) {
    if (child.type === 'listItemPrefix') items.push({ prefix: child, tokens: [] });
    else items.at(-1)?.tokens.push(child);
    loose ||= child.type === 'lineEndingBlank' && !atMarker;
    if (child.type !== 'linePrefix') atMarker = child.type === 'listItemPrefix';
  }
  let count: Count | undefined;
  const children = items.map(({ prefix, tokens }): Item => {
    const value = find(prefix, 'listItemValue');
    count = value && countOn(Number(contentOf(value)), count);
    const content = blocks(tokens, context);
    const span = { start: prefix.start, end: content.at(-1)?.end ?? prefix.end };
    return { ...parent('item', span, content), number: count?.shown };
  });
  return { ...parent('list', token, children), loose };
}

function table(token: Token, context: Context): Table {
  const aligns = (token.event[1] as { _align?: string[] })._align ?? [];
  const inCell = { ...context, inCell: true };

  function row(rowToken: Token, index: number): Row {
    const isHead = index === 0;
    const written = childrenOf(rowToken, isHead ? 'tableHeader' : 'tableData');
    const missing = { start: rowToken.end, end: rowToken.end };
    const length = Math.max(written.length, aligns.length);
    const cells = Array.from({ length }, (_, column): Cell => {
      const content = inline(find(written[column], 'tableContent'), inCell);
      return { ...parent('cell', written[column] ?? missing, content), align: aligns[column] };
    });
    return { ...parent('row', rowToken, cells), isHead };
  }

  const rows = token.children.flatMap((part) => childrenOf(part, 'tableRow'));
  return parent('table', token, rows.map(row));
}

function code(token: Token, { text }: Context): CodeBlock {
  const [opening, closing] = childrenOf(token, 'codeFencedFence');
  const lines: Line[] = opening ? [] : [parent('line', token, [])];
  for (const child of token.children) {
    const line = lines.at(-1);
    if (child.type === 'lineEnding') {
      lines.push(parent('line', { start: child.start + 1, end: child.start + 1 }, []));
    } else if (child.type === 'codeFlowValue' && line) {
      // Of a tab that an indent has used in part, spaces are left.
      const spare = contentOf(child).length - (child.end - child.start);
      const before = { start: child.start, end: child.start };
      if (spare > 0) line.children.push({ ...run(before), shown: ' '.repeat(spare) });
      line.children.push(run(child));
      line.end = child.end;
    }
  }
  if (closing) lines.pop();
  else while (lines.at(-1)?.children.length === 0) lines.pop();
  const block = parent('block', token, lines);
  const info = find(opening, 'codeFencedFenceInfo');
  if (!info) return block;
  const { end } = find(opening, 'codeFencedFenceMeta') ?? info;
  const label = run({ start: info.start, end });
  const language = decodeString(contentOf(info));
  const labelled = { ...block, label, language };
  return language === 'math' ? { ...labelled, tex: codeOf(text, lines) } : labelled;
}

/** Its lines are shown as written, with the marks around them. */
function formula(token: Token, context: Context): CodeBlock {
  const block = code(token, context);
  return { ...block, language: 'math', tex: texOf(codeOf(context.text, block.children)) };
}

const ALERT = /^\[!(note|tip|important|warning|caution)\]$/i;

/** GitHub's alerts are quotes whose first line is `[!NOTE]` or the like. */
function quote(token: Token, context: Context): Quote {
  const node = parent('quote', token, blocks(token.children, context));
  const [first] = node.children;
  if (first?.tag !== 'p') return node;
  const [marker, next] = first.children;
  const isAlone = marker?.tag === 'text' && (!next || next.tag === 'break');
  const alert = isAlone && ALERT.exec(context.text.slice(marker.start, marker.end))?.[1];
  if (!alert) return node;
  const word = run({ start: marker.start + 2, end: marker.end - 1 });
  first.children[0] = parent('strong', marker, [word]);
  return { ...node, alert: alert.toLowerCase() };
}

function atxHeading(token: Token, context: Context): HeadingBlock {
  const words = inline(find(token, 'atxHeadingText'), context);
  return { ...parent('heading', token, words), level: contentOf(token.children[0]).length };
}

function setextHeading(token: Token, context: Context): HeadingBlock {
  const words = find(token, 'setextHeadingText') as Token;
  const underline = find(token, 'setextHeadingLineSequence') as Token;
  const span = { start: words.start, end: token.end };
  const level = context.text[underline.start] === '=' ? 1 : 2;
  return { ...parent('heading', span, inline(words, context)), level };
}

function footnote(token: Token, context: Context): Footnote {
  const label = find(token, 'gfmFootnoteDefinitionLabelString') as Token;
  const content = blocks(token.children, context);
  return { ...parent('footnote', token, content), label: run(label), name: labelOf(label) };
}

function block(token: Token, context: Context): Block[] | Block {
  switch (token.type) {
    case 'content':
      return blocks(token.children, context);
    case 'paragraph':
      return parent('p', token, inline(token, context));
    case 'definition':
      return parent('definition', token, verbatim(context.text, token));
    case 'atxHeading':
      return atxHeading(token, context);
    case 'setextHeading':
      return setextHeading(token, context);
    case 'thematicBreak':
      return { tag: 'rule', ...spanOf(token) };
    case 'blockQuote':
      return quote(token, context);
    case 'listOrdered':
    case 'listUnordered':
      return list(token, context);
    case 'table':
      return table(token, context);
    case 'codeFenced':
    case 'codeIndented':
      return code(token, context);
    case 'formula':
      return formula(token, context);
    case 'gfmFootnoteDefinition':
      return footnote(token, context);
    default:
      return [];
  }
}

export const blocks = (tokens: Token[], context: Context): Block[] =>
  tokens.flatMap((token) => block(token, context));
