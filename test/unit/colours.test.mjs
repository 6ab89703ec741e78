import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseDocument } from '../../public/markdown/document.ts';
import { colour } from '../../public/viewer/colours.ts';

/** The tone of each line of code, through all sections. */
function tones(text, lang) {
  const parsed = parseDocument(text, lang);
  parsed.indexAt(text.length);
  return parsed.sections.flatMap(parsed.tree).flatMap((block) => {
    colour(text, block);
    return block.children.map((line) => line.children[0]?.tone);
  });
}

test('a removed line that looks like a header is coloured as removed, far into its hunk too', () => {
  const hunk = `@@ -1,2000 +0,0 @@\n${'--- a/note\n'.repeat(2000)}`;
  const text = `--- a/one.sql\n+++ b/one.sql\n${hunk}--- two.sql\n`;
  const wanted = ['file', 'file', 'entity', ...Array(2000).fill('dropped'), 'file'];
  assert.deepEqual(tones(text, 'diff'), wanted);
});

test('a diff in a plan needs no hunk headers', () => {
  const text = '```diff\n--- old.txt\n-a\n+b\n c\n```';
  assert.deepEqual(tones(text), ['file', 'dropped', 'added', undefined]);
});
