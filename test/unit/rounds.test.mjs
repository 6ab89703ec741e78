import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { compareTexts } from '../../lib/text/compare.ts';
import { carry } from '../../public/model/carry.ts';
import { FUZZ } from '../support/fuzz.mjs';
import { assertAccounted } from '../support/rounds.mjs';

const between = (before, after, code = false) => compareTexts({ before, after, code });
const marks = (before, after, code) =>
  between(before, after, code).changes.map(({ start, end, removals }) => [
    removals.map(({ text }) => text.trim()).join('|'),
    after.slice(start, end),
  ]);

for (const [name, before, after, wanted, code] of [
  ['a digit', 'Wait 30 days in v1.2.3', 'Wait 30 days in v1.2.4', [['3', '4']]],
  ['a cell', '| a | b |\n|-|-|\n| one | two |', '| a   | b |\n| --- | - |\n| one | three |', [['two', 'three']]],
  [
    're-wrapping',
    '> one two\n> three four\n\n- five\n  six',
    '> one\n> two three\n> four\n\n- five six',
    [],
  ],
  ['a new item', '- one\n- three', '- one\n- two\n- three', [['', '- two']]],
  ['a removed item', '- go on\n- go back\n- go home', '- go on\n- go home', [['- go back', '']]],
  ['a ticked box', '- [ ] ship it', '- [x] ship it', [['', '- [x]']]],
  ['an indent in code', '```\nif a:\n  b\n  c\n```', '```\nif a:\n  b\nc\n```', [['', '']]],
  ['an indent in a source file', 'a\nb', 'a\n  b', [['', '  ']], true],
  [
    'a removed column',
    '| a | b | c |\n|---|---|---|\n| d | e | f |',
    '| a | c |\n|---|---|\n| d | f |',
    [
      ['b |', ''],
      ['---|', ''],
      ['e |', ''],
    ],
  ],
  [
    'a line in a drawn box',
    '┌───────┐\n│ a b c │\n└───────┘',
    '┌───────┐\n│ x b y │\n└───────┘',
    [['│ a b c │', '│ x b y │']],
    true,
  ],
  ['a name in a drawn tree', '├── one.ts', '├── two.ts', [['one', 'two']], true],
  ['one Chinese character', '先に保存する', '後に保存する', [['先', '後']]],
  [
    'a rewording, in one piece',
    'We will copy all rows to one big new table. Done.',
    'We should stream each change to some small queue. Done.',
    [['will copy all rows to one big new table', 'should stream each change to some small queue']],
  ],
]) {
  test(`marks: ${name}`, () => assert.deepEqual(marks(before, after, code), wanted));
}

test('an identical text and a rewrite say so', () => {
  assert.equal(between('One two three.\n', 'One two three.').extent, 'identical');
  assert.equal(between('One two three.', 'Four five six.').extent, 'rewritten');
  assert.equal(
    between('One two three.', `One two three.\n\n${'More words here. '.repeat(50)}`).extent,
    'edited',
  );
});

const OLD =
  '# Plan\n\nKeep the flag off for now.\n\n## A\n\n- Run the tests\n\nDrop the old table tonight.\n\n## B\n\n- Run the tests\n\nTell the whole team about it.\n';
for (const [name, words, after, status, found] of [
  [
    'a new title and lines above',
    'flag off',
    OLD.replace('# Plan', '# Other\n\nThe flag off again.'),
    'unchanged',
    'flag off for',
  ],
  ['its words edited', 'flag off', OLD.replace('flag off', 'flag on'), 'changed', 'flag on for'],
  ['its words dropped', 'for now', OLD.replace(' for now', ''), 'removed'],
  ['most of its line dropped', ' team about it', OLD.replace(' team about it', ''), 'removed'],
  ['its line removed', 'old table', OLD.replace('Drop the old table tonight.\n\n', ''), 'removed'],
  [
    'its line moved',
    'flag off',
    `${OLD.replace('Keep the flag off for now.\n\n', '')}\nKeep the flag off for now.\n`,
    'unchanged',
    'flag off for',
  ],
  [
    'a twin, and both kept',
    'Run the',
    OLD.replace('# Plan', '# New'),
    'unchanged',
    'Run the tests\n\nDrop',
  ],
  [
    'a twin that is kept in its place',
    'Run the',
    OLD.replace('- Run the tests\n\n', ''),
    'unplaced',
  ],
  [
    'little left of its line',
    'old table',
    OLD.replace('Drop the old table tonight', 'Buy a kitchen table someday'),
    'unplaced',
  ],
]) {
  test(`a comment with ${name} is ${status}`, () => {
    const start = OLD.indexOf(words);
    const carried = carry({ start, end: start + words.length }, between(OLD, after).alignment);
    assert.equal(carried.status, status);
    if (found) assert.equal(carried.place.start, after.indexOf(found));
  });
}

// Each line knows what became of it, so the right place of a comment is known. Lines share words, and some repeat.
const VOCABULARY =
  'the a of to and run test add drop table flag user cache index build deploy queue retry limit token 10 20'.split(
    ' ',
  );
const word = fc.constantFrom(...VOCABULARY);
const sentence = fc.oneof(
  { weight: 5, arbitrary: fc.array(word, { minLength: 6, maxLength: 12 }) },
  { weight: 1, arbitrary: fc.constant(['run', 'the', 'test']) },
);
const fate = fc.constantFrom('keep', 'keep', 'keep', 'keep', 'edit', 'remove', 'insert', 'wrap');
const row = fc.record({
  prefix: fc.constantFrom('', '- ', '## ', '1. '),
  words: sentence,
  fate,
  at: fc.nat(),
  other: word,
});

test('under random edits the marks account for every word, and no comment lands on other text', (t) => {
  const seen = { unchanged: 0, changed: 0, removed: 0, unplaced: 0 };
  fc.assert(
    fc.property(fc.array(row, { minLength: 2, maxLength: 25, size: 'max' }), (rows) => {
      let [before, after] = ['', ''];
      const truths = rows.map(({ prefix, words, fate, at, other }, index) => {
        // A line's name sets it apart, as the particulars of a real sentence do.
        const named =
          words.length > 3 ? [`n${'abcdefghijklmnopqrstuvwxyz'[index]}`, ...words] : words;
        const chosen = at % named.length;
        const start =
          before.length +
          prefix.length +
          named.slice(0, chosen).join(' ').length +
          Math.min(1, chosen);
        before += `${prefix}${named.join(' ')}\n`;
        if (fate === 'insert') after += `fresh ${other} words about line ${other}\n`;
        const from = after.length;
        const edited = fate === 'edit' ? named.with((at >> 3) % named.length, 'edited') : named;
        if (fate !== 'remove')
          after += `${prefix}${edited
            .map((each, n) => each + (fate === 'wrap' && n === 2 ? '\n' : ' '))
            .join('')
            .trim()}\n`;
        return {
          span: { start, end: start + named[chosen].length },
          from,
          to: after.length,
          twin: words.length === 3,
        };
      });
      const comparison = between(before, after);
      assertAccounted(before, after, comparison);
      truths.forEach(({ span, from, to }, index) => {
        const { status, place } = carry(span, comparison.alignment);
        const quote = before.slice(span.start, span.end);
        seen[status]++;
        if (status === 'unchanged') assert.equal(after.slice(place.start, place.end), quote);
        // Of equal lines side by side, nothing can tell which one was edited or removed.
        const alike =
          truths[index].twin &&
          (truths[index - 1]?.twin ||
            truths[index + 1]?.twin ||
            rows.slice(Math.max(0, index - 1), index + 2).some((each) => each.fate === 'remove'));
        if (!alike && (status === 'unchanged' || status === 'changed'))
          assert.ok(
            place.start >= from && place.end <= to,
            `line ${index}: ${status}\n${before}\n${after}`,
          );
      });
    }),
    FUZZ,
  );
  t.diagnostic(JSON.stringify(seen));
  assert.ok(seen.unplaced < seen.unchanged / 4);
});

test('under random edits to drawn boxes the marks are in order and account for every word', () => {
  const text = fc.array(fc.constantFrom('│ ', ' │', 'a ', 'b ', 'c ', '\n', '\n  '), {
    maxLength: 30,
    size: 'max',
  });
  fc.assert(
    fc.property(text, text, text, (...pieces) => {
      const [shared, one, other] = pieces.map((each) => each.join(''));
      const [before, after] = [one + shared + other, other + shared];
      const comparison = between(before, after, true);
      assertAccounted(before, after, comparison);
      const { changes } = comparison;
      const added = changes.filter(({ start, end }) => start < end);
      assert.ok(added.every(({ start }, index) => index === 0 || added[index - 1].end <= start));
    }),
    FUZZ,
  );
});

test('two long texts that share nothing are a rewrite, in one change', () => {
  const text = (name) =>
    Array.from(
      { length: 20_000 },
      (_, n) =>
        `${name}${n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])} ${name}word`,
    ).join('\n');
  const { extent, changes } = between(text('old'), text('new'));
  assert.deepEqual([extent, changes.length], ['rewritten', 1]);
});
