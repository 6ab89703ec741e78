import assert from 'node:assert/strict';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { openerFor } from '../../lib/server/opener.ts';
import { client, filesIn, preload, run, sandbox, start, until } from '../support/command.mjs';

const input = '# Plan\n';
const URL_ = 'http://127.0.0.1:1/#a';
const WINDOWS = ['url.dll,FileProtocolHandler', URL_];

test('each system has its opener, and BROWSER wins', () => {
  for (const [browser, platform, env, command] of [
    [undefined, 'darwin', {}, ['open', URL_]],
    [
      undefined,
      'win32',
      { SystemRoot: 'D:\\Win' },
      ['D:\\Win\\System32\\rundll32.exe', ...WINDOWS],
    ],
    [undefined, 'linux', { WSL_DISTRO_NAME: 'Debian' }, ['rundll32.exe', ...WINDOWS]],
    ['firefox --new-window %s', 'linux', {}, ['firefox', '--new-window', URL_]],
    ['"/opt/my browser" -P work:lynx', 'linux', {}, ['/opt/my browser', '-P', 'work', URL_]],
    ['"C:\\Program Files\\b.exe"', 'win32', {}, ['C:\\Program Files\\b.exe', URL_]],
    ['/usr/bin/true', 'linux', {}, undefined],
  ]) {
    assert.deepEqual(openerFor(URL_, browser, { platform, env }), command);
  }
});

for (const BROWSER of ['true', 'none', ':', 'no-such-browser', 'sh -c "exit 3"']) {
  test(`BROWSER=${BROWSER} says that no browser was opened, and how to get the link`, async (t) => {
    const { link, logs } = start(t, ['plan'], { input, env: { BROWSER } });
    const { msg } = await until(() => logs().find(({ level }) => level === 40));
    assert.match(msg, /No browser was opened.*contextbridge link/);
    assert.equal(await client(await link).text(), input);
  });
}

test('an opener that stays alive is used over SSH, is not awaited, and gets no stream and a link of its own', async (t) => {
  const box = sandbox(t);
  const [helper, seen] = [join(box.root, 'code helper.sh'), join(box.root, 'seen')];
  writeFileSync(helper, `#!/bin/sh\necho noise\necho "$$ $1" > '${seen}'\nexec sleep 60\n`, {
    mode: 0o755,
  });
  const { link, done } = start(t, ['plan'], {
    input,
    box,
    env: { BROWSER: helper, SSH_CONNECTION: 'a 1 b 22' },
  });
  const [, pid, opened] = await until(
    () => existsSync(seen) && /(\d+) (.+)\n/.exec(readFileSync(seen, 'utf8')),
  );
  t.after(() => process.kill(Number(pid)));
  assert.match(opened, /^http:\/\/127\.0\.0\.1:/);
  assert.notEqual(opened, await link);

  const page = client(opened);
  assert.equal(await page.text(), input);
  assert.equal(
    (await client(opened).get('review')).status,
    401,
    'that link works for one browser only',
  );
  await page.submit({ verdict: 'approved' });
  assert.match((await done).stdout, /^# Plan review: approved\n\n.*\n$/);
});

test('a taken port fails by name, and a range moves on', async (t) => {
  const taken = createServer().listen(0, '127.0.0.1');
  t.after(() => taken.close());
  await once(taken, 'listening');
  const { port } = taken.address();
  const { code, logs } = await run(t, ['plan', '--port', `${port}`], { input });
  assert.equal(code, 1);
  assert.match(logs[0].msg, new RegExp(`Port ${port} is taken`));
  const link = await start(t, ['plan'], {
    input,
    env: { CONTEXTBRIDGE_PORT: `${port}-${Math.min(port + 50, 65_535)}` },
  }).link;
  assert.ok(Number(new URL(link).port) > port);
});

test('a hook waits its turn at a fixed port', async (t) => {
  const first = start(t, ['plan'], { input });
  const { port } = new URL(await first.link);
  const payload = {
    hook_event_name: 'PermissionRequest',
    tool_name: 'ExitPlanMode',
    tool_input: { plan: '# Second\n' },
  };
  const env = { CONTEXTBRIDGE_PORT: port };
  const second = start(t, ['hook', 'claude'], { input: JSON.stringify(payload), env });
  await until(() => second.logs().some(({ msg }) => msg.includes('is taken')));
  await client(await first.link).submit({ verdict: 'approved' });
  assert.equal(new URL(await second.link).port, port);
  await client(await second.link).submit({ verdict: 'approved' });
  assert.match((await second.done).stdout, /"behavior":"allow"/);
});

test('EPERM from listen names the sandbox', async (t) => {
  const node = preload(`import { Server } from 'node:net';
    Server.prototype.listen = function () { process.nextTick(() => this.emit('error', { code: 'EPERM' })); return this; }`);
  const { code, logs } = await run(t, ['plan'], { input, node });
  assert.equal(code, 1);
  assert.match(logs[0].msg, /sandbox is the likely cause: run the command outside it/);
});

test('a review works where nothing can be written', async (t) => {
  const { link, done } = start(t, ['plan'], {
    input,
    env: { HOME: '/dev/null', TMPDIR: '/dev/null' },
  });
  await client(await link).submit({ verdict: 'approved' });
  assert.equal((await done).code, 0);
});

test('the link waits in a private file only while no page is open, and a review leaves no file', async (t) => {
  const { link, done, box } = start(t, ['plan'], { input });
  const waiting = () => filesIn(box.root).filter((file) => file.endsWith('.link'));
  const file = await until(() => waiting()[0]);
  assert.deepEqual(
    [statSync(file).mode & 0o777, readFileSync(file, 'utf8')],
    [0o600, `${await link}\n`],
  );
  assert.equal((await run(t, ['link'], { box })).stdout, `${await link}\n`);

  const page = client(await link);
  const held = await page.hold();
  assert.deepEqual(filesIn(box.root), []);
  assert.equal((await run(t, ['link'], { box })).code, 1);
  held.destroy();
  await until(() => waiting()[0]);

  await page.submit({ verdict: 'approved', general: 'Fine.' });
  await done;
  assert.deepEqual([filesIn(box.root), readdirSync(box.tmp)], [[], []]);
});

test('the link of a killed review is swept', async (t) => {
  const { child, done, box } = start(t, ['plan'], { input });
  await until(() => filesIn(box.root).length > 0);
  child.kill('SIGKILL');
  await done;
  assert.deepEqual([(await run(t, ['link'], { box })).code, filesIn(box.root)], [1, []]);
});

test('the link is not put in a folder that others can read', async (t) => {
  const box = sandbox(t);
  const folder = join(box.tmp, `contextbridge-${process.getuid()}`);
  mkdirSync(folder);
  chmodSync(folder, 0o755);
  await client(await start(t, ['plan'], { input, box }).link).review();
  assert.deepEqual(filesIn(box.root), []);
});
