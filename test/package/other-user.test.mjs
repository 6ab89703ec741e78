// Another user of the machine can read the opener's arguments. This needs root, to be both users.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { copyForOthers, sandbox, start, until } from '../support/command.mjs';

const OWNER = 60_001;
const OTHER = 60_002;

const asUser = (uid) => ['setpriv', `--reuid=${uid}`, `--regid=${uid}`, '--clear-groups'];

/** Runs as the given user: approves as a page would, and prints the status. */
function approve(link, hangUp) {
  const { port, host, origin, hash } = new URL(link);
  const body = '{"verdict":"approved"}';
  const head = [
    'POST /submit HTTP/1.1',
    `Host: ${host}`,
    `Origin: ${origin}`,
    `Content-Length: ${body.length}`,
    `X-Contextbridge-Token: ${hash.slice(1)}`,
    `X-Contextbridge-Browser: ${String(process.getuid()).repeat(8)}`,
  ];
  const socket = require('node:net').connect(port, '127.0.0.1');
  socket.write(`${head.join('\r\n')}\r\n\r\n${body}`, () => hangUp && process.exit());
  socket.once('data', (reply) => {
    console.log(String(reply).split(' ')[1]);
    process.exit();
  });
}

test("only the user who started a review can use the opener's link", async (t) => {
  const box = sandbox(t);
  const { node } = copyForOthers(box);
  chmodSync(box.root, 0o777);
  const seen = join(box.root, 'seen');
  const opener = join(box.root, 'opener');
  writeFileSync(opener, `#!/bin/sh\necho "$1" > '${seen}'\n`, { mode: 0o755 });
  const script = 'shift 2; exec "$0/node" "$0/bin/contextbridge.cjs" "$@"';
  const { done } = start(t, ['plan'], {
    input: '# Plan\n',
    box,
    env: { BROWSER: opener },
    under: [...asUser(OWNER), 'sh', '-c', script, box.root],
  });
  const link = await until(() => existsSync(seen) && readFileSync(seen, 'utf8').trim());

  function answer(uid, ...args) {
    const [program, ...flags] = asUser(uid);
    const code = `(${approve})(...${JSON.stringify([link, ...args])})`;
    const options = { cwd: box.root, env: box.env, encoding: 'utf8' };
    return execFileSync(program, [...flags, node, '-e', code], options).trim();
  }
  assert.equal(answer(OTHER), '403');
  answer(OTHER, true);
  assert.equal(answer(OWNER), '200');
  assert.match((await done).stdout, /^# Plan review: approved/);
});
