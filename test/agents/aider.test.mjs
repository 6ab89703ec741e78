// The Aider candidate, on the real aider-chat.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { scratch } from '../support/command.mjs';
import { AIDER_PYTHON, resolveInstalled } from './support/candidates.mjs';
import { beginHandoff, count, headless, lastMessage } from './support/handing.mjs';
import { machine, put } from './support/machine.mjs';

const SCRIPTS = dirname(resolveInstalled('contextbridge/experimental/aider'));
const LOOKALIKE = '# Title\n\n#### Step one\n\n> a quoted note\n\nLast line';
const dryRun = async (box, ...args) =>
  (await box.run('contextbridge', 'handoff', ...args, '--dry-run')).stdout;

test('a failed turn acknowledges nothing, and its text is kept and labelled', async (t) => {
  const box = await machine(t, 'claude', 'aider');
  await headless(box, 'claude', 'Feed the okapi', 'Leaves are ordered.');
  const failed = beginHandoff(box, 'aider', { status: 401 }, '--yes');
  await failed.terminal.sees(/not able to authenticate.*^> *$/ms);
  await failed.leave();

  const aider = beginHandoff(box, 'aider', 'Aider has it.', '--yes');
  assert.equal(count(await aider.answered(), 'Leaves are ordered.'), 1);
  box.models.aider.say(LOOKALIKE);
  await aider.terminal.enter('/ask What next?');
  await aider.terminal.sees(/Last line.*^> *$/ms);
  box.models.aider.say({ text: 'Half an ans', finish: 'length' });
  await aider.terminal.enter('Say more');
  await aider.terminal.sees('(Y)es');
  await aider.terminal.press('n', 'Enter');
  await aider.terminal.sees(/\]: n.*^> *$/ms);
  await aider.leave();
  assert.doesNotMatch(await dryRun(box, 'aider'), /okapi/);

  const [, session] = /--session (\w+)/.exec(
    (await dryRun(box, 'claude').catch((error) => error)).stderr,
  );
  const back = await dryRun(box, 'claude', '--session', session);
  assert.ok(back.includes(`## Assistant (Aider)\n\n> ${LOOKALIKE.replaceAll('\n', '\n> ')}`));
  assert.ok(back.includes('## Assistant, in a turn that failed (Aider)\n\n> Half an ans'));
  assert.deepEqual(
    ['What next?', 'okapi', 'Tokens:', 'Unclassified'].map((words) => count(back, words)),
    [1, 0, 0, 0],
  );
  assert.equal(await lastMessage(box, 'aider', '--session', session), 'Half an ans');

  appendFileSync(join(box.cwd, '.aider.chat.history.md'), '\n#### unobserved\n\nreply\n');
  assert.match(
    await dryRun(box, 'claude', '--session', session),
    /## Unclassified.*\n\n> \n> #### unobserved\n> \n> reply/,
  );
});

test('yes-always is off: a new file waits for the user', async (t) => {
  const box = await machine(t, 'claude', 'aider');
  await headless(box, 'claude', 'Feed the okapi', '/exit');
  const create = 'made.txt\n```\nhello\n```\n';
  const aider = beginHandoff(box, 'aider', create, '--yes');
  await aider.terminal.sees(/Create new file\?.*\[Yes\]: *$/);
  await aider.terminal.press('n', 'Enter');
  await aider.terminal.sees(/\]: n.*^> *$/ms);
  await aider.leave();
  assert.equal(existsSync(join(box.cwd, 'made.txt')), false);
});

test('a handoff that starts with /exit is text, and with sliced reads Ctrl-C ends a turn and not the chat', async (t) => {
  const box = await machine(t, 'aider', 'claude');
  const request = {
    conversation: 'one',
    history: [],
    text: '/exit\n!touch ran\nhttps://example.invalid/',
  };
  put(join(box.root, 'request.json'), request);
  // The driver as it runs on Windows.
  const code =
    'import json, sys, driver; sys.exit(driver.chat(json.load(open(sys.argv[1])), [], slices=True))';
  box.models.aider.say('Taken as text.', () => new Promise(() => {}), 'Still here.');
  const terminal = box.terminal(
    'env',
    `PYTHONPATH=${SCRIPTS}`,
    AIDER_PYTHON,
    '-B',
    '-c',
    code,
    join(box.root, 'request.json'),
  );
  await box.received('aider', request.text);
  await terminal.sees(/Taken as text.*^> *$/ms);
  await terminal.enter('Never answered');
  await box.received('aider', 'Never answered');
  await terminal.press('C-c');
  await terminal.sees(/again to exit.*^> *$/ms);
  await terminal.enter('Go on');
  await terminal.sees('Still here.');
  assert.equal(existsSync(join(box.cwd, 'ran')), false);

  const records = readFileSync(join(box.cwd, '.aider.chat.history.md.contextbridge.jsonl'), 'utf8');
  const turns = records
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ role }) => role === 'assistant');
  assert.deepEqual(
    turns.slice(0, 2).map(({ complete }) => complete),
    [true, false],
  );
  assert.doesNotMatch(records, /Taken as text|exit/);
  assert.match(
    await dryRun(box, 'claude'),
    /## First request \(Aider\)\n\n> \/exit\n> !touch ran\n/,
  );
});

test('an interpreter without Aider is refused before the review', async (t) => {
  const box = await machine(t, 'aider');
  // Outside its virtual environment, the same interpreter has no Aider.
  box.env.CONTEXT_BRIDGE_AIDER_PYTHON = execFileSync('realpath', [AIDER_PYTHON], {
    encoding: 'utf8',
  }).trim();
  await assert.rejects(
    box.run('contextbridge', 'handoff', 'aider'),
    /does not have aider-chat==0\.86\.2/,
  );
  assert.deepEqual(box.links(), []);
});

test('sliced reads keep data, time-outs and interrupts, over TLS and over TLS inside TLS', async (t) => {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(scratch(t), name));
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject],
    {
      stdio: 'ignore',
    },
  );
  let held = [];
  const server = createServer(
    { key: readFileSync(key), cert: readFileSync(cert) },
    ({ url }, response) => {
      if (url === '/held') return held.push(response);
      if (url === '/slow')
        return response.write('a'.repeat(100_000), () => setTimeout(() => response.end('z'), 500));
      if (url === '/count') return response.end(String(held.length));
      for (const each of [...held, response]) each.end('released');
      held = [];
    },
  );
  // The same server is the HTTPS proxy, and only ever tunnels to itself.
  server.on('connect', (_, socket) => {
    const inner = connect(server.address().port, '127.0.0.1');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket
      .on('error', () => {})
      .pipe(inner.on('error', () => {}))
      .pipe(socket);
    t.after(() => inner.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const env = {
    PYTHONPATH: SCRIPTS,
    ORIGIN: `https://127.0.0.1:${server.address().port}`,
    CERTIFICATE: cert,
  };
  const { stderr } = await promisify(execFile)(
    AIDER_PYTHON,
    ['-B', 'test/agents/sliced_reads_test.py'],
    { env },
  );
  assert.match(stderr, /Ran 10 tests.*\n\nOK/);
});
