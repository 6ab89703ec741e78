// `install` on files that are awkward: it does all of an agent or none, and leaks no content.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeLines } from '../agents/support/transcripts.mjs';
import { copyForOthers, filesIn, preload, run, sandbox } from '../support/command.mjs';

const SETTINGS = '{\n  "env": { "KEY": "okapi" }\n}\n';
const INSTALL = ['install', 'claude', '--yes'];
const put = (path, text) => writeLines(path, [], text);
const read = (path) => readFileSync(path, 'utf8');
const namesBelow = (folder) => readdirSync(folder, { recursive: true }).sort();

function withSettings(t) {
  const box = sandbox(t);
  return { box, settings: put(join(box.home, '.claude/settings.json'), SETTINGS) };
}

/** Root is refused nothing, so under root a copy of the command runs as `nobody`. */
function installAsUser(box) {
  const { node, bin } = copyForOthers(box);
  const ids = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (ids.uid) execFileSync('chown', ['-hR', '65534:65534', box.root]);
  const options = { cwd: box.cwd, env: box.env, encoding: 'utf8', timeout: 20_000, ...ids };
  return spawnSync(node, [bin, ...INSTALL], options);
}

/** Runs `fault` at the command's `nth` change to a file. */
const atChange = (nth, fault) =>
  preload(`
    import fs from 'node:fs';
    let count = 0;
    for (const name of ['writeFileSync', 'writeSync', 'ftruncateSync', 'renameSync']) {
      const real = fs[name];
      fs[name] = (target, ...rest) => {
        if (target !== 1 && target !== 2 && ++count === ${nth}) { ${fault} }
        return real(target, ...rest);
      };
    }`);

test("comments in Gemini CLI's settings stay where they are", async (t) => {
  const box = sandbox(t);
  const original = '// Mine\n{\n  /* Looks */\n  "ui": { "theme": "a//b" } // Dark\n}\n';
  const file = put(join(box.home, '.gemini/settings.json'), original);
  assert.equal((await run(t, ['install', 'gemini', '--yes'], { box })).code, 0);
  assert.match(
    read(file),
    /^\/\/ Mine\n.*Looks.*"a\/\/b" \}, \/\/ Dark\n {2}"hooks".*hook gemini/s,
  );
  await run(t, ['uninstall', '--yes'], { box });
  assert.equal(read(file), original);
});

for (const [name, prepare, cause] of [
  [
    'an unwritable skills folder',
    (folder) => mkdirSync(join(folder, 'skills'), 0o555),
    /the folder .*skills is read-only/,
  ],
  [
    'a file in the place of the skills folder',
    (folder) => put(join(folder, 'skills'), ''),
    /skills is not a folder/,
  ],
  [
    'a skills folder that is a link to nothing',
    (folder) => symlinkSync('gone', join(folder, 'skills')),
    /skills is not a folder/,
  ],
  [
    'read-only settings',
    (folder) => chmodSync(join(folder, 'settings.json'), 0o444),
    /settings\.json was left untouched: it is read-only/,
  ],
]) {
  test(`with ${name}, nothing is installed and the cause is named`, (t) => {
    const { box, settings } = withSettings(t);
    prepare(join(box.home, '.claude'));
    const before = namesBelow(box.home);
    const { status, stderr } = installAsUser(box);
    assert.deepEqual([status, read(settings), namesBelow(box.home)], [1, SETTINGS, before]);
    assert.match(stderr, cause);
  });
}

test('settings that are a pipe are refused, not waited for', (t) => {
  const box = sandbox(t);
  mkdirSync(join(box.home, '.claude'));
  execFileSync('mkfifo', [join(box.home, '.claude/settings.json')]);
  const { status, stderr } = installAsUser(box);
  assert.deepEqual([status, readdirSync(join(box.home, '.claude'))], [1, ['settings.json']]);
  assert.match(stderr, /it is not a regular file/);
});

test('our own settings are not waited for either, when they are a pipe', async (t) => {
  const box = sandbox(t);
  mkdirSync(join(box.home, '.config/contextbridge'), { recursive: true });
  execFileSync('mkfifo', [join(box.home, '.config/contextbridge/config.json')]);
  const { stdout } = await run(t, ['doctor'], { box, under: ['timeout', '20'] });
  assert.match(stdout, /^fail +settings .*a pipe/);
});

test('settings with a second name stay one file', async (t) => {
  const { box, settings } = withSettings(t);
  const other = join(box.home, 'dotfile.json');
  linkSync(settings, other);
  await run(t, INSTALL, { box });
  assert.match(read(other), /hook claude/);
  await run(t, ['uninstall', '--yes'], { box });
  assert.deepEqual([read(other), read(settings)], [SETTINGS, SETTINGS]);
});

test('killed at any write, it leaves whole settings and no copy of them', async (t) => {
  for (let nth = 1, killed = true; killed; nth++) {
    const { box, settings } = withSettings(t);
    const node = atChange(nth, "process.kill(process.pid, 'SIGKILL');");
    killed = (await run(t, INSTALL, { box, node })).signal === 'SIGKILL';
    assert.ok(killed || nth > 3);
    const holding = filesIn(box.root).filter((file) => read(file).includes('okapi'));
    assert.deepEqual(holding, [settings]);
    assert.equal(JSON.parse(read(settings)).env.KEY, 'okapi');
    assert.equal((await run(t, INSTALL, { box })).code, 0);
  }
});

test('a disk that fills up at any write leaves everything as it was', async (t) => {
  for (let nth = 1; ; nth++) {
    const { box, settings } = withSettings(t);
    const node = atChange(nth, "throw new Error('ENOSPC: no space left on device');");
    const { code, stderr } = await run(t, INSTALL, { box, node });
    if (code === 0) return assert.ok(nth > 3);
    assert.match(stderr, /no space left/);
    assert.equal(read(settings), SETTINGS);
    assert.deepEqual(namesBelow(box.home), ['.claude', '.claude/settings.json']);
  }
});

test('a project gets no useless Gemini policy, and loses an earlier one', async (t) => {
  const box = sandbox(t);
  const policy = join(box.cwd, '.gemini/policies/contextbridge.toml');
  put(policy, '# Written by contextbridge install\n');
  assert.equal((await run(t, ['install', 'gemini', '--yes', '--scope=project'], { box })).code, 0);
  assert.equal(existsSync(join(box.cwd, '.gemini/policies')), false);
  assert.match(read(join(box.cwd, '.gemini/settings.json')), /hook gemini/);
});

for (const [name, args, text = '{"KEY": okapi}'] of [
  ['.config/contextbridge/config.json', ['plan']],
  ['.config/contextbridge/config.json', ['doctor']],
  ['.config/contextbridge/config.json', ['plan'], '{"publicUrl": "https://me:okapi@host/"}'],
  ['manifest.json', ['adapters']],
  ['.gemini/projects.json', ['last', '--agent=gemini']],
  ['.gemini/settings.json', ['install', 'gemini', '--yes']],
]) {
  test(`${args[0]} names a faulty ${name}, and shows none of ${text}`, async (t) => {
    const box = sandbox(t);
    const file = put(join(box.home, name), text);
    put(join(box.home, 'gemini'), '');
    const env = { PATH: box.home, CONTEXT_BRIDGE_ADAPTERS: args[0] === 'adapters' ? file : '' };
    const { code, stdout, stderr } = await run(t, args, { box, env, input: 'A plan' });
    assert.equal(code, 1);
    assert.doesNotMatch(stdout + stderr, /okapi/);
    assert.ok((stdout + stderr).includes(file));
  });
}
