// Inputs at and past the limits that docs/cli.md states.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { verdictIn } from '../../lib/agents/verdict.ts';
import { parseFeedback } from '../../lib/review/feedback.ts';
import { clean } from '../../lib/text/lines.ts';
import { store } from '../agents/support/transcripts.mjs';
import { client, run, sandbox, start } from '../support/command.mjs';

const SMALL_HEAP = ['--max-old-space-size=128'];

test('check counts a flood of one rule, and lists other rules and files after it', async (t) => {
  const box = sandbox(t);
  writeFileSync(join(box.cwd, 'a.md'), `${'a\x01'.repeat(400_000)}b\u200B`);
  writeFileSync(join(box.cwd, 'b.md'), 'a\x01b\x01');
  const args = ['check', '--json', 'a.md', 'b.md'];
  const { code, stdout } = await run(t, args, { box, node: SMALL_HEAP });
  const [first, second] = JSON.parse(stdout).files.map(({ findings }) => findings);
  assert.equal(code, 2);
  assert.equal(first.length, 10_001);
  assert.match(first.at(-2).message, /Not listed: 390000 more/);
  assert.equal(first.at(-1).rule, 'zero-width');
  assert.deepEqual(
    second.map(({ unlisted }) => unlisted),
    [1],
  );
});

for (const line of ['a\n', 'a\r\n']) {
  test(`16 MiB of ${JSON.stringify(line)} is answered in a heap of 128 MB`, async (t) => {
    const count = Math.floor(2 ** 24 / line.length);
    const options = { input: line.repeat(count), node: SMALL_HEAP };
    const { link, done } = start(t, ['plan', '--json', '--allow-script'], options);
    const comments = [{ kind: 'delete', body: '', start: count * 2 - 2, end: count * 2 - 1 }];
    await client(await link).submit({ verdict: 'changes_requested', comments });
    assert.equal(JSON.parse((await done).stdout).comments[0].startLine, count);
  });
}

test('a CRLF is one line end wherever it falls in a long text', () => {
  for (const lead of ['', 'a']) {
    assert.equal(clean(lead + '\r\n'.repeat(100_000)), lead + '\n'.repeat(100_000));
  }
});

test('earlier feedback that is thick with backticks and cut marks keeps its comment', () => {
  const runs = Array.from({ length: 20_000 }, (_, n) => `${'`'.repeat(1 + (n % 90))} ...1`);
  const line = runs.join(' ');
  const feedback = [
    '# Plan review: changes requested',
    '## Comment (lines 1–1)',
    `Selected: ${line}`,
    '> Why?',
  ].join('\n\n');
  assert.equal(verdictIn('id', feedback).text, feedback);
  const { comments, unplaced } = parseFeedback(feedback, [{ text: line }]);
  assert.deepEqual([comments, unplaced.map(({ body }) => body)], [[], ['Why?']]);
});

test('a last message past 16 MiB is refused', async (t) => {
  const box = sandbox(t);
  const { env } = store(box, 'claude', [{ user: 'Go' }, { said: 'é'.repeat(2 ** 23 + 1) }]);
  const { code, stdout, stderr } = await run(t, ['last'], { box, env });
  assert.deepEqual([code, stdout], [1, '']);
  assert.match(stderr, /The last message is larger than the limit of 16 MiB/);
});

test('check sees past an indented fence, and sees a comment written as a definition', async (t) => {
  const input = '    ```\n\n<!-- x -->\n\n[//]: # (x)\n';
  const { code, stdout } = await run(t, ['check'], { input });
  assert.equal(code, 2);
  assert.match(stdout, /:3:1: html-comment: .*\n.*:5:1: link-comment: /);
});
