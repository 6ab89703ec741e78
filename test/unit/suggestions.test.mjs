// An edited passage is sent as the smallest suggestions, and the agent's plan has them applied.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { formatFeedback, parseFeedback } from '../../lib/review/feedback.ts';
import { replyTo } from '../../lib/review/reply.ts';
import { checkSubmission } from '../../lib/review/submission.ts';
import { suggestionsFor } from '../../public/model/suggestions.ts';
import { FUZZ } from '../support/fuzz.mjs';

const BEFORE = '# Title\n\n';
const approved = (comments, general = '') => ({ verdict: 'approved', general, comments });
const owned = (text) => ({ docs: [{ text }], kind: 'plan', wording: { returnsPlan: true } });

function suggest(source, edited, after = '\n\nEnd.\n') {
  const text = BEFORE + source + after;
  const passage = { doc: 0, start: BEFORE.length, end: BEFORE.length + source.length };
  return { text, comments: suggestionsFor(text, passage, edited) };
}

/** The source, the edited text, and each suggestion's words with what replaces them. */
const CASES = [
  ['Cut over on Friday.', 'Cut over on Monday.', ['Friday', 'Monday']],
  ['Cut over on Friday.', 'Cut over on Friday.'],
  ['Cut over on Friday.', 'Switch over on Monday.', ['Cut', 'Switch'], ['Friday', 'Monday']],
  ['Use a red, hot stove', 'Use a blue, cold stove', ['red, hot', 'blue, cold']],
  ['Run the slow tests', 'Run the tests', ['slow ']],
  ['Run the tests', 'Run the quick tests', ['the ', 'the quick ']],
  ['Run it', 'Now Run it', ['Run', 'Now Run']],
  ['- a\n- b\n- c', '- a\n- c', ['- b']],
  ['- a\n- b', '- a', ['- b']],
  ['- a\n- c', '- a\n- b\n- c', ['a', 'a\n- b']],
  ['- b', '- a\n- b', ['-', '- a\n-']],
  ['One.\nTwo.', 'One.\n\nTwo.', ['One.', 'One.\n']],
  ['One.\n\nTwo.', 'One.\nTwo.', ['']],
  ['- a\n- b', '- a\n  - b', ['-', '  -']],
  ['- [ ] Ship', '- [x] Ship', ['[ ]', '[x]']],
  ['周五切换', '周一切换', ['五', '一']],
  ['All of it', '', ['All of it']],
];
for (const [source, edited, ...expected] of CASES) {
  test(`${JSON.stringify(source)} edited to ${JSON.stringify(edited)}`, () => {
    const { text, comments } = suggest(source, edited);
    const found = comments.map(({ kind, start, end, replacement }) =>
      kind === 'delete' ? [text.slice(start, end)] : [text.slice(start, end), replacement],
    );
    assert.deepEqual(found, expected);
  });
}

const PIECES = ['a', 'the', 'flag', ' ', ' ', '  ', '\t', '\n', '\n', '\n\n', '- ', '`', '```'];
const pieces = fc.array(fc.constantFrom(...PIECES, '|', '> ', '## ', '😀', '字', 'é', '.'), {
  maxLength: 30,
  size: 'max',
});
const splices = fc.array(fc.tuple(fc.nat(30), fc.nat(3), pieces, fc.nat(3)), { maxLength: 4 });

test('the suggestions make exactly the edited text, after the server and the feedback', () => {
  const property = fc.property(pieces, splices, fc.boolean(), (parts, changes, isLast) => {
    const source = parts.join('') + (isLast ? 'end' : '');
    const now = [...parts, isLast ? 'end' : ''];
    for (const [at, cut, added, most] of changes) now.splice(at, cut, ...added.slice(0, most));
    const edited = now.join('');
    fc.pre(edited !== '');
    const after = isLast ? '' : '\nNext.\n';
    const { text, comments } = suggest(source, edited, after);
    const docs = [{ text }];
    const sent = checkSubmission(approved(comments), docs);
    assert.deepEqual(sent.comments, comments);
    const read = parseFeedback(formatFeedback({ docs, kind: 'plan' }, sent), docs);
    assert.deepEqual([read.comments, read.unplaced], [comments, []]);
    assert.equal(replyTo(owned(text), sent), BEFORE + edited + after);
  });
  fc.assert(property, FUZZ);
});

test('no suggestion touches a line that was left alone, but to hang new lines on it', () => {
  const lines = Array.from({ length: 12 }, (_, n) => `- step${n} moves table${n}`);
  const change = fc.constantFrom('keep', 'keep', 'drop', 'word', 'add');
  const property = fc.property(fc.array(change, { minLength: 12, maxLength: 12 }), (changes) => {
    const edited = lines.flatMap((line, n) => {
      const forms = { keep: line, drop: [], word: `${line}x`, add: [line, `new${n}`] };
      return forms[changes[n]];
    });
    const { text, comments } = suggest(lines.join('\n'), edited.join('\n'));
    const touched = comments.map(({ start, end }) => text.slice(start, end)).join(' ');
    for (const n of lines.keys()) {
      if (changes[n] === 'keep') assert.doesNotMatch(touched, new RegExp(`(step|table)${n}\\b`));
    }
  });
  fc.assert(property, FUZZ);
});

const PLAN = '# Move\n\n- Warn support\n- Drop the table\n- Cut over on Friday\n- Measure\n';

function on(words, remark) {
  const start = PLAN.indexOf(words);
  return { kind: 'comment', body: '', doc: 0, start, end: start + words.length, ...remark };
}
const MONDAY = on('Friday', { kind: 'replace', replacement: 'Monday' });
const NO_DROP = on('- Drop the table', { kind: 'delete' });
const EDITED = '# Move\n\n- Warn support\n- Cut over on Monday\n- Measure\n';

/** The notes of a reply, each with the words of the returned plan that it is on. */
function notesIn(reply, plan) {
  assert.ok(reply.endsWith(`\n---\n\n${plan}`), reply);
  const { comments, unplaced } = parseFeedback(reply.slice(0, -plan.length), [{ text: plan }]);
  assert.deepEqual(unplaced, []);
  return comments.map(({ kind, body, start, end }) => [kind, plan.slice(start, end), body]);
}

test('with only suggestions, the approved plan is the edited plan and nothing else', () => {
  assert.equal(replyTo(owned(PLAN), approved([MONDAY, NO_DROP])), EDITED);
  assert.equal(replyTo(owned(PLAN.replaceAll('\n', '\r\n')), approved([MONDAY, NO_DROP])), EDITED);
  assert.equal(replyTo(owned('\uFEFFa\r\n'), approved([])), '\uFEFFa\r\n');
});

test('notes and reasons count in the edited plan, and no suggestion is made again', () => {
  const comments = [
    { ...NO_DROP, body: 'Not yet.' },
    { ...MONDAY, body: 'Nobody is in.' },
    on('over on Fri', { body: 'At night.' }),
    on('Measure', { kind: 'question', body: 'What?' }),
  ];
  assert.deepEqual(notesIn(replyTo(owned(PLAN), approved(comments)), EDITED), [
    ['comment', '- Cut over on Monday', 'About the removed "- Drop the table": Not yet.'],
    ['comment', 'over on Monday', 'At night.'],
    ['comment', 'Monday', 'Nobody is in.'],
    ['question', 'Measure', 'What?'],
  ]);
});

test('a Replace that a wider one overwrites becomes a note', () => {
  const wider = on('Cut over on Friday', { kind: 'replace', replacement: 'Wait' });
  const reply = replyTo(owned(PLAN), approved([MONDAY, wider]));
  assert.deepEqual(notesIn(reply, PLAN.replace('Cut over on Friday', 'Wait')), [
    ['comment', 'Wait', 'Possible wording: Monday'],
  ]);
});

test('a plan is never handed back empty, nor edited when changes are requested', () => {
  const all = on(PLAN.trimEnd(), { kind: 'delete' });
  assert.deepEqual(notesIn(replyTo(owned(PLAN), approved([all])), PLAN), [
    ['delete', PLAN.trimEnd(), ''],
  ]);
  const request = { ...approved([MONDAY]), verdict: 'changes_requested' };
  assert.equal(replyTo(owned(PLAN), request), formatFeedback(owned(PLAN), request));
});
