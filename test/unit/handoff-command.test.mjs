// `contextbridge handoff`, built, between imaginary agents.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { handoffText } from '../../lib/review/handoff.ts';
import { BIN, client, run, start } from '../support/command.mjs';
import { toyAgents } from '../support/toy-agents.mjs';

function begun(t) {
  const box = toyAgents(t);
  box.converse('ann', 'one', ['Feed the okapi', 'Leaves are ordered.']);
  return { box, handoff: (args, env) => run(t, ['handoff', ...args], { box, env }) };
}

async function reviewed(t, box, args, verdict, on) {
  const { link, done } = start(t, ['handoff', ...args], { box });
  const page = client(await link);
  const { docs, kind } = await page.review();
  const [{ text }] = docs;
  assert.equal(kind, 'handoff');
  assert.doesNotMatch(text, /\[contextbridge|\[part/);
  const comments = on
    ? [{ kind: 'delete', body: '', start: text.indexOf(on), end: text.indexOf(on) + on.length }]
    : [];
  await page.submit({ verdict, general: '', comments });
  return done;
}

test('--dry-run prints the handoff with the git state, and starts nothing', async (t) => {
  const { box, handoff } = begun(t);
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], box);
  git('init', '--quiet', '--initial-branch=feeding');
  git('commit', '--quiet', '--allow-empty', '--message=Buy leaves');
  git('config', 'core.fsmonitor', 'touch ../tmp/ran');
  for (let n = 10; n < 60; n++) writeFileSync(join(box.cwd, `é${n}`), '');
  const { code, stdout } = await handoff(['bob', '--dry-run']);
  assert.equal(code, 0);
  assert.match(
    stdout,
    /^\[contextbridge handoff v1 \w{8} from ann\/one\/1\]\n.*okapi.*## feeding\n\?\? é10.*11 more.*Buy leaves/s,
  );
  assert.deepEqual([box.stored('bob'), readdirSync(box.tmp)], [[], []]);
});

test('git starts no program that the repository or a submodule names', async (t) => {
  const { box, handoff } = begun(t);
  const git = (folder, ...args) =>
    execFileSync(
      'git',
      ['-C', folder, '-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args],
      { ...box, stdio: 'pipe' },
    );
  const write = (path, text) => writeFileSync(join(box.cwd, path), text);
  const planted = (name) => `touch '${join(box.tmp, name)}'; false`;
  git('.', 'init', '--initial-branch=feeding');
  git('.', 'init', 'inner');
  write('.gitattributes', 'a filter=one\nb filter=Two.b\nc filter=x=y\n');
  write('inner/.gitattributes', 'a filter=three\n');
  const files = ['a', 'b', 'c', 'inner/a'];
  for (const file of files) write(file, 'old');
  for (const folder of ['inner', '.']) {
    git(folder, 'add', '.');
    git(folder, 'commit', '--message=Buy leaves');
  }
  // At the same size, git has to read a file to know whether it has changed.
  for (const file of files) write(file, 'new');
  git('.', 'config', 'filter.one.clean', planted('clean'));
  git('.', 'config', 'filter.Two.b.process', planted('process'));
  git('inner', 'config', 'filter.three.clean', planted('submodule'));
  assert.throws(() => git('.', '--no-optional-locks', 'status', '--', 'b'));
  git('.', '--no-optional-locks', 'status', '--', 'a', 'inner');
  assert.deepEqual(readdirSync(box.tmp), ['clean', 'process', 'submodule'], 'git by itself does');
  for (const name of readdirSync(box.tmp)) rmSync(join(box.tmp, name));

  git('.', 'config', 'filter.one.required', 'true');
  git('inner', 'config', 'core.fsmonitor', planted('monitor'));
  const index = readFileSync(join(box.cwd, '.git/index'));
  assert.match((await handoff(['bob', '--dry-run'])).stdout, /## feeding\n M a\n M b\n M c\n`/);
  assert.deepEqual(readFileSync(join(box.cwd, '.git/index')), index);

  // No option can name this filter, so the git state is left out.
  git('.', 'config', 'filter.x=y.clean', planted('unnameable'));
  const { code, stdout } = await handoff(['bob', '--dry-run']);
  assert.deepEqual([code, stdout.includes('## Git'), readdirSync(box.tmp)], [0, false, []]);
});

test('the target gets a private file and literal flags, and its exit code is ours', async (t) => {
  const { box, handoff } = begun(t);
  const flags = ['exit', '$(id); "a b"', '--yes'];
  const { code, stdout } = await handoff(['bob', '--yes', '--', ...flags]);
  assert.equal(code, 5);
  assert.deepEqual({ ...JSON.parse(stdout), pid: 0 }, { pid: 0, flags, modes: [0o600, 0o700] });
  assert.match(box.stored('bob')[0], /Leaves are ordered/);
  assert.deepEqual(readdirSync(box.tmp), []);
});

test('a signal ends the target and removes the file, and what SIGKILL leaves is swept', async (t) => {
  const { box, handoff } = begun(t);
  for (const [signal, left] of [
    ['SIGTERM', 0],
    ['SIGHUP', 0],
    ['SIGKILL', 1],
  ]) {
    const { child, done } = start(t, ['handoff', 'bob', '--yes', '--', 'wait'], { box });
    const { pid } = JSON.parse((await once(child.stdout, 'data'))[0]);
    child.kill(signal);
    if (left) process.kill(pid);
    await done;
    assert.equal(readdirSync(box.tmp).length, left);
  }
  await handoff(['bob', '--yes']);
  assert.deepEqual(readdirSync(box.tmp), []);
});

test('what is deleted in the review reaches no later agent, and the way back resumes', async (t) => {
  const { box, handoff } = begun(t);
  assert.equal((await reviewed(t, box, ['bob'], 'changes_requested', 'okapi')).code, 0);
  assert.equal((await handoff(['cat', '--yes'])).code, 0);
  for (const id of ['bob', 'cat'])
    assert.match(box.stored(id)[0], /> Feed the \n.*Leaves are ordered/s);
  assert.match((await handoff(['ann', '--yes'])).stderr, /From CAT.*resuming one/);
  assert.equal(
    box
      .stored('ann')
      .join()
      .match(/Leaves are ordered/g).length,
    1,
  );
});

test('a second handoff from the same conversation resumes the first', async (t) => {
  const { box, handoff } = begun(t);
  await handoff(['bob', '--yes']);
  box.converse('bob', 'unrelated', ['Other work']);
  box.converse('ann', 'one', ['Feed the okapi', 'Leaves are ordered.', 'And water?']);
  const { stdout, stderr } = await handoff(['bob', '--dry-run']);
  assert.match(stderr, /resuming \w{8}\./);
  assert.deepEqual(stdout.match(/^> .*/gm), ['> And water?']);
});

test('a handoff that got no reply goes to a new conversation, with its cuts and notes', async (t) => {
  const { box, handoff } = begun(t);
  await reviewed(t, box, ['bob', '--note', 'Go slowly', '--', 'no-reply'], 'approved', 'okapi');
  await handoff(['bob', '--yes', '--', 'no-reply']);
  await handoff(['bob', '--yes']);
  const quoted = box.stored('bob').map((text) => text.match(/^> .*/gm));
  assert.deepEqual(quoted, Array(3).fill(['> Feed the ', '> Leaves are ordered.', '> Go slowly']));
  assert.doesNotMatch((await handoff(['bob', '--dry-run'])).stdout, /^> /m);
});

test('history keeps no handoff', async (t) => {
  const { box } = begun(t);
  box.env.CONTEXTBRIDGE_HISTORY = box.tmp;
  assert.equal((await reviewed(t, box, ['bob'], 'approved', 'okapi')).code, 0);
  assert.deepEqual(readdirSync(box.tmp), []);
});

test('Cancel sends nothing', async (t) => {
  const { box } = begun(t);
  const { code, stdout } = await reviewed(t, box, ['bob'], 'cancelled');
  assert.deepEqual([code, stdout, box.stored('bob')], [130, '', []]);
});

test('when the target does not start, the edits are printed', async (t) => {
  const { box } = begun(t);
  for (const [flag, message] of [
    ['missing', /no-such-program cannot be started/],
    ['fail-first', /exit code 3/],
  ]) {
    const { code, stdout, stderr } = await reviewed(
      t,
      box,
      ['bob', '--', flag],
      'approved',
      'okapi',
    );
    assert.equal(code, 1);
    assert.match(stderr, message);
    assert.match(stdout, /> Feed the \n/);
    assert.deepEqual(readdirSync(box.tmp), []);
  }
});

test('when the target exits without taking the handoff, the edits are printed', async (t) => {
  const { box } = begun(t);
  for (const exit of [2, 0]) {
    const args = ['bob', '--', 'quit', String(exit)];
    const { code, stdout } = await reviewed(t, box, args, 'approved', 'okapi');
    assert.equal(code, exit);
    assert.match(stdout, /^\[contextbridge handoff.*> Feed the \n/s);
  }
  const taken = await reviewed(t, box, ['bob', '--', 'exit'], 'approved', 'okapi');
  assert.equal(taken.code, 5);
  assert.doesNotMatch(taken.stdout, /Feed the/);
});

test('Delete wins over Replace, and what is sent is what the page can work out', async (t) => {
  const { box } = begun(t);
  box.converse('ann', 'one', ['Log in with okapi today', 'Ask the zebra first']);
  const { link, done } = start(t, ['handoff', 'bob'], { box });
  const page = client(await link);
  const text = await page.text();
  const review = await page.review();
  const on = (words, replacement) => ({
    kind: replacement ? 'replace' : 'delete',
    body: '',
    start: text.indexOf(words),
    end: text.indexOf(words) + words.length,
    replacement,
  });
  const comments = [
    on('okapi'),
    on('Log in with okapi today', 'Sign in with okapi now'),
    on('the zebra', 'the old zebra'),
    on('Ask the zebra first'),
  ];
  await page.submit({ verdict: 'approved', comments });
  await done;
  const [sent] = box.stored('bob');
  assert.match(sent, /> Sign in with {2}now/);
  assert.doesNotMatch(sent, /okapi|zebra/);
  assert.equal(sent, `${handoffText(review, { general: '', comments })}\nTaken.`);
});

test("the conversation's secrets are masked, and what the reviewer types is not", async (t) => {
  const { box } = begun(t);
  const [secret, typed] = ['k7QzP2mX'.repeat(2), `ghp_${'aB3dE6gH9'.repeat(4)}`];
  box.converse('ann', 'one', [`Use DB_PASSWORD=${secret}`, `Authorization: Bearer ${secret}`]);
  const { link, done } = start(t, ['handoff', 'bob', '--note', typed], { box });
  const page = client(await link);
  const at = (await page.text()).indexOf('Use DB');
  const comments = [{ kind: 'replace', start: at, end: at + 3, replacement: typed, body: typed }];
  await page.submit({ verdict: 'approved', general: typed, comments });
  await done;
  const [sent] = box.stored('bob');
  assert.match(sent, /DB_PASSWORD=\[masked\].*Bearer \[masked\]/s);
  assert.equal(sent.split(`> ${typed}`).length - 1, 4);
});

test('it takes the latest conversation, and asks when another is nearly as new', async (t) => {
  const { box, handoff } = begun(t);
  box.converse('cat', 'old', ['Old work'], 60);
  box.converse('cat', 'empty', []);
  assert.match((await handoff(['bob', '--dry-run'])).stdout, /okapi/);
  assert.match((await handoff(['bob', '--dry-run', '--session', 'old'])).stdout, /Old work/);
  box.converse('cat', 'rival', ['Rival work'], 5);
  const { code, stdout, stderr } = await handoff(['bob', '--yes']);
  assert.deepEqual([code, stdout], [1, '']);
  assert.match(stderr, /--from ann --session one; --from cat --session rival/);
  assert.match((await handoff(['bob', '--dry-run', '--from', 'cat'])).stdout, /Rival work/);

  // Python lends a terminal on Linux and macOS alike.
  const onTerminal = [
    '-c',
    'import pty, sys; pty.spawn(sys.argv[1:])',
    process.execPath,
    BIN,
    'handoff',
    'bob',
    '--dry-run',
  ];
  const answer = (input) =>
    spawnSync('python3', onTerminal, { cwd: box.cwd, env: box.env, input, encoding: 'utf8' })
      .stdout;
  assert.match(
    answer('2\n'),
    /1\. --from ann.*Leaves are ordered.*Which conversation.*> Rival work/s,
  );
  assert.match(answer('\n'), /No conversation was chosen/);
});

test('inside an agent it prints a command for later, whose words stay text', async (t) => {
  const { box, handoff } = begun(t);
  box.converse('ann', 'two', ['Newer work']);
  const note = "it's `id` $(id)\n; ok";
  const { code, stdout } = await handoff(['bob', '--yes', '--note', note, '--', '-m', 'a b'], {
    IN_ANN: 'one',
  });
  assert.deepEqual([code, box.stored('bob')], [0, []]);
  const line = stdout.slice(stdout.indexOf('\ncontextbridge') + 14);
  const words = execFileSync('sh', ['-c', `printf '%s|' ${line}`], { encoding: 'utf8' });
  assert.equal(words, `handoff|bob|--note=${note}|--from=ann|--session=one|--|-m|a b|`);
  assert.match((await handoff(['bob', '--dry-run'], { IN_ANN: 'one' })).stdout, /okapi/);
  assert.match(
    (await handoff(['bob'], { IN_BOB: 'x' })).stdout,
    /inside BOB \(IN_BOB is set\).*\ncontextbridge handoff bob\n/s,
  );
});

for (const [args, message] of [
  [[], /Name one agent/],
  [['--', 'bob'], /Name one agent/],
  [['bob', 'extra'], /Name one agent/],
  [['nobody'], /Unknown agent "nobody"/],
  [['bob', '--from', 'bob'], /another agent than the target/],
  [['bob', '--from', 'cat'], /Found no conversation for .* in CAT/],
  [['bob', '--session', 'none'], /Found no conversation "none"/],
  [['claude'], /Claude Code is not installed/],
]) {
  test(`handoff ${args.join(' ')} is refused`, async (t) => {
    const { box, handoff } = begun(t);
    const { code, stdout, logs } = await handoff(args, { PATH: box.tmp });
    assert.deepEqual([code, stdout], [1, '']);
    assert.match(logs.at(-1).msg, message);
  });
}
