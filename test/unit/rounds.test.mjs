import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { compareTexts } from '../../lib/text/compare.ts';
import { carrySuggestion } from '../../public/model/applied.ts';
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
  [
    'a cell',
    '| a | b |\n|-|-|\n| one | two |',
    '| a   | b |\n| --- | - |\n| one | three |',
    [['two', 'three']],
  ],
  [
    're-wrapping',
    '> one two\n> three four\n\n- five\n  six',
    '> one\n> two three\n> four\n\n- five six',
    [],
  ],
  ['a new item', '- one\n- three', '- one\n- two\n- three', [['', '- two']]],
  ['a removed item', '- go on\n- go back\n- go home', '- go on\n- go home', [['- go back', '']]],
  ['a deeper item', '- one\n- two', '- one\n  - two', [['', '  ']]],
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

for (const [name, before, after, count, code] of [
  ['a space in a fence', '```\nrm -rf build/*\n```', '```\nrm -rf build/ *\n```', 1],
  ['a space in a source file', 'rm -rf build/*', 'rm -rf build/ *', 1, true],
  ['a space after the last line of a source file', 'a \\\n', 'a \\ \n', 1, true],
  ['a command that leaves its comment', '# rm -rf /', '#\nrm -rf /', 1, true],
  ['the same behind a new word', 'Run `# rm it` now', 'Run `# note\nrm it` now', 2],
  ['a line break in a code span', 'Run `# rm -rf /` now', 'Run `#\nrm -rf /` now', 1],
  ['a line break in <pre>', '<pre>\na\n\n# rm\n</pre>', '<pre>\na\n\n#\nrm\n</pre>', 1],
  ['a line break in front matter', '---\na: b c: d\n---\n', '---\na: b\nc: d\n---\n', 1],
  [
    'a space beside a bar in a cell of code',
    '| a |\n|-|\n| `b\\|c` |',
    '| a |\n|-|\n| `b\\| c` |',
    1,
  ],
  ["a column's alignment", '| a |\n|---|', '| a |\n|--:|', 1],
  ['a quote', 'Ship it.', '> Ship it.', 1],
  ['a quote after a new line', 'One.\n\nShip it.', 'One.\n\nTwo.\n\n> Ship it.', 2],
  ['a paragraph that is split', 'One. Two.', 'One.\n\nTwo.', 1],
  ['a heading that loses its end', '# One two', '# One\ntwo', 1],
  ['wrapping before a number', 'Due in 2030. Then go.', 'Due in\n2030. Then go.', 0],
  ['wrapping Chinese', '先に保存する', '先に保\n存する', 0],
  ['padding', 'a|b\n-|:-\nc|d', 'a  | b\n---| :---\nc  | d ', 0],
]) {
  test(`spacing and markup: ${name} makes ${count} change(s)`, () =>
    assert.equal(marks(before, after, code).length, count));
}

const spanOf = (text, words) => {
  const start = text.indexOf(words);
  return { start, end: start + words.length };
};

for (const [name, before, words, after, found] of [
  ["a label's value", 'a\n\n**Status:** Draft one', 'Draft one', '**Status:** Done', 'Done'],
  ['a short heading', '# A\n## Scope\nText', 'Scope', '# A\n## Aims\nText', 'Aims'],
  [
    'a line that grew',
    'Go on to the end\nb',
    'Go on to the end',
    'Go on to the end now\nb',
    'Go on to the end now',
  ],
  [
    'an item that grew',
    '- Drop the old one.',
    'Drop the old one',
    '- Drop the old one too.',
    'Drop the old one too',
  ],
  ['code that gained a space', '`rm build/*`', 'build/*', '`rm build/ *`', 'build/ *'],
]) {
  test(`a comment on ${name} is changed`, () => {
    const carried = carry(spanOf(before, words), between(before, after).alignment);
    assert.deepEqual(carried, { status: 'changed', place: spanOf(after, found) });
  });
}

test('a comment on a heading that moved does not go to the one in its place', () => {
  const before = 'One two.\n\n## Risks\n\nThree four.\n';
  const after = 'One two.\n\n## Aims\n\nThree four.\n\nFive.\n\n## Risks\n';
  const { place } = carry(spanOf(before, '## Risks'), between(before, after).alignment);
  assert.ok(!place || after.slice(place.start, place.end) === '## Risks');
});

const PLAN =
  '# Plan\n\nWait 30 days and cut over on Friday.\n\n- Drop it\n- Tell us\n\n```\nb()\n```\n';
for (const [name, words, replacement, edit, isApplied] of [
  ['exactly', 'Friday', 'Monday', ['Friday', 'Monday'], true],
  ['to a whole line', 'Drop it', 'Keep all rows', ['Drop it', 'Keep all rows'], true],
  ['by adding words', 'Friday', 'Friday noon', ['Friday', 'Friday noon'], true],
  ['by adding a line', '- Tell us', '- Tell us\n- Rest', ['us\n', 'us\n- Rest\n'], true],
  ['and wrapped', 'Friday', 'the first Monday', ['Friday', 'the\nfirst Monday'], true],
  ['beside another edit', 'Friday', 'Monday', ['on Friday', 'by Monday'], true],
  ['to an indent', 'b()', '  b()', ['b()', '  b()'], true],
  ['as a deletion', ' on Friday', '', [' on Friday', ''], true],
  ['as the deletion of an item', 'Drop it', '', ['- Drop it\n', ''], true],
  ['with other words', 'Friday', 'Monday', ['Friday', 'Sunday'], false],
  ['somewhere else', 'Friday', 'Monday', ['Plan', 'Monday'], false],
  ['where it is a part of the old words', '30 days', '30', ['Wait', 'Pause'], false],
  ['where it is a part of a new word', 'Wait 30', 'Wait 3', ['30', '31'], false],
  ['with another indent', 'b()', '  b()', ['b()', '      b()'], false],
  ['as a deletion that was reworded', 'Friday', '', ['Friday', 'Monday'], false],
]) {
  test(`a suggestion is ${isApplied ? '' : 'not '}applied ${name}`, () => {
    const { alignment } = between(PLAN, PLAN.replace(...edit));
    const carried = carrySuggestion(spanOf(PLAN, words), replacement, alignment);
    assert.equal(carried.isApplied, isApplied);
    if (isApplied) assert.equal(carried.status, replacement ? 'changed' : 'removed');
  });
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

// Each line knows what became of it, so the right place of a comment is known. Lines share words,
// and some repeat.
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

test('in code, any two texts that differ have a change with something to show', () => {
  const piece = fc.constantFrom('a', 'b', ' ', ' ', '\t', '\n', '>', '#', '|', '-', '─', '\u00A0');
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, text, text, (head, one, other, tail) => {
      const [before, after] = [one, other].map((middle) => `${head}${middle}${tail}.`);
      const { changes } = between(before, after, true);
      assert.equal(changes.length > 0, before !== after);
      assert.ok(changes.every(({ start, end, removals }) => start < end || removals.length > 0));
      assert.ok(changes.every(({ end }, index) => index === 0 || changes[index - 1].end <= end));
    }),
    FUZZ,
  );
});

test('a comment on a line of 200,000 equal characters is found', () => {
  const line = `${'~'.repeat(2e5)}\` and so on it goes`;
  const { alignment } = between(`${line}\nold`, `${line}\nnew`);
  const span = { start: 3, end: 6 };
  assert.deepEqual(carry(span, alignment), { status: 'unchanged', place: span });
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
