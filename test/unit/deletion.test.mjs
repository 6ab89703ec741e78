// Deleting a selection of the rendered text leaves markdown that is well formed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deletionOf } from '../../public/markdown/deletion.ts';
import { parseDocument } from '../../public/markdown/document.ts';
import { inSections } from '../support/markdown.mjs';

function afterDeleting(text, selection) {
  const { start, end, kept } = deletionOf(text, parseDocument(text), selection);
  return text.slice(0, start) + kept + text.slice(end);
}

for (const [marked, wanted] of [
  ['a ‹plain› word', 'a  word'],
  ['a **‹bold›** word', 'a  word'],
  ['‹a **bo›ld** word', '**ld** word'],
  ['a **‹very› bold** word', 'a **bold** word'],
  ['a **very ‹bold** wo›rd', 'a **very** rd'],
  ['**one ‹two** and _three› four_', '**one** _four_'],
  ['see [‹the guide›](a.md) now', 'see  now'],
  ['see [the ‹guide](a.md) now›', 'see [the ](a.md)'],
  ['‹run `npm ›ci` first', '`ci` first'],
  ['‹x [**one ›two**](u)', '[**two**](u)'],
  ['Run ‹this:\n\n```sh\nnpm ci\n›npm test\n```\n', 'Run \n```sh\nnpm test\n```\n'],
  ['```sh\nnpm ci‹\nnpm test\n```\n\nThen› go.\n', '```sh\nnpm ci\n```\n go.\n'],
  ['```sh\nls ‹*›\n```\n', '```sh\nls \n```\n'],
  ['| a | b |\n| - | - |\n| on‹e | t›wo |\n', '| a | b |\n| - | - |\n| on | wo |\n'],
]) {
  test(`deleting in ${JSON.stringify(marked)}`, () => {
    const selection = { start: marked.indexOf('‹'), end: marked.indexOf('›') - 1 };
    assert.equal(afterDeleting(marked.replace(/[‹›]/g, ''), selection), wanted);
  });
}

/** The runs that a reader sees, without links' targets. */
const runsIn = (nodes) =>
  nodes.flatMap((node) => {
    if (node.tag === 'target') return [];
    return node.tag === 'text' ? node : runsIn(node.children ?? []);
  });

test('every selection of a marked-up sentence takes its letters, and leaves no mark showing', () => {
  const text = 'Ab **cd ef _gh ij_ kl** mn [op **qr st** uv](u.md) wx `yz AB` ~~CD EF~~ GH.\n';
  const offsets = runsIn(inSections(text)).flatMap(({ start, end }) =>
    Array.from({ length: end - start }, (_, index) => start + index),
  );
  const letters = offsets.filter((at) => text[at] !== ' ');
  for (const [index, start] of letters.entries()) {
    for (const last of letters.slice(index)) {
      const left = afterDeleting(text, { start, end: last + 1 });
      const shown = runsIn(inSections(left)).map((run) => left.slice(run.start, run.end));
      const wanted = letters.filter((at) => at < start || at > last).map((at) => text[at]);
      assert.equal(shown.join('').replace(/\s/g, ''), wanted.join(''), left);
    }
  }
});
