// A review of several files, from its start to its result and its next round.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { run, start } from '../support/command.mjs';
import { git, opened, pathsOf, project, write } from '../support/project.mjs';

const TEXT = '# Limit\n\nAllow ten requests a second.\n';
const SPEC = { 's/spec.md': TEXT, 's/plan.md': TEXT };
const ON_PLAN = { kind: 'comment', body: 'Why?', doc: 1, start: 15, end: 18 };
const CHANGES = { verdict: 'changes_requested', general: '', comments: [ON_PLAN] };
const APPROVE = { verdict: 'approved' };

test('the result names the file of each comment, and what was not reviewed', async (t) => {
  const box = project(t, { ...SPEC, 's/flow.png': '\0' });
  const { page, done } = await opened(t, box, ['plan', 's', '--json']);
  assert.equal((await page.submit({ ...APPROVE, comments: [{ ...ON_PLAN, doc: 2 }] })).status, 400);
  await page.submit({ ...APPROVE, comments: [ON_PLAN] });
  const { sha256, files, unshown, comments, feedback } = JSON.parse((await done).stdout);

  const sums = execFileSync('sha256sum', Object.keys(SPEC), { cwd: box.cwd, encoding: 'utf8' });
  assert.equal(files.map((file) => `${file.sha256}  ${file.path}\n`).join(''), sums);
  assert.equal(`${sha256}  -\n`, execFileSync('sha256sum', { input: sums, encoding: 'utf8' }));
  assert.deepEqual(unshown, [
    { path: 's/flow.png', cause: 'is not UTF-8 text: it holds NUL bytes' },
  ]);
  const place = { startLine: 3, startColumn: 7, endLine: 3, endColumn: 10, selected: 'ten' };
  assert.deepEqual(comments, [{ kind: 'comment', body: 'Why?', path: 's/plan.md', ...place }]);
  assert.match(
    feedback,
    /## Not reviewed\n\n.*does not cover them:\n\n- `s\/flow.png` is not UTF-8/,
  );
  assert.match(feedback, /## Comment \(lines 3–3\)\n\nFile: `s\/plan.md`, line 3\n\n```\nAllow/);
});

test('`skill open` takes several paths', async (t) => {
  const args = ['skill', 'open', 's/plan.md', 's/spec.md'];
  const { page, review, done } = await opened(t, project(t, SPEC), args);
  assert.deepEqual(pathsOf(review), ['s/spec.md', 's/plan.md']);
  await page.submit(CHANGES);
  assert.match((await done).stdout, /Edit the files, then run .* on the same paths again/);
});

test('a stream among the paths is read once', async (t) => {
  const under = ['sh', '-c', 'echo piped | "$@"', 'sh'];
  const args = ['open', 's/spec.md', '/dev/stdin'];
  const { page, review } = await opened(t, project(t, SPEC), args, { under });
  assert.equal(review.docs[1].text, 'piped\n');
  assert.equal((await page.submit(APPROVE)).status, 200);
});

test('a script names the file of each comment', async (t) => {
  const box = project(t, { ...SPEC, 's/a:1:b.md': TEXT });
  const { link, done } = start(t, ['plan', 's', '--allow-script'], { box });
  const submit = async (...comments) =>
    run(t, [
      'submit',
      await link,
      '--request-changes',
      ...comments.map((each) => `--comment=${each}`),
    ]);
  assert.match((await submit('3:No')).logs[0].msg, /must name a file.*s\/spec.md:3-5:text/);
  assert.match((await submit('s/plan.md:4:No')).logs[0].msg, /has lines 1-3/);
  assert.equal((await submit('s/a:1:b.md:1-3:All', 's/plan.md:3:One')).code, 0);
  assert.deepEqual((await done).stdout.match(/^(File:|>) .*/gm), [
    ...['File: `s/plan.md`, line 3', '> One'],
    ...['File: `s/a:1:b.md`, lines 1–3', '> All'],
  ]);
});

test('`check` reports each file, and no name drives the terminal', async (t) => {
  const box = project(t, {
    's/a.md': TEXT,
    's/b\n\x1b[2J\u202e.md': 'x\ngit push -f\n',
    's/c.png': '\0',
  });
  const { code, stdout, logs } = await run(t, ['check', 's'], { box });
  assert.equal(code, 2);
  assert.match(stdout, /^"s\/b\\n\\u001b\[2J\\u202e.md":2:1: force-push: .*\n$/);
  assert.match(logs[0].msg, /^Not checked: s\/c.png is not UTF-8/);
  const { files, unchecked } = JSON.parse((await run(t, ['check', 's', '--json'], { box })).stdout);
  assert.deepEqual([files.map(({ findings }) => findings.length), unchecked.length], [[0, 1], 1]);
});

test('an image is found beside the file that names it', async (t) => {
  const named = '![](flow.svg)';
  const box = project(t, {
    'a/x.md': named,
    'a/flow.svg': 'A',
    'b/x.md': named,
    'b/flow.svg': 'B',
  });
  const { page } = await opened(t, box, ['open', 'a/x.md', 'b/x.md']);
  assert.deepEqual(
    [(await page.get('image?0.4')).text, (await page.get('image?1.4')).text],
    ['A', 'B'],
  );
});

test('outside the project, an image may lie anywhere in the reviewed folder', async (t) => {
  const text = '![](../in.svg)\n![](../../out.svg)';
  const box = project(t, { '../s/sub/x.md': text, '../s/in.svg': 'In', '../out.svg': 'Out' });
  const { page } = await opened(t, box, ['open', '../s']);
  assert.equal((await page.get('image?1.4')).text, 'In');
  assert.equal((await page.get('image?1.19')).status, 204);
});

for (const [name, change] of Object.entries({
  'a file changes': (box) => write(box, { 's/plan.md': TEXT.replace('ten', 'two') }),
  'a file appears': (box) => write(box, { 's/more/tasks.md': TEXT }),
  'a file appears among ignored ones': (box) => write(box, { 's/logs/tasks.md': TEXT }),
  'a binary file appears': (box) => write(box, { 's/tool': '\0' }),
  'a file leaves': (box) => rmSync(join(box.cwd, 's/plan.md')),
  'a file is renamed': (box) => renameSync(join(box.cwd, 's/plan.md'), join(box.cwd, 's/z.md')),
})) {
  test(`when ${name}, the page is told, and only an answer about that counts`, async (t) => {
    const box = project(t, { ...SPEC, 's/logs/a.log': '', '.gitignore': '*.log\n' });
    git(box, 'init');
    const { page } = await opened(t, box, ['open', 's', '--lang', 'txt']);
    change(box);
    const news = await page.hold();
    const [line] = await once(news, 'data');
    assert.equal(JSON.parse(line).latest, 1);
    news.destroy();
    assert.equal((await page.submit(APPROVE)).status, 412);
    const { docs, superseded } = await page.review();
    assert.deepEqual(superseded, [
      Object.keys(SPEC).map((path) => ({ path, lang: 'txt', text: TEXT })),
    ]);
    assert.equal(docs[0].lang, 'txt');
    assert.equal((await page.submit({ ...APPROVE, version: 1 })).status, 200);
  });
}

test('the verdict asks git again, and an ignored file changes nothing', async (t) => {
  const box = project(t, { ...SPEC, 's/hidden.md': TEXT, '.gitignore': '*.log\nhidden.md\n' });
  git(box, 'init');
  const { page } = await opened(t, box, ['open', 's']);
  write(box, { '.gitignore': '*.log\n' });
  assert.equal((await page.submit(APPROVE)).status, 412);
  assert.equal((await page.review()).docs.length, 3);
  write(box, { 's/a.log': 'Noise' });
  assert.equal((await page.submit({ ...APPROVE, version: 1 })).status, 200);
});

test('an emptied folder is not approved, and a removed one keeps what was shown', async (t) => {
  const box = project(t, SPEC);
  const { page } = await opened(t, box, ['open', 's']);
  for (const path of Object.keys(SPEC)) rmSync(join(box.cwd, path));
  assert.match((await page.submit(APPROVE)).text, /has changed. s is empty/);
  rmSync(join(box.cwd, 's'), { recursive: true });
  assert.equal((await page.submit(APPROVE)).status, 200);
});

test('--previous gives the earlier files the paths that they have now', async (t) => {
  const box = project(t, { ...SPEC, '../old/plan.md': 'Old', '../old/sub/gone.md': 'Gone' });
  for (const [args, paths] of [
    [
      ['s', '--previous', '../old'],
      ['s/plan.md', 's/sub/gone.md'],
    ],
    [['s/spec.md', 's/plan.md', '--previous', '../old'], ['s/plan.md']],
    [['s/plan.md', '--previous', '../old'], ['s/plan.md']],
    [['s', '--previous', '../old/plan.md'], ['s/plan.md']],
  ]) {
    const { previous } = (await opened(t, box, ['open', ...args])).review;
    assert.deepEqual([pathsOf(previous), previous.docs[0].text], [paths, 'Old']);
  }
  for (const [args, message] of [
    [['s', '--previous', '../old/sub/gone.md'], /exactly one file/],
    [['s/spec.md', '--previous', '../old'], /none of the files/],
  ]) {
    assert.match((await run(t, ['open', ...args], { box })).logs[0].msg, message);
  }
});

function withHistory(t, files) {
  const box = project(t, files);
  box.env.CONTEXTBRIDGE_HISTORY = join(box.home, 'rounds');
  return box;
}

async function round(t, box, ...args) {
  const { page, review, done } = await opened(t, box, ['plan', ...args]);
  await page.submit(CHANGES);
  await done;
  return review;
}

test('history saves every file, gives the next round, and reopens both', async (t) => {
  const box = withHistory(t, { ...SPEC, 's/flow.png': '\0' });
  const first = await round(t, box, 's');
  write(box, { 's/plan.md': TEXT.replace('ten', 'two'), 's/tasks.md': 'Do it.' });
  const second = await round(t, box, 's');
  const previous = { number: 1, docs: first.docs, general: '', comments: [ON_PLAN] };
  assert.deepEqual(second.previous, previous);

  rmSync(join(box.cwd, 's'), { recursive: true });
  const [saved] = JSON.parse((await run(t, ['history', '--json'], { box })).stdout);
  assert.deepEqual([saved.version, saved.round, saved.path], [2, 2, join(box.cwd, 's')]);
  const { review } = await opened(t, box, ['history', saved.id]);
  assert.deepEqual(
    [review.docs, review.unshown, review.previous, review.record.comments],
    [second.docs, first.unshown, previous, [ON_PLAN]],
  );
});

test('history pairs the files from another folder, and after a folder is renamed', async (t) => {
  const box = withHistory(t, SPEC);
  await round(t, box, 's');
  const inside = await round(t, { ...box, cwd: join(box.cwd, 's') }, '.');
  assert.deepEqual(pathsOf(inside.previous), ['spec.md', 'plan.md']);
  cpSync(join(box.cwd, 's'), join(box.cwd, 'v2'), { recursive: true });
  assert.deepEqual(pathsOf((await round(t, box, 'v2')).previous), ['v2/spec.md', 'v2/plan.md']);
  assert.equal((await opened(t, box, ['plan', 'v2/plan.md'])).review.previous, undefined);
});
