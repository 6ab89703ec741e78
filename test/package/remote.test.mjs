// Reviews through a real nginx and a real ssh, all on loopback.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { button, comment, newProfile, openPage } from '../support/browser.mjs';
import { client, run, scratch, start, until } from '../support/command.mjs';
import { blockAfter } from '../support/manual.mjs';

const input = '# Move orders\n\nCut over on Friday.\n\n```mermaid\ngraph LR\n  old --> new\n```\n';

async function freePorts() {
  const servers = [0, 1].map(() => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

async function serve(t, port, program, args) {
  const child = spawn(program, args, { stdio: ['pipe', 'ignore', 'inherit'] });
  t.after(() => child.kill());
  await until(
    () =>
      client(`http://127.0.0.1:${port}/`)
        .get('')
        .catch(() => false),
    program,
  );
}

/** nginx with its defaults, and the manual's `location` after `edit`. */
async function nginx(t, edit = (location) => location) {
  const [folder, [outer, inner]] = [scratch(t), await freePorts()];
  chmodSync(folder, 0o755);
  const location = edit(blockAfter('docs/ci.md', 'Behind a proxy').replace('3456', inner));
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${folder}/${name};`,
  );
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; pid ${folder}/pid; error_log stderr emerg; events {}
    http { access_log off; ${paths.join(' ')} server { listen 127.0.0.1:${outer}; ${location} } }`,
  );
  await serve(t, outer, '/usr/sbin/nginx', ['-e', 'stderr', '-c', join(folder, 'nginx.conf')]);
  const url = `http://localhost:${outer}/review/`;
  return { url, env: { CONTEXTBRIDGE_PORT: `${inner}`, CONTEXTBRIDGE_PUBLIC_URL: url } };
}

async function assertReviewed(page, done) {
  await page.locator('main img').first().waitFor();
  await comment(page, 'Friday', 'Monday.');
  await button(page, 'Request changes').click();
  assert.match((await done).stdout, /Selected: `Friday`\n\n> Monday/);
}

test("under a path prefix, a review outlasts nginx's idle time-out of 60 seconds", async (t) => {
  const { link, done } = start(t, ['plan'], { input, env: (await nginx(t)).env });
  const page = await openPage(t, await link);
  const dropped = [];
  for (const event of ['requestfailed', 'requestfinished']) {
    page.on(event, (request) => request.url().endsWith('/presence') && dropped.push(event));
  }
  await pause(65_000);
  assert.deepEqual(dropped, []);
  assert.equal((await client(await link).get('review')).status, 409);
  await assertReviewed(page, done);
});

test('a proxy may pass its prefix and Host on, and a script can answer through it', async (t) => {
  const { env } = await nginx(t, (location) =>
    location.replace('/;', '; proxy_set_header Host $http_host;'),
  );
  const { link, done } = start(t, ['plan', '--allow-script'], { input, env });
  assert.equal((await run(t, ['submit', await link, '--approve'])).code, 0);
  assert.match((await done).stdout, /^# Plan review: approved/);
});

test('without the public URL, the page shows the exact line to set', async (t) => {
  const { url, env } = await nginx(t);
  const link = await start(t, ['plan'], {
    input,
    env: { CONTEXTBRIDGE_PORT: env.CONTEXTBRIDGE_PORT },
  }).link;
  const page = await (await newProfile(t)).newPage();
  await page.goto(url + new URL(link).hash);
  await page.getByText(`CONTEXTBRIDGE_PUBLIC_URL=${url}`).waitFor();
  assert.equal(await page.getByText('Cut over').count(), 0);
});

test('ssh -L to another local port needs no setting', async (t) => {
  const folder = scratch(t);
  const key = join(folder, 'key');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true });
  const { link, done } = start(t, ['plan'], { input });
  const [{ port, hash }, [local]] = [new URL(await link), await freePorts()];
  // This sshd serves one connection on its stdin, and listens nowhere.
  const sshd = `/usr/sbin/sshd -i -f /dev/null -h ${key} -o AuthorizedKeysFile=${key}.pub -o StrictModes=no`;
  const options = [
    `ProxyCommand=${sshd}`,
    'StrictHostKeyChecking=no',
    'UserKnownHostsFile=/dev/null',
    'BatchMode=yes',
    'IdentitiesOnly=yes',
    'LogLevel=error',
  ];
  const forward = ['-N', '-L', `127.0.0.1:${local}:127.0.0.1:${port}`, 'localhost'];
  await serve(t, local, 'ssh', [
    '-F',
    '/dev/null',
    '-i',
    key,
    ...options.flatMap((each) => ['-o', each]),
    ...forward,
  ]);
  await assertReviewed(await openPage(t, `http://localhost:${local}/${hash}`), done);
});
