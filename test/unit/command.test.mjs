import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { client, preload, run, sandbox, start } from '../support/command.mjs';

const PLAN = '# Plan\n\nMove the secret-sauce table.\n';

function withFiles(t) {
  const box = sandbox(t);
  writeFileSync(join(box.cwd, 'plan.md'), PLAN);
  writeFileSync(join(box.cwd, 'utf16.md'), Buffer.from(PLAN, 'utf16le'));
  mkdirSync(join(box.cwd, 'folder'));
  return box;
}

function withSettings(t, text, box = sandbox(t)) {
  mkdirSync(join(box.home, '.config/contextbridge'), { recursive: true });
  writeFileSync(join(box.home, '.config/contextbridge/config.json'), text);
  return box;
}

for (const [args, options, message] of [
  [['plan'], { input: ' \r\n\t' }, /The input is blank/],
  [['plan'], { input: '\uFEFF' }, /The input is blank/],
  [['plan'], { node: preload('process.stdin.isTTY = true') }, /No input/],
  [['plan', 'missing.md'], {}, /missing.md does not exist/],
  [['open', 'folder'], {}, /folder is empty/],
  [['open', 'utf16.md'], {}, /not UTF-8/],
  [['plan'], { input: Buffer.from('café', 'latin1') }, /not UTF-8/],
  [['plan', '/dev/zero'], {}, /larger than the limit of 16 MiB/],
  [['plan', 'plan.md', '--port', '65536'], {}, /--port must be a port/],
  [['plan', 'plan.md', '--port', '9-3'], {}, /--port must be a port/],
  [['plan', 'plan.md'], { env: { CONTEXTBRIDGE_PORT: 'http' } }, /CONTEXTBRIDGE_PORT must be/],
  [['plan', 'plan.md'], { env: { CONTEXTBRIDGE_HISTORY: 'here' } }, /must be an absolute folder/],
  [['plan', 'plan.md', '--public-url', 'ftp://a.example'], {}, /--public-url must be/],
  [['plan', 'plan.md', '--host', ''], {}, /--host must be an address/],
  [['plan', 'plan.md', '--timeout', 'soon'], {}, /--timeout must be/],
  [['plan', 'plan.md', '--previous', 'missing.md'], {}, /missing.md does not exist/],
  [['plan', '--approve'], {}, /Unknown option '--approve'/],
  [['plan', '--port'], {}, /argument missing/],
  [['plan', 'plan.md', 'missing.md'], {}, /missing.md does not exist/],
  [['plan', 'plan.md', '-'], {}, /stdin \(-\) cannot be reviewed together/],
  [['open', 'plan.md', '--previous', 'folder'], {}, /folder is empty/],
  [['plan', '--previous', '.'], { input: PLAN }, /the review is not of files/],
  [['history', 'a', 'b'], {}, /Too many arguments/],
  [['paln'], {}, /no command "paln"/],
]) {
  test(`bad input gets one line, exit 1 and no port: ${args.join(' ')} (${message.source})`, async (t) => {
    const { code, stdout, logs } = await run(t, args, { box: withFiles(t), ...options });
    assert.deepEqual([code, stdout, logs.map(({ level }) => level)], [1, '', [50]]);
    assert.match(logs[0].msg, message);
  });
}

test('too much input is refused while stdin is still open', async (t) => {
  const { child, done } = start(t, ['plan'], { input: null });
  child.stdin.write('a'.repeat(16 * 2 ** 20 + 1));
  assert.match((await done).logs[0].msg, /16 MiB/);
});

test('help and the version start no review', async (t) => {
  for (const args of [['plan', '--help'], ['help', 'open'], ['--help'], []]) {
    const { code, stdout, stderr } = await run(t, args, { input: null });
    assert.deepEqual([code, stderr], [0, '']);
    assert.match(stdout, /^Usage: contextbridge /m);
  }
  assert.equal(
    (await run(t, ['--version'])).stdout,
    `${JSON.parse(readFileSync('package.json')).version}\n`,
  );
});

test('a path wins over stdin, which is not read', async (t) => {
  const { link, done } = start(t, ['open', 'plan.md'], { input: null, box: withFiles(t) });
  const page = client(await link);
  const { docs, kind, title } = await page.review();
  assert.deepEqual([docs, kind, title], [[{ path: 'plan.md', text: PLAN }], 'file', 'plan.md']);
  await page.submit({ verdict: 'approved' });
  assert.equal((await done).code, 0);
});

test('the language comes from --lang, else from the name, and --previous gives the earlier round', async (t) => {
  const box = sandbox(t);
  for (const [lang, ...args] of [
    ['py', 'open', 'a.py'],
    ['dockerfile', 'open', 'Dockerfile'],
    ['diff', 'open', 'a.md', '--lang', 'Diff'],
    [undefined, 'open', 'a.py', '--lang', 'markdown'],
    [undefined, 'plan', 'plan.txt'],
    [undefined, 'plan', 'tmp.X8kQ2m'],
  ]) {
    writeFileSync(join(box.cwd, args[1]), 'a\r\n');
    const review = await client(
      await start(t, [...args, '--previous', args[1]], { box }).link,
    ).review();
    assert.deepEqual([review.docs[0].lang, review.previous.docs[0].text], [lang, 'a\n']);
  }
});

for (const [flags, verdict, code, first] of [
  [[], 'approved', 0, '# Plan review: approved'],
  [[], 'changes_requested', 0, '# Plan review: changes requested'],
  [['--fail-on-changes'], 'approved', 0, '# Plan review: approved'],
  [['--fail-on-changes'], 'changes_requested', 2, '# Plan review: changes requested'],
  [[], 'cancelled', 130, ''],
]) {
  test(`${verdict} ${flags} exits ${code}, and the logs hold neither the plan nor a comment`, async (t) => {
    const { link, done } = start(t, ['plan', ...flags], {
      input: PLAN,
      env: { LOG_LEVEL: 'trace' },
    });
    assert.equal(
      (await client(await link).submit({ verdict, general: 'private words' })).text,
      'sent',
    );
    const ended = await done;
    assert.deepEqual([ended.code, ended.stdout.split('\n')[0]], [code, first]);
    assert.doesNotMatch(ended.stderr, /secret-sauce|private words/);
    assert.equal(ended.logs.length, ended.stderr.trim().split('\n').length);
    for (const { level, time, pid, msg } of ended.logs) {
      assert.deepEqual(
        [level, time, pid, msg].map((value) => typeof value),
        ['number', 'number', 'number', 'string'],
      );
    }
  });
}

test('--timeout exits 1 with nothing on stdout, and the link is logged even at level silent', async (t) => {
  const { code, stdout, logs } = await run(t, ['plan', '--timeout', '0.1'], {
    input: PLAN,
    env: { LOG_LEVEL: 'silent' },
  });
  assert.deepEqual([code, stdout, logs.length], [1, '', 2]);
  assert.match(logs[0].url, /^http:\/\/127\.0\.0\.1:\d+\/#[\w-]{43}$/);
  assert.match(logs[1].msg, /no answer in 0.1 seconds/);
});

test('on a terminal the logs are plain lines', async (t) => {
  const node = preload('process.stderr.isTTY = true');
  const { stderr } = await run(t, ['plan', '--no-open', '--timeout', '0.1'], { input: PLAN, node });
  assert.match(stderr, /^Review it at http:\S+\nThere was no answer/);
});

test('a setting comes from its flag, else its variable, else the file', async (t) => {
  const box = withSettings(t, '\uFEFF{ "publicUrl": "https://file.example/a" }');
  const env = { CONTEXTBRIDGE_PUBLIC_URL: 'https://variable.example' };
  const base = async (flags, env) =>
    (await start(t, ['plan', ...flags], { input: PLAN, box, env }).link).split('#')[0];
  assert.equal(await base(['--public-url', 'https://flag.example/'], env), 'https://flag.example/');
  assert.equal(await base([], env), 'https://variable.example/');
  assert.equal(await base([]), 'https://file.example/a/');
});

test('settings never come from the project', async (t) => {
  const box = sandbox(t);
  withSettings(t, '{ "publicUrl": "https://project.example" }', { home: box.cwd });
  for (const env of [{ XDG_CONFIG_HOME: '.config' }, { HOME: '' }, { HOME: '.' }]) {
    assert.match(
      await start(t, ['plan'], { input: PLAN, box, env }).link,
      /^http:\/\/127\.0\.0\.1:/,
    );
  }
});

test('settings that are wrong are refused by name', async (t) => {
  for (const text of ['{ port: 1 }', '[]', '{ "port": true }']) {
    const { code, logs } = await run(t, ['plan'], { input: PLAN, box: withSettings(t, text) });
    assert.equal(code, 1);
    assert.match(logs[0].msg, /contextbridge\/config\.json/);
  }
});
