// Many reviews, and many bad requests to one. All traffic goes to servers that these tests start on
// loopback.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { test } from 'node:test';
import { BIN, client, filesIn, run, sandbox, start, until } from '../support/command.mjs';

test('50 reviews at once each get their own result and their own saved round', async (t) => {
  const box = sandbox(t);
  const env = { CONTEXTBRIDGE_HISTORY: box.home };
  const reviews = Array.from({ length: 50 }, (_, n) =>
    start(t, ['plan'], { input: `Plan ${n}.`, box, env }),
  );
  const links = await Promise.all(reviews.map(({ link }) => link));
  await until(async () => (await run(t, ['link'], { box })).stdout.split('\n').length === 51);
  await Promise.all(
    reviews.map(async ({ done }, n) => {
      const page = client(links[n]);
      assert.equal(
        (await page.get('review', { 'x-contextbridge-token': links.at(n - 1).split('#')[1] }))
          .status,
        401,
      );
      await page.submit({
        verdict: 'approved',
        comments: [{ kind: 'comment', body: `Note ${n}.`, start: 0, end: 4 }],
      });
      assert.deepEqual((await done).stdout.match(/\w+ \d+\./g), [`Plan ${n}.`, `Note ${n}.`]);
    }),
  );
  assert.deepEqual([filesIn(box.home).length, filesIn(box.tmp)], [50, []]);
});

test('10,000 malformed, slow or unauthenticated requests neither end a review nor keep memory', async (t) => {
  const { child, link, done } = start(t, ['plan'], { input: '# Plan\n' });
  const { port, host } = new URL(await link);
  const page = client(await link);
  await page.hold();
  const megabytes = (field) =>
    new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`))[1] / 1024;
  const open = (text) => {
    const socket = connect(port, '127.0.0.1').on('error', () => {});
    socket.write(text);
    t.after(() => socket.destroy());
    return socket;
  };
  const closed = (socket) => new Promise((resolve) => socket.resume().on('close', resolve));
  const head = (line, more = '') => `${line} HTTP/1.1\r\nHost: ${host}\r\n${more}\r\n`;
  const bad = [
    '\0\xff not HTTP\r\n\r\n',
    head('GET /review'),
    head('GET /presence', 'X-Contextbridge-Token: wrong\r\n'),
    head('GET /%zz/../..'),
    head('CONNECT /'),
    head('GET /', 'Upgrade: websocket\r\nConnection: upgrade\r\n'),
    head('GET /', `X-Long: ${'a'.repeat(20_000)}\r\n`),
    `${head('POST /submit', 'Content-Length: 22\r\n')}{"verdict":"approved"}`,
    head('POST /submit', 'Content-Length: 999999999\r\n') + 'a'.repeat(50_000),
    `${head('POST /submit', 'Transfer-Encoding: chunked\r\n')}zz\r\n`,
  ];

  // These never finish their headers, or ask for the largest file and never read it.
  const slow = Array.from({ length: 300 }, () => closed(open('GET / HTTP/1.1\r\nHo')));
  for (let n = 0; n < 200; n++) open(head('GET /diagram.html').repeat(5));
  const resident = [];
  for (let batch = 0; batch < 200; batch++) {
    await Promise.all(
      Array.from({ length: 50 }, (_, n) => closed(open(bad[n % bad.length]).end())),
    );
    assert.equal((await page.submit('{"verdict":')).status, 400);
    resident.push(megabytes('VmRSS'));
  }
  await Promise.all(slow);
  t.diagnostic(
    `MB after 2,500, 5,000 and 10,000: ${[49, 99, 199].map((n) => Math.round(resident[n]))}`,
  );
  assert.ok(megabytes('VmHWM') < 250);

  await page.submit({ verdict: 'changes_requested', general: 'Still here.' });
  assert.match((await done).stdout, /^# Plan review: changes requested.*Still here/s);
});

test('1,000 comments arrive whole through a slow pipe of the shell', async (t) => {
  const { cwd, env } = sandbox(t);
  const script = 'seq 1000 | "$0" "$1" plan --json | { sleep 1; dd bs=64 status=none; }';
  const shell = spawn('sh', ['-c', script, process.execPath, BIN], { cwd, env });
  const output = shell.stdout.toArray();
  const { url } = JSON.parse(`${await once(shell.stderr, 'data')}`.split('\n')[0]);
  const comments = Array.from({ length: 1000 }, (_, n) => ({
    kind: 'comment',
    body: `${n} ${'é'.repeat(200)}`,
    start: 0,
    end: 1,
  }));
  assert.equal((await client(url).submit({ verdict: 'approved', comments })).text, 'sent');
  assert.deepEqual(
    JSON.parse(Buffer.concat(await output)).comments.map(({ body }) => body),
    comments.map(({ body }) => body),
  );
});
