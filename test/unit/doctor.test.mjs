import assert from 'node:assert/strict';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BIN, filesIn, run, sandbox, start } from '../support/command.mjs';

/** With a PATH of its own, so that no agent of this machine is found. */
async function doctor(t, box, env) {
  const { code, stdout } = await run(t, ['doctor', '--json'], {
    box,
    env: { PATH: box.root, ...env },
  });
  const { ok, checks } = JSON.parse(stdout);
  assert.equal(code, ok ? 0 : 1);
  for (const { status, remedy } of checks) assert.equal(Boolean(remedy), status !== 'ok');
  return {
    ok,
    ...Object.fromEntries(checks.map(({ name, status, detail }) => [name, `${status}: ${detail}`])),
  };
}

test('a bare machine passes with a real round trip, and doctor writes nothing', async (t) => {
  const box = sandbox(t);
  const found = await doctor(t, box);
  assert.deepEqual(Object.keys(found), ['ok', 'settings', 'loopback', 'port', 'opener', 'history']);
  assert.deepEqual([found.ok, filesIn(box.root)], [true, []]);
  assert.match(found.loopback, /^ok: A review on 127\.0\.0\.1:\d+ was served and answered/);
  assert.match(
    (await run(t, ['doctor'], { box })).stdout,
    /^warn +opener +BROWSER is "none".*\n +Set BROWSER/m,
  );
});

test('each fault is named', async (t) => {
  const box = sandbox(t);
  const { port } = new URL(await start(t, ['plan'], { input: 'a' }).link);
  for (const [env, name, expected] of [
    [{ CONTEXTBRIDGE_PORT: 'x' }, 'settings', /^fail: CONTEXTBRIDGE_PORT must be/],
    [{ CONTEXTBRIDGE_PORT: port }, 'port', /^fail: Port \d+ is taken/],
    [{ CONTEXTBRIDGE_HISTORY: '/dev/null/rounds' }, 'history', /^fail: .* not a folder/],
    [{ CONTEXTBRIDGE_HISTORY: join(box.home, 'a/b') }, 'history', /^ok/],
    [{ BROWSER: 'no-such-browser' }, 'opener', /^warn: no-such-browser is not found/],
    [{ BROWSER: process.execPath }, 'opener', /^ok/],
  ]) {
    assert.match((await doctor(t, box, env))[name], expected);
  }
});

test("an agent's entries are checked", async (t) => {
  const box = sandbox(t);
  const claude = async () => (await doctor(t, box)).claude;
  mkdirSync(join(box.home, '.claude'));
  assert.match(await claude(), /^warn: .*not installed/);
  await run(t, ['install', 'claude', '--yes'], { box });
  assert.match(await claude(), /^fail: .*not on PATH/);
  symlinkSync(BIN, join(box.root, 'contextbridge'));
  assert.match(await claude(), /^ok/);
  rmSync(join(box.home, '.claude/settings.json'));
  assert.match(await claude(), /^fail: .*outdated/);
  writeFileSync(join(box.home, '.claude/settings.json'), '{');
  assert.match(await claude(), /^fail: .*not valid JSON/);
});

test('a misspelt setting is named', async (t) => {
  const box = sandbox(t);
  mkdirSync(join(box.home, '.config/contextbridge'), { recursive: true });
  writeFileSync(
    join(box.home, '.config/contextbridge/config.json'),
    '{"port": 0, "histroy": "~/rounds"}',
  );
  assert.match((await doctor(t, box)).settings, /^warn: .*\["histroy"\]/);
  writeFileSync(
    join(box.home, '.config/contextbridge/config.json'),
    '{"approvalMode": "accept-edits"}',
  );
  assert.match((await doctor(t, box)).settings, /^warn: .*"accept-edits", which is ignored/);
});
