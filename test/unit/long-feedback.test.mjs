// Agents keep only the start or the end of a long output.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { formatFeedback, parseFeedback } from '../../lib/review/feedback.ts';
import { client, sandbox, start } from '../support/command.mjs';

const TEXT = '# Paint\n\nUse red paint.\n';
const comment = (n) => ({
  kind: 'comment',
  body: `${n}: ${'no '.repeat(50)}.`,
  doc: 0,
  start: 9,
  end: 12,
});

async function feedbackOf(t, command, verdict, count) {
  const box = sandbox(t);
  writeFileSync(join(box.cwd, 'a.md'), TEXT);
  const { link, done } = start(t, [...command, 'a.md'], { box });
  const comments = Array.from({ length: count }, (_, n) => comment(n));
  await client(await link).submit({ verdict, comments });
  return { comments, stdout: (await done).stdout };
}

for (const command of [['plan'], ['skill', 'open']]) {
  for (const verdict of ['approved', 'changes_requested']) {
    test(`${command[0]}, ${verdict}: either end of long feedback is enough`, async (t) => {
      const { comments, stdout } = await feedbackOf(t, command, verdict, 36);
      for (const end of [stdout.slice(0, 300), stdout.slice(-300)]) {
        assert.match(end, new RegExp(`(review|Verdict): ${verdict.replace('_', ' ')}`));
        assert.match(end, /36 comment.*MUST read that file/);
      }
      const expected = { verdict, general: '', comments, unplaced: [] };
      assert.deepEqual(parseFeedback(stdout, [{ text: TEXT }]), expected);
    });
  }
}

test('short feedback has no warning, and ends with its last comment', async (t) => {
  const { comments, stdout } = await feedbackOf(t, ['plan'], 'changes_requested', 20);
  assert.doesNotMatch(stdout, /cut short/);
  assert.ok(stdout.endsWith(`> ${comments.at(-1).body}\n`));
});

test('a request with nothing in it, as the page can copy, orders no answer', () => {
  const empty = { verdict: 'changes_requested', general: '', comments: [] };
  const feedback = formatFeedback({ docs: [{ text: TEXT }], kind: 'plan' }, empty);
  assert.match(feedback, /left no comment/);
  assert.doesNotMatch(feedback, /You MUST/);
});
