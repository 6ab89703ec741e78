import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeLines } from '../agents/support/transcripts.mjs';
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

/** A box in which the agent is installed and the command is on PATH. */
async function installedIn(t, id) {
  const box = sandbox(t);
  symlinkSync(BIN, join(box.root, 'contextbridge'));
  await run(t, ['install', id, '--yes'], { box });
  return box;
}

test("Codex's hook must be trusted as it stands, and be on", async (t) => {
  const box = await installedIn(t, 'codex');
  const file = join(box.home, '.codex/hooks.json');
  const { command, timeout } = JSON.parse(readFileSync(file)).hooks.Stop[0].hooks[0];
  const hooks = [{ async: false, command, timeout, type: 'command' }];
  const identity = JSON.stringify({ event_name: 'stop', hooks });
  const hash = `trusted_hash = "sha256:${createHash('sha256').update(identity).digest('hex')}"`;
  const trust = `[hooks.state."${file}:stop:0:0"]\n${hash}\n`;
  for (const [config, expected] of [
    ['', /^fail: Codex does not trust/],
    [trust, /^ok/],
    [`list = [\n["]"], # [\n]\n[[a.b]]\nhooks = false\n${trust}`, /^ok/],
    [`[hooks]\nstate = { '${file}:stop:0:0' = { ${hash} } }`, /^ok/],
    [trust.replace('sha256:', 'sha256:0'), /^fail: Codex does not trust/],
    [trust.replace(':0:0', ':1:0'), /^fail: Codex does not trust/],
    [`notes = """\n${trust}"""`, /^fail: Codex does not trust/],
    [`${trust}enabled = false`, /^fail: Our hook is off/],
    [`features.hooks = false\n${trust}`, /^fail: All hooks are off/],
  ]) {
    writeFileSync(join(box.home, '.codex/config.toml'), config);
    assert.match((await doctor(t, box)).codex, expected, config);
  }
});

for (const [id, name, setting] of [
  ['claude', 'home/.claude/settings.json', { disableAllHooks: true }],
  ['claude', 'project/.claude/settings.local.json', { disableAllHooks: true }],
  ['gemini', 'home/.gemini/settings.json', { hooksConfig: { enabled: false } }],
  ['copilot', 'home/.copilot/settings.json', { disableAllHooks: true }],
]) {
  test(`it fails when ${name} turns all hooks off`, async (t) => {
    const box = await installedIn(t, id);
    assert.match((await doctor(t, box))[id], /^ok/);
    const file = join(box.root, name);
    writeLines(file, [{ ...(existsSync(file) && JSON.parse(readFileSync(file))), ...setting }]);
    const found = (await doctor(t, box))[id];
    assert.ok(found.startsWith('fail: All hooks are off') && found.includes(file), found);
  });
}

test("it fails when Gemini CLI lists our hook as off, or opencode's plugins are off", async (t) => {
  const box = await installedIn(t, 'gemini');
  const { hooks } = JSON.parse(readFileSync(join(box.home, '.gemini/settings.json')));
  const [{ name, command }] = hooks.BeforeTool[0].hooks;
  const settings = { hooksConfig: { disabled: [name ?? command] } };
  writeLines(join(box.cwd, '.gemini/settings.json'), [settings]);
  await run(t, ['install', 'opencode', '--yes'], { box });
  const { gemini, opencode } = await doctor(t, box, { OPENCODE_PURE: '1' });
  assert.match(gemini, /^fail: Our hook is off/);
  assert.match(opencode, /^fail: All plugins are off/);
});
