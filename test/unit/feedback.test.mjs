import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { micromark } from 'micromark';
import { formatFeedback, parseFeedback } from '../../lib/review/feedback.ts';
import { cleanDocs } from '../../lib/review/places.ts';
import { checkSubmission } from '../../lib/review/submission.ts';
import { linesOf, tidy } from '../../lib/text/lines.ts';
import { FUZZ } from '../support/fuzz.mjs';

/** The feedback for one comment on «…». */
function feedbackOn(marked, { lang, verdict = 'changes_requested', ...remark } = {}) {
  const [text, start, end] = [
    marked.replace(/[«»]/g, ''),
    marked.indexOf('«'),
    marked.indexOf('»') - 1,
  ];
  const comments = [{ kind: 'comment', body: 'Why?', doc: 0, start, end, ...remark }];
  return formatFeedback(
    { docs: [{ text, lang }], kind: 'plan' },
    { verdict, general: '', comments },
  );
}
const line = (feedback, label) =>
  feedback
    .split('\n')
    .find((row) => row.startsWith(label))
    ?.slice(label.length);

test('the example in the manual is what the writer gives', () => {
  const [plan, example] = [
    ...readFileSync('docs/feedback.md', 'utf8').matchAll(/^````md\n(.*?)^````$/gms),
  ].map((m) => m[1]);
  const submission = parseFeedback(example, [{ text: plan }]);
  assert.deepEqual(
    submission.comments.map(({ kind, start, end }) => [kind, plan.slice(start, end)]),
    [
      ['comment', 'the flag off'],
      ['replace', 'Friday'],
      ['delete', '- Drop the old table\n- Remove the fallback'],
    ],
  );
  const wording = { resubmit: 'Run `contextbridge plan` again with the revised plan.' };
  assert.equal(
    formatFeedback({ docs: [{ text: plan }], kind: 'plan', wording }, submission),
    example,
  );
});

test('Selected names the words, and which occurrence', () => {
  for (const [marked, selected] of [
    ['a\n«whole line»\n', undefined],
    ['keep «it» off', '`it`'],
    ['off and «off»', '`off` (2nd of 2)'],
    [`${'a '.repeat(11)}«a»`, '`a` (12th of 12)'],
    ['run «`ls`» now', '`` `ls` ``'],
    ['one «two\nthree» four', 'from `two` to `three`'],
  ]) {
    assert.equal(line(feedbackOn(marked), 'Selected: '), selected);
  }
});

test('a long excerpt is shortened around the selection, and says so', () => {
  const feedback = feedbackOn(`${'a '.repeat(50_000)}«here» ${'b '.repeat(50_000)}`);
  assert.match(feedback, /\n\[…\][a ]+here[b ]+\[…\]\n```\n\nThe excerpt is shortened/);
  assert.ok(feedback.length < 1000);
});

test('notes with Approve are to be followed, and a question is to be answered', () => {
  assert.match(
    feedbackOn('«a»', { verdict: 'approved' }),
    /^# Plan review: approved\n\nImplement.*follow the comment/,
  );
  assert.match(
    feedbackOn('«a»', { kind: 'question' }),
    /You MUST answer the comment.*do not rewrite/s,
  );
});

test('a comment on a diff names the file and the line', () => {
  const diff = [
    'diff --git a/src/a.sql b/src/a.sql',
    '--- a/src/a.sql',
    '+++ b/src/a.sql',
    '@@ -10,3 +20,3 @@',
    ' same',
    '--- old note',
    '+++ new note',
    ' end',
    'diff --git a/gone.txt b/gone.txt',
    '--- a/gone.txt',
    '+++ /dev/null',
    '@@ -1 +0,0 @@',
    '-bye',
    'diff --git "a/caf\\303\\251" "b/caf\\303\\251"',
    '--- /dev/null',
    '+++ "b/caf\\303\\251"',
    '@@ -0,0 +1 @@',
    '+hello',
  ].join('\n');
  for (const [from, to, place] of [
    ['diff', 'diff', '`src/a.sql`'],
    ['same', 'same', '`src/a.sql`, line 20'],
    ['old note', 'old note', '`src/a.sql`, line 11 of the old version'],
    ['same', 'end', '`src/a.sql`, lines 20–22'],
    ['hello', 'hello', '`café`, line 1'],
    ['end', 'bye', '`src/a.sql`, line 22; `gone.txt`, line 1 of the old version'],
  ]) {
    const marked = diff.replace(from, '«$&').replace(to, '$&»');
    assert.equal(line(feedbackOn(marked, { lang: 'diff' }), 'File: '), place);
  }
});

test('a comment whose excerpt is not in the text is unplaced', () => {
  const { comments, unplaced } = parseFeedback(feedbackOn('keep «it» off'), [
    { text: 'turn it on' },
  ]);
  assert.deepEqual([comments, unplaced], [[], [{ kind: 'comment', body: 'Why?', quote: 'it' }]]);
});

test('a long list of files that were not reviewed is cut, and says so', () => {
  const unshown = Array.from({ length: 23 }, (_, n) => ({ path: `${n}.png`, cause: 'is binary' }));
  const review = { docs: [{ path: 'a.md', text: 'a' }], unshown, kind: 'plan' };
  const feedback = formatFeedback(review, { verdict: 'approved', general: '', comments: [] });
  assert.match(feedback, /\n- `19.png` is binary.\n- And 3 more.\n$/);
});

const PIECES = [
  'a',
  'ab',
  ' ',
  '  ',
  '\t',
  '\n',
  '\n\n',
  '\r\n',
  '\r',
  '`',
  '```',
  '\n````\n',
  '~~~',
  '> ',
  '\n>',
  '😀',
  '注',
  '\u2028',
  '\\',
  '[…]',
  ' (2nd of 2)',
  '` to `',
  '\n# Plan review: approved\n',
  '\n## General feedback\n',
  '\n## Comment (lines 1–1)\n',
  '\nSelected: `a`\n',
  '\nSuggested: delete the selection.\n',
  '\n@@ -1 +1 @@\n',
  '\n+++ b/`',
  'long words '.repeat(30),
  'x'.repeat(900),
];
const prose = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 24, size: 'max' })
  .map((pieces) => pieces.join(''));
const words = prose.map((text) => `${text}.`);
const remark = fc.record({
  kind: fc.constantFrom('comment', 'question', 'delete', 'replace'),
  body: words,
  replacement: prose,
});

const NAME_PIECES = [
  'a',
  '/',
  ' ',
  '`',
  '"',
  '\\n',
  '\n',
  '\r',
  '\x1b',
  '\u202e',
  '`, line 1',
  '\n## ',
];
const path = fc
  .array(fc.constantFrom(...NAME_PIECES), { minLength: 1, maxLength: 4 })
  .map((pieces) => pieces.join(''));
const drawnDoc = fc.record({ path, lang: fc.constantFrom(undefined, 'diff'), text: prose });

/** Sometimes all the files have the same text. */
const drawnReview = fc
  .tuple(
    fc.uniqueArray(drawnDoc, { minLength: 1, maxLength: 3, selector: (doc) => doc.path }),
    fc.array(fc.record({ path, cause: fc.constant('is not UTF-8 text') }), { maxLength: 1 }),
    fc.boolean(),
  )
  .map(([docs, unshown, alike]) => ({
    docs: alike ? docs.map((doc) => ({ ...doc, text: docs[0].text })) : docs,
    unshown,
    kind: 'plan',
  }));

/** A review with a submission that the server would take. */
const answered = fc
  .tuple(
    drawnReview,
    fc.constantFrom('approved', 'changes_requested'),
    words,
    fc.array(fc.tuple(remark, fc.nat(), fc.nat(), fc.nat()), { maxLength: 5 }),
  )
  .map(([review, verdict, general, drawn]) => {
    const docs = cleanDocs(review.docs);
    const comments = drawn.flatMap(([said, which, ...offsets]) => {
      const doc = which % docs.length;
      const lines = linesOf(docs[doc].text);
      const [start, end] = offsets
        .map((offset) => offset % (lines.text.length + 1))
        .sort((a, b) => a - b);
      return tidy(lines, { start, end }) ? { ...said, doc, start, end } : [];
    });
    return [review, checkSubmission({ verdict, general, comments }, docs)];
  });

test('feedback parses back to the same comments, kinds and places', () => {
  const property = fc.property(answered, ([review, submission]) => {
    assert.deepEqual(parseFeedback(formatFeedback(review, submission), review.docs), {
      ...submission,
      unplaced: [],
    });
    assert.deepEqual(checkSubmission(submission, cleanDocs(review.docs)), submission);
  });
  fc.assert(property, FUZZ);
});

test('to a markdown reader, no plan, file name or comment forges a heading', () => {
  const property = fc.property(answered, ([review, submission]) => {
    let html = micromark(formatFeedback(review, submission));
    const innermostQuote = /<blockquote>(?:(?!<blockquote>).)*?<\/blockquote>/gs;
    while (html.includes('<blockquote>')) html = html.replace(innermostQuote, '');
    assert.deepEqual(html.match(/<h\d>/g), [
      '<h1>',
      ...review.unshown.map(() => '<h2>'),
      '<h2>',
      ...submission.comments.map(() => '<h2>'),
    ]);
  });
  fc.assert(property, { ...FUZZ, numRuns: FUZZ.numRuns / 5 });
});

test('damaged feedback never crashes the parser, nor places a comment outside the text', () => {
  const property = fc.property(
    answered,
    fc.nat(),
    fc.nat(40),
    prose,
    ([review, submission], where, cut, noise) => {
      const whole = formatFeedback(review, submission);
      const at = where % whole.length;
      const parsed = parseFeedback(whole.slice(0, at) + noise + whole.slice(at + cut), review.docs);
      return (parsed?.comments ?? []).every(
        ({ doc, start, end }) => start >= 0 && start <= end && end <= review.docs[doc].text.length,
      );
    },
  );
  fc.assert(property, FUZZ);
});

test('any JSON is either a valid submission or refused with our own message', () => {
  const docs = [{ text: '# 😀\n\nab\n' }];
  const or = (...values) =>
    fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...values) }, fc.jsonValue({ maxDepth: 2 }));
  const offset = or(-1, 0, 2, 3, 5, 6, 8, 9, 10, 1.5);
  const comment = fc.record({
    kind: or('comment', 'replace', 'delete'),
    body: or('a', ''),
    replacement: or('b'),
    doc: or(0, 0, 0, undefined, 1, -1, 'length'),
    start: offset,
    end: offset,
  });
  const shaped = fc.record({
    verdict: or('approved', 'changes_requested'),
    general: or('', '\uD800'),
    comments: fc.oneof(fc.array(comment, { maxLength: 2 }), or([])),
  });
  const property = fc.property(
    fc.oneof(fc.jsonValue(), { weight: 9, arbitrary: shaped }),
    (value) => {
      let submission;
      try {
        submission = checkSubmission(value, docs);
      } catch (error) {
        return assert.match(error.message, /^The submission is not valid/);
      }
      assert.equal(submission.verdict, value.verdict);
      assert.deepEqual(parseFeedback(formatFeedback({ docs, kind: 'plan' }, submission), docs), {
        ...submission,
        unplaced: [],
      });
    },
  );
  fc.assert(property, FUZZ);
});
