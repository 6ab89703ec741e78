// Holds the scanner against micromark, line by line.
import assert from 'node:assert/strict';
import { linesOf } from '../../lib/text/lines.ts';
import { definitionsIn } from '../../lib/text/scan/definitions.ts';
import { scanLines } from '../../lib/text/scan.ts';
import { tokenize } from '../../public/markdown/tokens.ts';

const CONTAINERS = ['blockQuote', 'listOrdered', 'listUnordered', 'gfmFootnoteDefinition'];
/** The kind of each line that one of micromark's tokens touches. An inner token wins. */
const KINDS = {
  definition: 'paragraph',
  paragraph: 'paragraph',
  setextHeadingText: 'paragraph',
  tableHead: 'paragraph',
  atxHeading: 'heading',
  setextHeadingLine: 'underline',
  thematicBreak: 'rule',
  codeFenced: 'fenced-code',
  codeFencedFence: 'closing-fence',
  formula: 'formula',
  codeIndented: 'indented-code',
  tableDelimiterRow: 'delimiter-row',
  tableBody: 'table-row',
};

function byMicromark(text) {
  const lines = linesOf(text);
  const kinds = new Map();
  const definitions = [];
  function visit(token, depth) {
    const first = lines.lineOf(token.start);
    const last = lines.lineOf(token.end - 1);
    if (KINDS[token.type])
      for (let line = first; line <= last; line++) kinds.set(line, `${KINDS[token.type]} ${depth}`);
    if (token.type === 'definition') definitions.push([first, last]);
    for (const child of token.children) visit(child, depth + CONTAINERS.includes(token.type));
    if (token.type === 'codeFenced') kinds.set(first, `opening-fence ${depth}`);
  }
  for (const token of tokenize(text, 0)) visit(token, 0);
  return { kinds, definitions };
}

/** Both find the same definitions, and the same kind and depth for every line with text. */
export function assertScannedAsParsed(text, name = JSON.stringify(text)) {
  const { kinds, definitions } = byMicromark(text);
  const paragraphs = new Map();
  const scanned = [...scanLines(text, 0)];
  for (const [index, line] of scanned.entries()) {
    const parsed = kinds.get(index + 1) ?? 'blank';
    const message = `line ${index + 1} of ${name}`;
    if (line.content === line.end) assert.match(parsed, /^blank|-code/, message);
    else assert.equal(`${line.kind} ${line.depth}`, parsed, message);

    const isHead = scanned[index + 1]?.kind === 'delimiter-row';
    if (line.kind === 'paragraph' && !isHead)
      paragraphs.set(line.blockStart, [...(paragraphs.get(line.blockStart) ?? []), line]);
  }
  const { lineOf } = linesOf(text);
  const found = [...paragraphs.values()].flatMap((lines) => definitionsIn(text, lines));
  assert.deepEqual(
    found.map(({ start, end }) => [lineOf(start), lineOf(end)]),
    definitions,
    name,
  );
}
