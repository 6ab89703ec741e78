import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { parseFeedback } from '../../lib/review/feedback.ts';
import { linesOf } from '../../lib/text/lines.ts';
import { client, filesIn, sandbox, start } from '../support/command.mjs';

const input = Array.from({ length: 1000 }, (_, n) => `Step ${n} 😀`).join('\n');
const comments = Array.from({ length: 1000 }, (_, n) => ({
  kind: 'comment',
  doc: 0,
  body: `${n} ${'é'.repeat(500)}`,
  ...linesOf(input).span(n + 1),
}));

/** Sends an approval on a bare socket, all but its last `withheld` bytes. */
async function post(link, withheld) {
  const { port, host, origin, hash } = new URL(link);
  const body = `{"verdict":"approved"}${' '.repeat(withheld)}`;
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  const head = `POST /submit HTTP/1.1\r\nHost: ${host}\r\nOrigin: ${origin}\r\nContent-Length: ${body.length}\r\n`;
  const identity = `X-Contextbridge-Token: ${hash.slice(1)}\r\nX-Contextbridge-Browser: ${'b'.repeat(32)}\r\n`;
  await new Promise((resolve) => socket.write(`${head}${identity}\r\n${body.trim()}`, resolve));
  return socket;
}

const STAGES = {
  'reading its input': ({ child }) =>
    new Promise((resolve) => child.stdin.write(input.repeat(50), resolve)),
  'waiting for a page': ({ link }) => link,
  'open in a page': async ({ link }) => (await client(await link).hold()).on('error', () => {}),
  'receiving an approval': async ({ link }) => post(await link, 1),
};

for (const [stage, reach] of Object.entries(STAGES)) {
  for (const [signal, status] of Object.entries({
    SIGINT: 130,
    SIGTERM: 143,
    SIGHUP: 129,
    SIGKILL: 137,
  })) {
    test(`${signal} while ${stage} gives no result`, async (t) => {
      const review = start(t, ['plan'], { input: stage === 'reading its input' ? null : input });
      await reach(review);
      review.child.kill(signal);
      const ended = await review.done;
      assert.ok(ended.code === status || ended.signal === signal);
      assert.equal(ended.stdout, '');
      if (signal !== 'SIGKILL') assert.deepEqual(filesIn(review.box.root), []);
    });
  }
}

for (const signal of [undefined, 'SIGINT', 'SIGTERM', 'SIGQUIT', 'SIGUSR2', 'SIGALRM']) {
  test(`1,000 comments arrive whole through a slow reader${signal ? `, despite ${signal}` : ''}`, async (t) => {
    const { child, link, done } = start(t, ['plan'], { input });
    let reading = true;
    child.stdout.on('data', () => {
      child.stdout.pause();
      pause(20).then(() => child.stdout.resume());
    });
    const sent = client(await link).submit({ verdict: 'changes_requested', comments });
    sent.then(() => (reading = false));
    await once(child.stdout, 'data');
    assert.ok(reading, 'the page is not told "sent" before stdout has taken the result');
    if (signal) child.kill(signal);
    assert.equal((await sent).text, 'sent');
    const { code, stdout } = await done;
    assert.deepEqual([code, parseFeedback(stdout, [{ text: input }]).comments], [0, comments]);
  });
}

test('when stdout closes, the open page is told and the command fails', async (t) => {
  const { child, link, done } = start(t, ['plan'], { input });
  const held = await client(await link).hold();
  child.stdout.destroy();
  assert.match(Buffer.concat(await held.toArray()).toString(), /stdout is closed/);
  assert.equal((await done).code, 1);
});

test('when stdout closes in the middle of the result, the page is not told "sent"', async (t) => {
  const { child, link, done } = start(t, ['plan'], { input });
  child.stdout.once('data', () => child.stdout.destroy());
  const { status, text } = await client(await link).submit({ verdict: 'approved', comments });
  assert.deepEqual([status, (await done).code], [410, 1]);
  assert.match(text, /stdout is closed/);
});

test('a closed stderr ends nothing', async (t) => {
  const { child, link, done } = start(t, ['plan'], { input });
  const page = client(await link);
  child.stderr.destroy();
  await page.submit({ verdict: 'cancelled' });
  assert.equal((await done).code, 130);
});

test('an approval that is cut off decides nothing, and a whole one needs no reader', async (t) => {
  const { link, done, child } = start(t, ['plan'], { input });
  await once((await post(await link, 1)).end().resume(), 'close');
  assert.equal(child.exitCode, null);
  (await post(await link, 0)).end().resume();
  assert.equal((await done).code, 0);
});

test('a result that does not fit in its file is an error, and no part of it stays', async (t) => {
  const box = sandbox(t);
  // The limit counts blocks of 512 bytes.
  const under = ['sh', '-c', 'ulimit -f 8; exec "$@" > out.md', 'sh'];
  const env = { NODE_V8_COVERAGE: '' };
  const { link, done } = start(t, ['plan'], { input, box, under, env });
  const answer = { verdict: 'approved', comments: comments.slice(0, 60) };
  const { status, text } = await client(await link).submit(answer);
  assert.deepEqual([status, (await done).code], [410, 1]);
  assert.match(text, /The result cannot be written/);
  assert.equal(readFileSync(join(box.cwd, 'out.md'), 'utf8'), '');
});

test('SIGUSR1 ends the review, and opens no debugger', async (t) => {
  const { link, child, done } = start(t, ['plan', '--timeout', '5'], { input });
  await link;
  child.kill('SIGUSR1');
  const { stdout, stderr } = await done;
  assert.equal(stdout, '');
  assert.match(stderr, /The command was stopped/);
  assert.doesNotMatch(stderr, /Debugger/);
});
