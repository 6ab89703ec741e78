// `install`, `uninstall` and `install status`, in a throwaway HOME.
import assert from 'node:assert/strict';
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { dropItem, itemsAt, putItem } from '../../lib/install/json-edit.ts';
import { writeLines } from '../agents/support/transcripts.mjs';
import { run, sandbox } from '../support/command.mjs';
import { FUZZ } from '../support/fuzz.mjs';

const HOMES = ['.claude', '.codex', '.gemini', '.config/opencode', '.copilot'];
const put = (path, text) => writeLines(path, [], text);

/** A user who has the agents with these folders, and no agent on PATH. */
function user(t, homes = HOMES) {
  const box = sandbox(t);
  box.env.PATH = join(box.root, 'bin');
  put(join(box.env.PATH, 'contextbridge'), '');
  for (const folder of homes) mkdirSync(join(box.home, folder), { recursive: true });
  const snapshot = () =>
    Object.fromEntries(
      readdirSync(box.root, { recursive: true }).map((name) => {
        const path = join(box.root, name);
        return [name, statSync(path).isFile() ? readFileSync(path, 'utf8') : 'folder'];
      }),
    );
  const command = (line) => run(t, line.split(' '), { box });
  const states = async (scope) =>
    JSON.parse((await command('install status --json')).stdout).agents.map(
      (agent) => agent[scope].state,
    );
  return { ...box, snapshot, command, states, settings: join(box.home, '.claude/settings.json') };
}

for (const scope of ['user', 'project']) {
  test(`${scope} scope: installing twice changes nothing, and uninstalling leaves no trace`, async (t) => {
    const { snapshot, command, states } = user(t);
    const before = snapshot();
    const { code, stdout } = await command(`install --yes --scope ${scope}`);
    assert.equal(code, 0);
    assert.match(stdout, /Hooks need review/);
    const after = snapshot();
    const added = Object.keys(after).filter((name) => !(name in before));
    assert.deepEqual(
      added.filter((name) => !name.startsWith(scope === 'user' ? 'home/' : 'project/')),
      [],
    );
    assert.deepEqual(await states(scope), Array(5).fill('installed'));
    assert.equal((await command(`install --yes --scope ${scope}`)).stdout, 'Nothing to change.\n');
    assert.deepEqual(snapshot(), after);
    await command(`uninstall --yes --scope ${scope}`);
    assert.deepEqual(snapshot(), before);
  });
}

test('the only command allowed unasked is skill, and nothing trusts a hook or allows a plan', async (t) => {
  const { command, snapshot } = user(t);
  await command('install --yes');
  const files = snapshot();
  const { permissions, sandbox: unconfined } = JSON.parse(files['home/.claude/settings.json']);
  assert.deepEqual(permissions, {
    allow: ['Bash(contextbridge skill *)', 'PowerShell(contextbridge skill *)'],
  });
  assert.deepEqual(unconfined, { excludedCommands: ['contextbridge skill *'] });
  assert.deepEqual(files['home/.codex/rules/contextbridge.rules'].match(/pattern=\[.*\]/g), [
    'pattern=["contextbridge","skill"]',
  ]);
  assert.deepEqual(
    files['home/.gemini/policies/contextbridge.toml'].match(/^(toolName|commandPrefix).*/gm),
    ['toolName = "run_shell_command"', 'commandPrefix = "contextbridge skill"'],
  );
  assert.equal(files['home/.codex/config.toml'], undefined);
});

test('nothing is written without consent', async (t) => {
  const { command, snapshot } = user(t);
  const before = snapshot();
  const dry = await command('install --dry-run');
  assert.equal(dry.code, 0);
  assert.match(
    dry.stdout,
    /create .*settings\.json\n {4}\+ hooks\.PermissionRequest: .*contextbridge hook claude/,
  );
  for (const [line, message] of [
    ['install', /Pass --yes/],
    ['install --yes --scope all', /user or project/],
    ['install --yes claude nobody', /Unknown agent/],
  ]) {
    const { code, stderr } = await command(line);
    assert.equal(code, 1);
    assert.match(stderr, message);
  }
  assert.deepEqual(snapshot(), before);
});

test('only the agents that the user has get files, and a later run picks up a new one', async (t) => {
  const { command, home, env } = user(t, []);
  assert.match((await command('install --yes')).stderr, /Found none/);
  put(join(env.PATH, 'gemini'), '');
  await command('install --yes');
  assert.deepEqual(readdirSync(home), ['.gemini']);
  assert.match(
    (await command('install status')).stdout,
    /Codex +agent not found\nGemini CLI +installed \(user\)/,
  );
  mkdirSync(join(home, '.codex'));
  assert.match((await command('install --yes')).stdout, /^Codex\n/);
});

test('CLAUDE_CONFIG_DIR and CODEX_HOME are honoured', async (t) => {
  const { command, home, env } = user(t, ['my claude', 'my codex']);
  Object.assign(env, {
    CLAUDE_CONFIG_DIR: join(home, 'my claude'),
    CODEX_HOME: join(home, 'my codex'),
  });
  await command('install --yes');
  assert.deepEqual(readdirSync(home), ['my claude', 'my codex']);
  assert.deepEqual(readdirSync(env.CLAUDE_CONFIG_DIR), ['settings.json', 'skills']);
  assert.deepEqual(readdirSync(env.CODEX_HOME), ['hooks.json', 'rules', 'skills']);
});

test("a link, its mode, a BOM, tabs, CRLF and other tools' hooks all survive", async (t) => {
  const { command, home, settings } = user(t);
  const theirs = '{"matcher": "Bash", "hooks": [{"command": "audit"}]}';
  const original = `\uFEFF{\r\n\t"id": 12345678901234567890,\r\n\t"permissions": {"allow": []},\r\n\t"hooks": {\r\n\t\t"PermissionRequest": [${theirs}]\r\n\t}\r\n}`;
  const target = put(join(home, 'dotfiles/claude.json'), original);
  chmodSync(target, 0o600);
  symlinkSync(target, settings);
  await command('install claude --yes');
  const text = readFileSync(target, 'utf8');
  assert.ok(text.includes(`[${theirs},\r\n\t\t\t{\r\n\t\t\t\t"matcher": "ExitPlanMode"`));
  assert.doesNotMatch(text, /[^\r]\n/);
  await command('uninstall --yes');
  assert.equal(readFileSync(target, 'utf8'), original);
  assert.deepEqual(
    [lstatSync(settings).isSymbolicLink(), statSync(target).mode & 0o777],
    [true, 0o600],
  );
});

test('an older entry of ours is refreshed in its place', async (t) => {
  const { command, home, states } = user(t, ['.codex']);
  const groups = ['contextbridge hook codex', 'notify'].map((name) => ({
    hooks: [{ command: name, timeout: 1 }],
  }));
  const file = writeLines(join(home, '.codex/hooks.json'), [{ hooks: { Stop: groups } }]);
  assert.equal((await states('user'))[1], 'outdated');
  await command('install --yes');
  const timeouts = JSON.parse(readFileSync(file, 'utf8')).hooks.Stop.map(
    ({ hooks }) => hooks[0].timeout,
  );
  assert.deepEqual(timeouts, [345_600, 1]);
});

for (const [name, edit, left] of [
  [
    'put another hook beside it',
    (hooks) => hooks.push({ command: 'notify' }),
    [[{ command: 'notify' }]],
  ],
  [
    'given it a path',
    ([hook]) => Object.assign(hook, { command: 'A=b "/opt/contextbridge" hook codex' }),
    [],
  ],
]) {
  test(`our hook is still known after the user has ${name}`, async (t) => {
    const { command, home, states } = user(t, ['.codex']);
    const theirs = [{ command: 'my-contextbridge hook codex' }];
    const ours = [{ command: 'contextbridge hook codex' }];
    edit(ours);
    const file = writeLines(join(home, '.codex/hooks.json'), [
      { hooks: { Stop: [{ hooks: theirs }, { hooks: ours }] } },
    ]);
    const groups = () =>
      JSON.parse(readFileSync(file, 'utf8')).hooks.Stop.map(({ hooks }) => hooks);
    await command('install --yes');
    assert.deepEqual([groups(), (await states('user'))[1]], [[theirs, ours], 'installed']);
    await command('uninstall --yes');
    assert.deepEqual(groups(), [theirs, ...left]);
  });
}

test('agents that share one skills folder are all installed, and all uninstalled', async (t) => {
  const { command, home, states } = user(t);
  mkdirSync(join(home, 'skills'));
  for (const agent of ['.claude', '.codex', '.copilot'])
    symlinkSync(join(home, 'skills'), join(home, agent, 'skills'));
  assert.equal((await command('install --yes')).code, 0);
  assert.deepEqual(await states('user'), Array(5).fill('installed'));
  assert.equal((await command('uninstall --yes')).code, 0);
  assert.deepEqual(readdirSync(join(home, 'skills')), []);
});

test("in the home folder, the user's entries are not taken for a project's", async (t) => {
  const { command, cwd, env, states } = user(t, []);
  env.HOME = cwd;
  await command('install claude --yes');
  assert.match(
    (await command('uninstall claude --yes --scope project')).stderr,
    /are your user settings/,
  );
  assert.deepEqual(
    [(await states('user'))[0], (await states('project'))[0]],
    ['installed', 'absent'],
  );
});

for (const [name, text, why] of [
  ['settings.json', '{"env": {"KEY": secret}}', 'it is not valid JSON'],
  ['settings.json', '{\n  // secret\n}', 'it has comments'],
  ['settings.json', '[]', 'it is not an object'],
  ['settings.json', '{"permissions": {"allow": "all"}}', '"permissions.allow" is not a list'],
  ['skills/planbridge-last/SKILL.md', 'My own skill', 'we did not write it'],
]) {
  test(`a file is refused by name when ${why}, and the other agents are still set up`, async (t) => {
    const { command, home, states, snapshot } = user(t);
    const file = put(join(home, '.claude', name), text);
    const claude = () => Object.entries(snapshot()).filter(([path]) => path.includes('.claude'));
    const before = claude();
    const { code, logs, stderr } = await command('install --yes');
    assert.equal(code, 1);
    assert.ok(logs[0].msg.startsWith(`${file} was left untouched: ${why}`), logs[0].msg);
    assert.doesNotMatch(stderr, /secret/);
    assert.equal((await states('user'))[1], 'installed');
    await command('uninstall --yes');
    assert.deepEqual(claude(), before);
  });
}

test('adding an item and removing it gives back any settings, byte for byte', () => {
  const list = ['hooks', 'Stop'];
  const item = { command: 'ours' };
  const isOurs = (found) => found?.command === 'ours';
  const any = fc.jsonValue({ maxDepth: 2 });
  const optional = (fields) => fc.record(fields, { requiredKeys: [] });
  const settings = optional({
    '"]}': any,
    hooks: optional({ Stop: fc.array(any), Start: any }),
    last: any,
  });
  const property = fc.property(
    settings,
    fc.constantFrom('', ' ', '    ', '\t'),
    (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const added = putItem(text, list, item, isOurs);
      const before = JSON.parse(text);
      assert.deepEqual(JSON.parse(added), {
        ...before,
        hooks: { ...before.hooks, Stop: [...(before.hooks?.Stop ?? []), item] },
      });
      assert.equal(dropItem(added, list, isOurs), text);
    },
  );
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test('comments anywhere survive adding an item and removing it', () => {
  const list = ['hooks', 'Stop'];
  const isOurs = (found) => found === 'ours';
  // Each `~` is a place for space or a comment.
  const shape = fc.constantFrom(
    '~{~"a"~:~"//"~}~',
    '~{~"hooks"~:~{~"Stop"~:~[~1~,~2~]~}~,~"z"~:~1~}~',
    '~{~"hooks"~:~{~"Stop"~:~[~"ours"~,~2~]~}~}~',
    '~{~"hooks"~:~{~"Stop"~:~[~1~,~"ours"~]~}~}~',
    '{"hooks":{~"Stop":[~"ours"~]~}~}~',
    '~{"hooks":{"Stop":[/* */~]}}',
  );
  const gap = fc.constantFrom('', ' ', '\n', '// a, "b" ]\n', '/* , } */', ' // c\r\n  ');
  const property = fc.property(shape, fc.infiniteStream(gap), (template, gaps) => {
    const text = template.replaceAll('~', () => gaps.next().value);
    const theirs = itemsAt(text, list).filter((item) => !isOurs(item));
    const added = putItem(text, list, 'ours', isOurs);
    assert.equal(itemsAt(added, list).filter(isOurs).length, 1);
    const left = dropItem(added, list, isOurs) ?? '{}';
    assert.deepEqual(itemsAt(left, list), theirs);
    const comments = (each) => each.match(/\/\/ .*|\/\*.*?\*\//g);
    assert.deepEqual([comments(added), comments(left)], [comments(text), comments(text)]);
    if (added !== text) assert.equal(left, text);
  });
  fc.assert(property, FUZZ);
});
