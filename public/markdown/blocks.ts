// Folds block tokens: paragraphs, headings, quotes, lists, tables and code.
import { decodeString } from 'micromark-util-decode-string';
import { inline, type Source, verbatim } from './inline.ts';
import { childrenOf, contentOf, find, labelOf, type Token } from './tokens.ts';
import { type Branch, branch, type Node, run } from './tree.ts';

/** An item's number as it was written, and as it is shown. */
export type Count = [written: number, shown: number];

/** Items show the numbers that the agent wrote. Only a repeated one, as in `1. 1. 1.`, counts up. */
export const countOn = (written: number, before?: Count): Count => [
  written,
  written === before?.[0] ? before[1] + 1 : written,
];

function list(token: Token, source: Source): Branch {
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
  const children = items.map(({ prefix, tokens }) => {
    const value = find(prefix, 'listItemValue');
    count = value && countOn(Number(contentOf(value)), count);
    const content = blocks(tokens, source);
    return branch(
      'item',
      { start: prefix.start, end: content.at(-1)?.end ?? prefix.end },
      content,
      {
        number: count?.[1],
      },
    );
  });
  return branch('list', token, children, { on: loose });
}

function table(token: Token, source: Source): Branch {
  const align = (token.event[1] as { _align?: string[] })._align ?? [];
  const rows = token.children.flatMap((part) => childrenOf(part, 'tableRow'));
  const children = rows.map((row, index) => {
    const cells = childrenOf(row, index === 0 ? 'tableHeader' : 'tableData');
    const children = Array.from({ length: Math.max(cells.length, align.length) }, (_, column) => {
      const content = inline(find(cells[column], 'tableContent'), { ...source, inCell: true });
      return branch('cell', cells[column] ?? { start: row.end, end: row.end }, content, {
        name: align[column],
      });
    });
    return branch('row', row, children, { on: index === 0 });
  });
  return branch('table', token, children);
}

function code(token: Token): Branch {
  const [opening, closing] = childrenOf(token, 'codeFencedFence');
  const lines = opening ? [] : [branch('line', token)];
  for (const child of token.children) {
    const line = lines.at(-1);
    if (child.type === 'lineEnding')
      lines.push(branch('line', { start: child.start + 1, end: child.start + 1 }));
    else if (child.type === 'codeFlowValue' && line) {
      // Of a tab that an indent has used in part, spaces are left.
      const spare = contentOf(child).length - (child.end - child.start);
      if (spare > 0)
        line.children.push({
          ...run({ start: child.start, end: child.start }),
          shown: ' '.repeat(spare),
        });
      line.children.push(run(child));
      line.end = child.end;
    }
  }
  if (closing) lines.pop();
  else while (lines.at(-1)?.children.length === 0) lines.pop();
  const info = find(opening, 'codeFencedFenceInfo');
  const words = info && {
    start: info.start,
    end: (find(opening, 'codeFencedFenceMeta') ?? info).end,
  };
  const label = words ? [branch('label', words, [run(words)])] : [];
  return branch('block', token, [...label, ...lines], {
    name: info && decodeString(contentOf(info)),
  });
}

/** GitHub's alerts are quotes whose first line is `[!NOTE]` or the like. */
function quote(token: Token, source: Source): Branch {
  const children: Node[] = blocks(token.children, source);
  const first = children[0]?.tag === 'p' ? children[0] : undefined;
  const [marker, next] = first?.children ?? [];
  const alone = marker?.tag === 'text' && (!next || next.tag === 'break');
  const name =
    alone &&
    /^\[!(note|tip|important|warning|caution)\]$/i.exec(
      source.text.slice(marker.start, marker.end),
    )?.[1];
  if (!first || !name) return branch('quote', token, children);
  first.children[0] = branch('strong', marker, [
    run({ start: marker.start + 2, end: marker.end - 1 }),
  ]);
  return branch('quote', token, children, { name: name.toLowerCase() });
}

function block(token: Token, source: Source): Branch[] | Branch {
  switch (token.type) {
    case 'content':
      return blocks(token.children, source);
    case 'paragraph':
      return branch('p', token, inline(token, source));
    case 'definition':
      return branch('definition', token, verbatim(source.text, token));
    case 'atxHeading':
      return branch('heading', token, inline(find(token, 'atxHeadingText'), source), {
        number: contentOf(token.children[0]).length,
      });
    case 'setextHeading': {
      const words = find(token, 'setextHeadingText') as Token;
      const number =
        source.text[(find(token, 'setextHeadingLineSequence') as Token).start] === '=' ? 1 : 2;
      return branch('heading', { start: words.start, end: token.end }, inline(words, source), {
        number,
      });
    }
    case 'thematicBreak':
      return branch('rule', token);
    case 'blockQuote':
      return quote(token, source);
    case 'listOrdered':
    case 'listUnordered':
      return list(token, source);
    case 'table':
      return table(token, source);
    case 'codeFenced':
    case 'codeIndented':
      return code(token);
    case 'gfmFootnoteDefinition': {
      const label = find(token, 'gfmFootnoteDefinitionLabelString') as Token;
      return branch(
        'footnote',
        token,
        [branch('label', label, [run(label)]), ...blocks(token.children, source)],
        {
          name: labelOf(label),
        },
      );
    }
    default:
      return [];
  }
}

export const blocks = (tokens: Token[], source: Source): Branch[] =>
  tokens.flatMap((token) => block(token, source));
