import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { parseDocument } from '../../public/markdown/document.ts';
import { headingNamed, titleOf } from '../../public/markdown/headings.ts';
import { textOf } from '../../public/markdown/tree.ts';
import { FUZZ } from '../support/fuzz.mjs';
import { comparable, inSections, SMALLEST, whole } from '../support/markdown.mjs';
import { markdown } from '../support/random-markdown.mjs';

test('cut at every boundary between blocks, a document parses as it does whole', () => {
  const sizes = { section: 1, block: Number.POSITIVE_INFINITY };
  fc.assert(
    fc.property(markdown, (text) =>
      assert.deepEqual(comparable(inSections(text, sizes)), comparable(whole(text))),
    ),
    FUZZ,
  );
});

test('cut inside its lists, tables and fences too, a document parses as it does whole', () => {
  const shape = (nodes) => comparable(nodes, false);
  fc.assert(
    fc.property(markdown, (text) =>
      assert.deepEqual(shape(inSections(text, SMALLEST)), shape(whole(text))),
    ),
    FUZZ,
  );
});

test('any text is covered by its sections, once and in order', () => {
  const unit = fc.oneof(
    fc.constantFrom(...'\n\n`~>-|[]:^# \t*_<&\\!()1.'),
    fc.string({ unit: 'binary', maxLength: 1 }),
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 200, size: 'max' }), (given) => {
      const text = given.replaceAll('\r', '');
      const parsed = parseDocument(text, undefined, SMALLEST);
      parsed.indexAt(text.length);
      for (const section of parsed.sections) parsed.tree(section);
      assert.equal(parsed.sections.map(({ start, end }) => text.slice(start, end)).join(''), text);
    }),
    FUZZ,
  );
});

const rows = (row) => Array.from({ length: 3000 }, (_, n) => row(n)).join('\n');
for (const [name, tag, text] of [
  ['list', 'list', `Steps:\n${rows((n) => `1. step ${n}\n   - detail`)}`],
  ['table', 'table', `| a | b |\n|---|---|\n${rows((n) => `| ${n} | x |`)}`],
  ['fence', 'block', `\`\`\`js\n${rows((n) => `call(${n});`)}\n\`\`\``],
]) {
  test(`one long ${name} is cut into small sections and stays a ${name}`, () => {
    const parsed = parseDocument(text);
    parsed.indexAt(text.length);
    assert.ok(
      parsed.sections.every(({ start, end, kind }) => kind === 'markdown' && end - start < 3000),
    );
    const block = inSections(text).at(-1);
    assert.equal(block.tag, tag);
    assert.match(textOf(text, block.children.at(-1)), /2999/);
    if (tag === 'list') assert.equal(block.children.at(-1).number, 3000);
  });
}

for (const [name, text] of Object.entries({
  'deep quotes': `${'>'.repeat(5000)} deep`,
  'deep lists': `${'- '.repeat(5000)}deep`,
  brackets: '['.repeat(100_000),
  'open emphasis': '*a '.repeat(5000),
  'a paragraph of many lines': 'a\n'.repeat(9000).trim(),
  'a wide table of short rows': `${'|a'.repeat(700)}\n${'|-'.repeat(700)}${'\nb'.repeat(700)}`,
  escapes: '\\!'.repeat(9000),
  'one long line': '😀'.repeat(100_000),
})) {
  test(`${name}: shown whole, as source, with the text around it still rendered`, () => {
    const all = `# Before\n\n${'word '.repeat(500)}\n\n${text}\n\n${'word '.repeat(500)}\n\n# After`;
    const nodes = inSections(all);
    assert.deepEqual([nodes[0].tag, nodes.at(-1).tag], ['heading', 'heading']);
    const source = nodes.filter((node) => node.tag === 'block').map((node) => textOf(all, node));
    assert.ok(source.every((piece) => piece.isWellFormed()));
    assert.equal(source.join(''), text.replaceAll('\n', ''));
  });
}

test('headings are found outside code, and named as GitHub names them', () => {
  const text =
    '# The `a_b` **plan** #\n\n```\n# not\n```\n\nNext\n[steps](x)\n---\n\n## Next steps\n\n## 概要 &amp; more';
  const { headings, indexAt } = parseDocument(text);
  indexAt(text.length);
  assert.deepEqual(
    headings.map((each) => [each.level, titleOf(text, each)]),
    [
      [1, 'The a_b plan'],
      [2, 'Next steps'],
      [2, 'Next steps'],
      [2, '概要 & more'],
    ],
  );
  assert.equal(headingNamed(text, headings, 'next-steps-1'), headings[2]);
  assert.equal(headingNamed(text, headings, encodeURIComponent('概要--more')), headings[3]);
  assert.equal(headingNamed(text, headings, 'none'), undefined);
});
