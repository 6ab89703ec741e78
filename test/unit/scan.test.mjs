import assert from 'node:assert/strict';
import { test } from 'node:test';
import specification from 'commonmark-spec';
import fc from 'fast-check';
import { firstTitle } from '../../lib/text/headings.ts';
import { readPatch } from '../../lib/text/patch.ts';
import { frontMatterEnd } from '../../lib/text/scan/front-matter.ts';
import { scanLines } from '../../lib/text/scan.ts';
import { parseDocument } from '../../public/markdown/document.ts';
import { FUZZ } from '../support/fuzz.mjs';
import { assertCutsChangeNothing } from '../support/markdown.mjs';
import { markdown } from '../support/random-markdown.mjs';
import { assertScannedAsParsed } from '../support/scanned.mjs';

test('the scanner reads random markdown as micromark does', () => {
  fc.assert(
    fc.property(markdown, (text) => assertScannedAsParsed(text)),
    FUZZ,
  );
});

test("the scanner reads CommonMark's examples as micromark does", () => {
  for (const { number, markdown } of specification.tests) {
    assertScannedAsParsed(markdown.replaceAll('→', '\t'), `example ${number}`);
  }
});

for (const text of [
  '    code\n2. no list',
  '>     code\n    code\n2. a list',
  '> a | b\n> -|-\nc | d\n-|-',
  '[^a]: [^b]: c\n    ```',
  '[a]: /only-a-definition\n===\n    more',
  '-\n\n    code',
  '-\n[ ] a task',
]) {
  test(`the scanner follows micromark in ${JSON.stringify(text)}`, () => {
    assertScannedAsParsed(text);
    assertCutsChangeNothing(text);
  });
}

test('the first sections of 16 MiB are cut without a look at the rest', () => {
  const { indexAt, headings } = parseDocument('# Step\n\nDo it now\n\n'.repeat(2 ** 24 / 19));
  indexAt(4000);
  assert.ok(headings.at(-1).start < 8000);
});

test('very deep nesting is read to a limit, so that the lines after it stay cheap', () => {
  const lines = [...scanLines(`${'1. '.repeat(100_000)}a${'\n'.repeat(100_000)}b`)];
  assert.deepEqual([lines[0].depth, lines.at(-1).depth], [32, 0]);
});

for (const [front, body] of [
  ['---\ntitle: Plan\n---\n', '# Plan'],
  ['---\n# A remark\ntags:\n- a\nsteps: [\n  b,\n]\n\n"a:b": |\n  ```\n...\n', 'Text'],
  ['', '---\n\n# Plan\n\nGoal: ship it\n\nFirst we measure.\n\n---\n'],
  ['', '---\n**Status:** draft\n---\n'],
  ['', '---\n- Note: a list\n---\n'],
  ['', '---\nSee https://a.example\n---\n'],
  ['', '---\ntitle: never closed\n'],
]) {
  test(`front matter: ${JSON.stringify(front + body)}`, () => {
    assert.equal(frontMatterEnd(front + body), front.length);
  });
}

for (const [text, title] of [
  ['---\n# remark\na: b\n---\n# The `a` **plan** #', 'The a plan'],
  ['````\n```\n# code\n````\n## After', 'After'],
  ['- ```\n  # code\n\n> # Quoted\n\n#\nTwo\n  lines\n===', 'Two lines'],
  ['[a]: /b\nTitle\n---', 'Title'],
  ['No heading', undefined],
]) {
  test(`the title of ${JSON.stringify(text)}`, () => assert.equal(firstTitle(text), title));
}

test("a hunk's counts tell its lines from a file's header", () => {
  const wanted = [
    ['--- a/a.sql', 'file-header', 'a.sql', undefined],
    ['+++ b/a.sql', 'file-header', 'a.sql', undefined],
    ['@@ -4,2 +7,2 @@', 'hunk-header', 'a.sql', undefined],
    ['--- a/note', 'removed', 'a.sql', 4],
    ['+++ b/note', 'added', 'a.sql', 7],
    [' same', 'context', 'a.sql', 8],
    ['+++ stray', 'file-header', 'stray', undefined],
    ['--- by-hand.txt', 'file-header', 'by-hand.txt', undefined],
    ['+no hunk', 'added', 'by-hand.txt', undefined],
  ];
  const read = readPatch(wanted.map(([line]) => line).join('\n'));
  assert.deepEqual(
    read.map(({ kind, file, number }, index) => [wanted[index][0], kind, file.name, number]),
    wanted,
  );
});
