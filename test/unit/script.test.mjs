import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { client, run, start } from '../support/command.mjs';

const input = '\uFEFF# Plan\r\n\r\nOne\r\nTwo: 😀\r\n';

test('submit answers with comments, and --json gives their places and the hash of the bytes', async (t) => {
  const { link, done } = start(t, ['plan', '--allow-script', '--json', '--fail-on-changes'], {
    input,
  });
  const flags = [
    '--request-changes',
    '--comment',
    '3-4:Why: this?\nAnd that',
    '--comment',
    '1:Rename',
    '--general',
    'No',
  ];
  assert.equal((await run(t, ['submit', await link, ...flags])).code, 0);
  const { code, stdout } = await done;
  const { feedback, ...result } = JSON.parse(stdout);
  assert.equal(code, 2);
  assert.deepEqual(result, {
    verdict: 'changes_requested',
    sha256: createHash('sha256').update(Buffer.from(input)).digest('hex'),
    answeredBy: 'script',
    general: 'No',
    comments: [
      {
        kind: 'comment',
        body: 'Rename',
        startLine: 1,
        startColumn: 1,
        endLine: 1,
        endColumn: 7,
        selected: '# Plan',
      },
      {
        kind: 'comment',
        body: 'Why: this?\nAnd that',
        startLine: 3,
        startColumn: 1,
        endLine: 4,
        endColumn: 8,
        selected: 'One\nTwo: 😀',
      },
    ],
  });
  assert.match(
    feedback,
    /^# Plan review: changes requested\n\nA script answered this review, not a person/,
  );
});

test('submit is refused without --allow-script, and a page cannot claim to be a script', async (t) => {
  const { link, done } = start(t, ['plan', '--json'], { input });
  const { code, logs } = await run(t, ['submit', await link, '--approve']);
  assert.equal(code, 1);
  assert.match(logs[0].msg, /--allow-script/);
  const page = client(await link);
  assert.equal((await page.submit({ verdict: 'approved' }, { origin: undefined })).status, 403);
  await page.submit({ verdict: 'changes_requested', general: 'No', script: true });
  const { verdict, answeredBy } = JSON.parse((await done).stdout);
  assert.deepEqual([verdict, answeredBy], ['changes_requested', 'person']);
});

test('a wrong submit says why without the token, and the review goes on', async (t) => {
  const review = start(t, ['plan', '--allow-script'], { input });
  const link = await review.link;
  for (const [message, ...args] of [
    [/Give one of/, link],
    [/Give one of/, link, '--approve', '--request-changes'],
    [/whole link/, link.split('#')[0], '--approve'],
    [/401/, `${link}x`, '--approve'],
    [/needs something to say/, link, '--request-changes'],
    [/as in 3-5:text/, link, '--approve', '--comment', 'text'],
    [/has lines 1-4/, link, '--approve', '--comment', '4-5:text'],
  ]) {
    const { code, stderr } = await run(t, ['submit', ...args]);
    assert.deepEqual([code, stderr.includes(link.slice(-43))], [1, false]);
    assert.match(stderr, message);
  }
  assert.equal((await run(t, ['submit', link, '--approve'])).code, 0);
  assert.match((await review.done).stdout, /^# Plan review: approved/);
});
