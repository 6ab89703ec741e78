// Which files a folder gives, and in which order.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { filesIn, run } from '../support/command.mjs';
import { git, opened, pathsOf, project, write } from '../support/project.mjs';

const holding = (...paths) => Object.fromEntries(paths.map((path) => [path, `${path}\n`]));
const listed = async (t, box, ...names) =>
  pathsOf((await opened(t, box, ['open', ...names])).review);

test('a spec comes as it is read, then other files by name, then folders', async (t) => {
  const names = ['proposal.md', 'Requirements.md', 'spec.md', 'design.md', 'plan.md', 'tasks.md'];
  const others = ['2.md', '10.md', 'api.ts', 'Notes.md', 'a/spec.md', 'a/b.md', 'a/deep/er/c.md'];
  const paths = [...names, ...others].map((name) => `specs/001/${name}`);
  const box = project(t, holding(...paths));
  const { review } = await opened(t, box, ['plan', 'specs/001/']);
  assert.deepEqual(pathsOf(review), paths);
  assert.deepEqual([review.title, review.unshown], ['001', undefined]);
  assert.deepEqual(review.docs[8], { path: paths[8], lang: 'ts', text: `${paths[8]}\n` });
});

test('named paths keep their order but for a spec, and a file appears once', async (t) => {
  const box = project(
    t,
    holding('z.md', 'docs/a.md', 'docs/b.md', 'tasks.md', 'spec.md', '../out.md'),
  );
  symlinkSync('z.md', join(box.cwd, 'alias.md'));
  const names = [
    'z.md',
    'docs/b.md',
    'docs',
    'tasks.md',
    './z.md',
    'alias.md',
    'spec.md',
    '../out.md',
  ];
  assert.deepEqual(await listed(t, box, ...names), [
    ...['spec.md', 'tasks.md', 'z.md', 'docs/b.md', 'docs/a.md'],
    join(box.root, 'out.md'),
  ]);
});

test('a path that reaches the project through a link is still relative to it', async (t) => {
  const box = project(t, holding('docs/a.md', 'docs/b.md'));
  symlinkSync('project', join(box.root, 'way'));
  assert.deepEqual(await listed(t, box, join(box.root, 'way/docs')), ['docs/a.md', 'docs/b.md']);
});

test('what cannot be shown is listed with its cause, and an empty file is shown', async (t) => {
  const box = project(t, {
    ...holding('secret.md', 's/.env', 's/a.md', 's/sub/b.md'),
    's/empty.md': '',
    's/film.mp4': Buffer.alloc(17 * 2 ** 20),
    's/late.bin': `${'a'.repeat(9000)}\0`,
    's/latin.md': Buffer.from('café', 'latin1'),
  });
  const links = { env: '.env', gone: 'none', in: 'a.md', loop: '.', out: '../secret.md', up: '..' };
  for (const [name, to] of Object.entries(links)) symlinkSync(to, join(box.cwd, 's', `to-${name}`));
  execFileSync('mkfifo', [join(box.cwd, 's/pipe')]);
  const { review } = await opened(t, box, ['open', 's', 's/pipe']);
  assert.deepEqual(pathsOf(review), ['s/a.md', 's/empty.md', 's/to-in', 's/sub/b.md']);
  assert.deepEqual(
    review.unshown.map(({ path, cause }) => `${path} ${cause}`),
    [
      's/film.mp4 is not UTF-8 text: it holds NUL bytes',
      's/late.bin is not UTF-8 text: it holds NUL bytes',
      's/latin.md is not UTF-8 text',
      's/pipe is not a regular file',
      's/to-env is a link to a folder, or to a file that is left out',
      's/to-gone is a broken link',
      's/to-loop is a link to a folder, or to a file that is left out',
      's/to-out is a link out of the folder',
      's/to-up is a link out of the folder',
    ],
  );
});

test('a file and a folder that may not be read are listed', async (t) => {
  const box = project(t, holding('s/a.md', 's/closed.md'));
  execFileSync('mkdir', ['-m', '0', join(box.cwd, 's/vault')]);
  chmodSync(join(box.cwd, 's/closed.md'), 0);
  const asAnyUser = ['setpriv', '--bounding-set=-dac_override,-dac_read_search'];
  const under = process.getuid() === 0 ? asAnyUser : [];
  const { stdout } = await run(t, ['check', 's', '--json'], { box, under });
  assert.deepEqual(JSON.parse(stdout).unchecked, [
    { path: 's/closed.md', cause: 'may not be read by this user' },
    { path: 's/vault/', cause: 'may not be read by this user' },
  ]);
});

function repository(t) {
  const box = project(t, {
    ...holding(
      's/.github/ci.yml',
      's/a.md',
      's/kept.log',
      's/new/b.md',
      's/new/b.log',
      's/build/c.md',
    ),
    ...holding(
      's/vendor/d.log',
      's/vendor/e.tmp',
      'private/f.md',
      'private/deep/g.md',
      'private/.env',
    ),
    '.gitignore': '*.log\nbuild/\nprivate\n',
    's/vendor/.gitignore': '*.tmp\n',
  });
  git(box, 'init');
  git(box, 'add', '--force', 's/a.md', 's/kept.log');
  git(box, 'init', 's/vendor');
  return box;
}

test('what git ignores is left out, by the rules of each repository', async (t) => {
  const box = repository(t);
  const inner = ['s/.github/ci.yml', 's/new/b.md', 's/vendor/.gitignore', 's/vendor/d.log'];
  const paths = ['s/a.md', 's/kept.log', ...inner];
  assert.deepEqual(await listed(t, box, '.'), ['.gitignore', ...paths]);
  const env = { GIT_DIR: join(box.cwd, 's/vendor/.git') };
  assert.deepEqual(pathsOf((await opened(t, box, ['open', 's'], { env })).review), paths);
});

test('an ignored folder that is named gives its files, but for dot files', async (t) => {
  const box = repository(t);
  assert.deepEqual(await listed(t, box, 'private'), ['private/f.md', 'private/deep/g.md']);
  assert.deepEqual(await listed(t, box, 'private/deep'), ['private/deep/g.md']);
});

test('without git, or outside a repository, only dot files are left out', async (t) => {
  const box = project(t, holding('.env', '.cache/a.md', 'a.log', 'b/.c.md', 'b/d.md'));
  write(box, { '.gitignore': '*.log\n' });
  assert.deepEqual(await listed(t, box, '.'), ['a.log', 'b/d.md']);
  assert.deepEqual(await listed(t, box, '.cache'), ['.cache/a.md']);
  git(box, 'init');
  const { review } = await opened(t, box, ['open', '.'], { env: { PATH: box.tmp } });
  assert.deepEqual(pathsOf(review), ['a.log', 'b/d.md']);
});

test('git starts no program that the repository names, and writes nothing', async (t) => {
  const box = project(t, { ...holding('s/a.md', 's/b.log'), 's/.gitignore': '*.log\n' });
  const ran = join(box.root, 'ran');
  const program = join(box.root, 'program');
  writeFileSync(program, `#!/bin/sh\ntouch ${ran}\nexit 1\n`, { mode: 0o755 });
  git(box, 'init');
  git(box, 'add', '.');
  // As in a partial clone, git would have to fetch this file's text to read its rules.
  const blob = git(box, 'rev-parse', ':s/.gitignore').trim();
  git(box, 'update-index', '--skip-worktree', 's/.gitignore');
  rmSync(join(box.cwd, 's/.gitignore'));
  rmSync(join(box.cwd, '.git/objects', blob.slice(0, 2), blob.slice(2)));
  for (const [key, value] of Object.entries({
    'core.fsmonitor': program,
    'core.pager': program,
    'pager.ls-files': program,
    'remote.origin.url': box.root,
    'remote.origin.promisor': 'true',
    'remote.origin.uploadpack': program,
    'protocol.file.allow': 'always',
  })) {
    git(box, 'config', key, value);
  }
  const state = () =>
    filesIn(box.cwd).map((path) => [path, statSync(path).mtimeMs, readFileSync(path)]);
  const before = state();
  assert.deepEqual(await listed(t, box, 's'), ['s/a.md', 's/b.log']);
  assert.deepEqual([existsSync(ran), state()], [false, before]);
  git(box, '-c', 'core.fsmonitor=', 'ls-files', '--others', '--exclude-standard');
  assert.ok(existsSync(ran), 'git by itself does start it');
});

const many = (count, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`s/${n}.md`, content]));

for (const [name, files, message] of [
  ['only dot files', holding('s/.env'), /^s is empty, or holds only dot files/],
  ['no text', { 's/a.png': '\0' }, /^No file can be shown: s\/a.png is not UTF-8 text/],
  ['more than 16 MiB', many(3, 'a'.repeat(6 * 2 ** 20)), /more than 16 MiB/],
]) {
  test(`a folder with ${name} is refused`, async (t) => {
    const { code, stdout, logs } = await run(t, ['open', 's'], { box: project(t, files) });
    assert.deepEqual([code, stdout, logs.length], [1, '', 1]);
    assert.match(logs[0].msg, message);
  });
}

test('5,000 files open, also when named twice, and one more is refused', async (t) => {
  const box = project(t, many(5000, ''));
  assert.equal((await listed(t, box, 's', './s')).length, 5000);
  write(box, holding('s/more.md'));
  const { code, logs } = await run(t, ['open', 's'], { box });
  assert.equal(code, 1);
  assert.match(logs[0].msg, /more than 5,000 files/);
});

test("git's own folder is refused", async (t) => {
  const { code, logs } = await run(t, ['open', '.git/hooks'], { box: repository(t) });
  assert.equal(code, 1);
  assert.match(logs[0].msg, /git's own folders/);
});
