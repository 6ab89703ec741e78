// Loading adapters through CONTEXT_BRIDGE_ADAPTERS.
import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkedAdapter } from '../../lib/agents/checked.ts';
import { BIN, client, run, sandbox, start } from '../support/command.mjs';

const FIVE = ['claude', 'codex', 'gemini', 'opencode', 'copilot'];

/** `manifest` is its text, or a function from the module's path to its content. */
function withManifest(t, manifest, source = '') {
  const box = sandbox(t);
  const module = join(box.root, 'mine #1.mjs');
  writeFileSync(module, source);
  box.env.CONTEXT_BRIDGE_ADAPTERS = join(box.root, 'manifest.json');
  writeFileSync(
    box.env.CONTEXT_BRIDGE_ADAPTERS,
    typeof manifest === 'string' ? manifest : JSON.stringify(manifest(module)),
  );
  return box;
}

test('without a manifest there are five, and each can do everything', async (t) => {
  const { apiVersion, adapters } = JSON.parse((await run(t, ['adapters', '--json'])).stdout);
  assert.deepEqual([apiVersion, adapters.map(({ id }) => id)], [1, FIVE]);
  const capabilities = {
    install: true,
    hook: true,
    last: true,
    handoffSource: true,
    handoffTarget: true,
  };
  assert.deepEqual(adapters[0], {
    id: 'claude',
    displayName: 'Claude Code',
    kind: 'built-in',
    capabilities,
  });
  for (const adapter of adapters) assert.deepEqual(adapter.capabilities, capabilities);
});

test('the shipped candidates load, and loading writes nothing', async (t) => {
  const modules = ['pi', 'aider'].map((id) =>
    createRequire(BIN).resolve(`contextbridge/experimental/${id}`),
  );
  const box = withManifest(t, `\uFEFF${JSON.stringify({ apiVersion: 1, modules })}`);
  const { stdout } = await run(t, ['adapters'], { box });
  assert.match(
    stdout,
    /\npi +Pi +candidate +last, handoffSource, handoffTarget\naider +Aider +candidate/,
  );
  assert.deepEqual(
    [box.home, box.cwd, box.tmp].flatMap((folder) => readdirSync(folder)),
    [],
  );
});

const one = (module) => ({ apiVersion: 1, modules: [module] });
const exporting = (adapter) => `export default { apiVersion: 1, adapter: ${adapter} };`;
for (const [name, manifest, source, message] of [
  ['broken JSON', '{', '', /manifest\.json, named by CONTEXT_BRIDGE_ADAPTERS/],
  [
    'another version',
    '{"apiVersion":2,"modules":[]}',
    '',
    /manifest\.json.*"apiVersion" must be 1/,
  ],
  ['no modules', '{"apiVersion":1}', '', /"modules" must be a list/],
  ['a relative module', () => one('./mine.mjs'), '', /"\.\/mine\.mjs" is not an absolute path/],
  [
    'a missing module',
    (module) => one(`${module}.gone`),
    '',
    /mine #1\.mjs\.gone cannot be loaded/,
  ],
  ['a module that throws', one, 'throw "no"', /mine #1\.mjs cannot be loaded: no/],
  ['no envelope', one, 'export default { id: "a" }', /mine #1\.mjs.*defineAdapter/],
  [
    'a bad id',
    one,
    exporting('{ id: "A b", displayName: "A" }'),
    /mine #1\.mjs.*"id" of the adapter/,
  ],
  ['a taken id', one, exporting('{ id: "codex", displayName: "A" }'), /the id "codex" is taken/],
]) {
  test(`${name} fails by name`, async (t) => {
    const { code, stdout, logs } = await run(t, ['adapters'], {
      box: withManifest(t, manifest, source),
    });
    assert.deepEqual([code, stdout], [1, '']);
    assert.match(logs.at(-1).msg, message);
  });
}

test('a relative manifest is refused', async (t) => {
  const { stderr } = await run(t, ['last'], { env: { CONTEXT_BRIDGE_ADAPTERS: 'adapters.json' } });
  assert.match(stderr, /adapters\.json.*must be absolute/);
});

test('plan, open, skill, hook and install never load a manifest', async (t) => {
  const box = withManifest(t, one, 'process.exit(42)');
  assert.equal((await run(t, ['adapters'], { box })).code, 42);
  for (const name of ['plan', 'open']) {
    const { link, done } = start(t, [name], { box, input: '# Plan' });
    await client(await link).submit({ verdict: 'approved', general: '', comments: [] });
    assert.equal((await done).code, 0);
  }
  for (const args of [
    ['skill', 'last'],
    ['hook', 'claude'],
    ['install', 'status'],
  ]) {
    assert.notEqual((await run(t, args, { box })).code, 42);
  }
});

const entry = { id: '1', role: 'user', text: 'PRIVATE' };
const readAll = async (adapter) => {
  for await (const _ of adapter.read({ id: 'one' }));
};
const begin = (adapter) => adapter.launch.start({});
for (const [members, use, message] of [
  [
    { conversations: () => null },
    (it) => it.conversations(),
    /conversations\(\): the result must be a list/,
  ],
  [
    { conversations: () => [{ id: 'a', path: 'b' }] },
    (it) => it.conversations(),
    /"path" of a conversation/,
  ],
  [
    { current: () => 'PRIVATE' },
    (it) => it.current(),
    /current\(\): a conversation must be an object/,
  ],
  [{ read: () => 7 }, readAll, /read\(\)/],
  [
    { read: () => [{ ...entry, role: 'PRIVATE' }] },
    readAll,
    /"role" of an entry must be one of user/,
  ],
  [{ read: () => [entry, entry] }, readAll, /same "id"/],
  [
    { launch: { start: () => ({ program: 'a', args: 'PRIVATE' }) } },
    begin,
    /start\(\): "args" of the command/,
  ],
  [{ launch: { start: () => ({ program: './a', args: [] }) } }, begin, /"program" of the command/],
  [
    { launch: { start() {}, attached: () => ({}) } },
    (it) => it.launch.attached(),
    /a Map of strings/,
  ],
  [
    { launch: { start() {}, restore() {} } },
    (it) => it.launch.restore(),
    /restore\(\): the result must be a string/,
  ],
]) {
  test(`a malformed result is named, and not shown: ${message.source}`, async () => {
    const failure = await use(
      checkedAdapter({ id: 'mine', displayName: 'Mine', ...members }),
    ).catch((error) => error);
    assert.match(failure.message, /^The mine adapter failed in (?!.*PRIVATE)/);
    assert.match(failure.message, message);
  });
}
