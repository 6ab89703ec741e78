// Delete wins over Replace, in either order.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { remainder } from '../../lib/review/edits.ts';
import { FUZZ } from '../support/fuzz.mjs';

const whole = (text) => ({ start: 0, end: text.length });
const edit = (span, replacement) => ({
  kind: replacement === undefined ? 'delete' : 'replace',
  body: '',
  ...span,
  replacement,
});

/** The source with its deleted passage in brackets, a replacement for all of it, and the result. */
const CASES = [
  ['The key is [hunter2] now.', 'The key is hunter2 today.', 'The key is  today.'],
  ['The key is [hunter2] now.', 'hunter2, I said: hunter2', ', I said: '],
  ['The key is [hunter2] now.', 'Try hunt first', 'Try  first'],
  ['The key is [hunter2] now.', 'Try hunter3 first', 'Try 3 first'],
  ['The key is [hunter2] now.', 'Try myhunter2', 'Try my'],
  ['The key is [hunter2] now.', 'The key is hidden now.', 'The key is hidden now.'],
  ['Dial [555-0100] now', 'Use 555', 'Use '],
  ['PIN [42] works', '(42)', '()'],
  ['Use [!@#$%] here', 'Take #$% and !@#$%', 'Take #$% and '],
  ['Use key[Xy]Zzy here', 'Take keyXyZzy there', 'Take keyZzy there'],
  ['密码是[秘密]请保存', '请用秘密登录', '请用登录'],
  ['do not A and do [not ]B.', 'Please do not A and do not B!', 'Please do not A and do B!'],
  ['We all saw [the cat. ]the dog', 'We all saw the dog run', 'We all saw the dog run'],
  ['Go. [Tell the boss nothing.]', 'Go; the rest is something', 'Go; the rest is something'],
  ['[All of it]', 'New words', ''],
  ['One\n[Two]\nThree', 'First\nTwo\nThree', 'First\nThree'],
];
for (const [marked, replacement, expected] of CASES) {
  test(`${marked}, replaced by "${replacement}"`, () => {
    const text = marked.replace(/[[\]]/g, '');
    const cut = edit({ start: marked.indexOf('['), end: marked.indexOf(']') - 1 });
    const comments = [cut, edit(whole(text), replacement)];
    assert.equal(remainder(text, whole(text), comments), expected);
    assert.equal(remainder(text, whole(text), comments.toReversed()), expected);
  });
}

test('an inner Replace holds in the one around it, once, whichever was made first', () => {
  const text = 'Log in with hunter2 today';
  const inner = edit({ start: 12, end: 19 }, 'the vault');
  for (const outer of ['Sign in with hunter2 now', 'Sign in with the vault now']) {
    const comments = [inner, edit(whole(text), outer)];
    assert.equal(remainder(text, whole(text), comments), 'Sign in with the vault now');
  }
});

test('a replacement that ends in a deleted line keeps its line break', () => {
  const text = 'One\nTwo\nThree';
  const comments = [edit({ start: 4, end: 7 }), edit({ start: 0, end: 7 }, 'First')];
  assert.equal(remainder(text, whole(text), comments), 'First\nThree');
});

test('a long and repetitive replacement loses just the deleted passage', () => {
  const lines = '> A line of the log\n'.repeat(1000);
  const text = `${lines}hunter2${lines}`;
  const comments = [
    edit({ start: lines.length, end: lines.length + 7 }),
    edit(whole(text), `Log:\n${text}End`),
  ];
  assert.equal(remainder(text, whole(text), comments), `Log:\n${lines}${lines}End`);
});

const WORDS = Array.from({ length: 12 }, (_, n) => String.fromCharCode(97 + n).repeat(8));
const TEXT = WORDS.join(' ');
const steps = fc.array(
  fc.record({
    ends: fc.tuple(fc.nat(WORDS.length - 1), fc.nat(WORDS.length - 1)),
    deletes: fc.boolean(),
    fromSource: fc.boolean(),
    rewrite: fc.constantFrom(
      (words) => words,
      (words) => words.toReversed(),
      (words) => ['new', ...words.slice(1), 'end'],
      (words) => words.map((word) => word.slice(2)),
      (words) => words.map((word) => `${word}X`),
      (words) => [...words, ...words],
    ),
  }),
  { maxLength: 6 },
);

test('no piece of a deleted word is left, and every untouched word is, after any edits', () => {
  const property = fc.property(steps, (all) => {
    const comments = [];
    const deleted = new Set();
    const untouched = new Set(WORDS);
    for (const { ends, deletes, fromSource, rewrite } of all) {
      const [first, last] = ends.toSorted((a, b) => a - b);
      const span = { start: first * 9, end: last * 9 + 8 };
      const box = remainder(TEXT, span, fromSource ? [] : comments);
      // Two letters could be anyone's, so a word is shortened only once.
      const words = box.split(' ').filter((word) => word.length >= 8);
      comments.push(edit(span, deletes ? undefined : rewrite(words).join(' ')));
      for (const word of WORDS.slice(first, last + 1)) {
        untouched.delete(word);
        if (deletes) deleted.add(word);
      }
    }
    const result = remainder(TEXT, whole(TEXT), comments);
    for (const word of deleted) assert.ok(!result.includes(word.slice(0, 2)), result);
    for (const word of untouched) assert.ok(result.includes(word), result);
  });
  fc.assert(property, FUZZ);
});

test('a replacement that is what the Deletes left goes as it is', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab1 .\n'), minLength: 30, maxLength: 30 });
  const span = fc.tuple(fc.nat(24), fc.nat(5)).map(([start, n]) => ({ start, end: start + n + 1 }));
  const property = fc.property(text, fc.array(span, { maxLength: 3 }), (source, spans) => {
    const deletes = spans.map((each) => edit(each));
    const left = remainder(source, whole(source), deletes);
    fc.pre(left.trim() !== '');
    for (const box of [left, source]) {
      assert.equal(remainder(source, whole(source), [...deletes, edit(whole(source), box)]), left);
    }
  });
  fc.assert(property, FUZZ);
});
