import assert from 'node:assert/strict';
import { test } from 'node:test';
import { client, start, until } from '../support/command.mjs';

const input = '# Plan\n\nMove the secret-sauce table.\n';
const APPROVE = { verdict: 'approved' };
const PRIVATE = [
  ['GET', 'review'],
  ['GET', 'rounds'],
  ['GET', 'presence'],
  ['GET', 'image?0.0'],
  ['POST', 'submit', JSON.stringify(APPROVE)],
];

async function assertRefused(page, headers, expected) {
  for (const [method, path, body] of PRIVATE) {
    const { status, text } = await page.send(method, path, headers, body);
    assert.equal(status, expected, `${method} ${path} with ${JSON.stringify(headers)}`);
    assert.doesNotMatch(text, /secret-sauce/);
  }
}

/** Shows that nothing before it has ended or decided the review. */
async function assertStillOpen(page, done) {
  assert.equal((await page.submit({ verdict: 'changes_requested', general: 'No.' })).status, 200);
  assert.match((await done).stdout, /^# Plan review: changes requested/);
}

test('a wrong or missing token is refused', async (t) => {
  const { link, done } = start(t, ['plan'], { input });
  const page = client(await link);
  for (const token of [undefined, '', 'a'.repeat(43), 'é'.repeat(43), (await link).slice(-42)]) {
    await assertRefused(page, { 'x-contextbridge-token': token }, 401);
  }
  await assertStillOpen(page, done);
});

test('a foreign Host or Origin is refused, even with the token', async (t) => {
  const { link, done } = start(t, ['plan'], { input });
  const page = client(await link);
  for (const host of [
    'other.example',
    '127.0.0.1.other.example',
    'localhost@other.example',
    '0.0.0.0',
  ]) {
    await assertRefused(page, { host, origin: undefined }, 403);
    assert.equal((await page.get('', { host, origin: undefined })).status, 403);
  }
  for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1'])
    await assertRefused(page, { origin }, 403);
  await assertStillOpen(page, done);
});

test('a refusal gives the line to set, and the page can load its script to show it', async (t) => {
  const page = client(await start(t, ['plan'], { input }).link);
  const LINE = /\nCONTEXTBRIDGE_PUBLIC_URL=https:\/\/dev\.example\/review\/$/;
  assert.match(
    (await page.get('review/', { host: 'dev.example', 'x-forwarded-proto': 'https' })).text,
    LINE,
  );
  assert.match(
    (await page.get('review', { 'x-contextbridge-page': 'https://dev.example/review/' })).text,
    LINE,
  );
  const origin = 'https://dev.example';
  const statuses = await Promise.all(
    ['app.js', '', 'review?/app.js'].map((path) => page.get(path, { origin })),
  );
  assert.deepEqual(
    statuses.map(({ status }) => status),
    [200, 403, 403],
  );
});

test('a loopback name on any port is served, as ssh -L needs', async (t) => {
  const page = client(await start(t, ['plan'], { input }).link);
  for (const host of ['localhost:9', '127.0.0.1:9', '[::1]:9']) {
    assert.equal((await page.get('review', { host, origin: `http://${host}` })).status, 200);
  }
});

test('while a page is open the link is useless to others, and nobody is locked out after it closes', async (t) => {
  const { link, done } = start(t, ['plan', '--allow-script'], { input });
  const [first, second] = [client(await link), client(await link)];
  const held = await first.hold();
  await assertRefused(second, {}, 409);
  await assertRefused(second, { 'x-contextbridge-browser': undefined }, 409);
  assert.equal((await first.get('review')).status, 200);
  held.destroy();
  await until(async () => (await second.get('review')).status === 200);
  await second.hold();
  await assertRefused(first, {}, 409);
  await assertStillOpen(second, done);
});

test('a second submission is refused', async (t) => {
  const { link, done } = start(t, ['plan'], { input });
  const page = client(await link);
  const answers = await Promise.allSettled(
    [0, 1, 2, 3].map((n) => page.submit({ ...APPROVE, general: `n${n}` })),
  );
  const accepted = answers.flatMap(({ value }, n) => (value?.status === 200 ? `n${n}` : []));
  assert.equal(accepted.length, 1);
  assert.deepEqual((await done).stdout.match(/\bn\d/g), accepted);
});

test('a malformed or oversized submission is refused, and the review goes on', async (t) => {
  const { link, done } = start(t, ['plan'], { input });
  const page = client(await link);
  const on = (comment) => ({
    ...APPROVE,
    comments: [{ kind: 'comment', body: 'a', start: 0, end: 2, ...comment }],
  });
  for (const body of [
    '',
    'null',
    '{"verdict":"approved"',
    { verdict: 'Approved' },
    { verdict: 'changes_requested', general: ' ' },
    { ...APPROVE, general: 1 },
    { ...APPROVE, comments: [null] },
    ...[
      { end: 999 },
      { start: 3 },
      { start: 0.5 },
      { kind: 'order' },
      { body: '' },
      { kind: 'replace' },
    ].map(on),
  ]) {
    assert.equal((await page.submit(body)).status, 400, JSON.stringify(body));
  }
  const oversized = await page.submit(
    { ...APPROVE, general: 'a'.repeat(2 ** 24) },
    { connection: 'keep-alive' },
  );
  assert.equal(oversized.status, 413);
  await assertStillOpen(page, done);
});

test('only the fixed table is served, with no document, cookie or CORS, and under a strict policy', async (t) => {
  const { link, done } = start(t, ['plan'], { input });
  const page = client(await link);
  for (const path of ['../cli.cjs', '%2e%2e/cli.cjs', 'index.html', 'constructor', 'submit']) {
    assert.equal((await page.get(path)).status, 404);
  }
  for (const method of ['OPTIONS', 'PUT', 'POST'])
    assert.equal((await page.send(method, 'review')).status, 404);
  for (const path of ['', 'app.js', 'diagram.html']) {
    const { status, headers, text } = await page.get(path, { 'x-contextbridge-token': undefined });
    assert.deepEqual(
      [status, text.includes('secret-sauce'), headers['cache-control']],
      [200, false, 'no-store'],
    );
    assert.doesNotMatch(Object.keys(headers).join(), /cookie|access-control/);
    assert.match(headers['content-security-policy'], /^default-src 'none'/);
    assert.doesNotMatch(headers['content-security-policy'], /script-src[^;]*unsafe/);
  }
  assert.match(
    (await page.get('')).headers['content-security-policy'],
    /frame-ancestors 'none'.*require-trusted-types-for/,
  );
  assert.match(
    (await page.get('diagram.html')).headers['content-security-policy'],
    /sandbox allow-scripts;/,
  );
  await assertStillOpen(page, done);
});
