// `contextbridge last` and `contextbridge skill`.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { AGENTS, store, writeLines } from '../agents/support/transcripts.mjs';
import { client, preload, run, sandbox, start } from '../support/command.mjs';

const answering = (said) => [{ user: 'A question' }, { preamble: 'Looking.' }, { said }];
const ASKING = [{ user: '/planbridge-last' }, { preamble: 'Opening it now.' }];

async function reviewed(t, args, options) {
  const { link, done } = start(t, args, options);
  const page = client(await link);
  const text = await page.text();
  await page.submit({ verdict: 'approved' });
  assert.match((await done).stdout, /^# Plan review: approved\n/);
  return text;
}

async function refusal(t, args, options) {
  const { code, stdout, logs } = await run(t, args, options);
  assert.deepEqual([code, stdout], [1, '']);
  return logs.at(-1).msg;
}

for (const id of AGENTS) {
  test(`${id}: the skill gets its own conversation's answer, from a folder below the project`, async (t) => {
    const box = sandbox(t);
    store(box, id, answering('Another conversation.'), 'ses_other');
    const { env } = store(box, id, [...answering('The  *answer*.'), ...ASKING]);
    mkdirSync(join(box.cwd, 'src'));
    assert.equal(
      await reviewed(t, ['skill', 'last'], { box: { ...box, cwd: join(box.cwd, 'src') }, env }),
      'The  *answer*.',
    );
  });

  test(`${id}: outside the agent, the project's only conversation is meant`, async (t) => {
    const box = sandbox(t);
    store(
      { ...box, cwd: box.cwd.replace(/\/project$/, '-project') },
      id,
      answering('Another project.'),
      'ses_other',
    );
    store(box, id, answering('The answer.'));
    assert.equal(await reviewed(t, ['last'], { box }), 'The answer.');
  });
}

test('with several conversations it names them, and takes the one chosen', async (t) => {
  const box = sandbox(t);
  store(box, 'claude', answering('First.'), 'one');
  store(box, 'claude', answering('Second.'), 'two');
  store(box, 'codex', answering('Third.'), 'three');
  assert.match(
    await refusal(t, ['last'], { box }),
    /Cannot tell which.*--agent claude --session two/s,
  );
  assert.equal(await reviewed(t, ['last', '--session', 'two'], { box }), 'Second.');
  assert.equal(await reviewed(t, ['last', '--agent', 'codex'], { box }), 'Third.');
  assert.match(await refusal(t, ['last', '--agent', 'gemini'], { box }), /Found no conversation/);
});

test('with one agent inside another, the one that runs the skill is meant', async (t) => {
  const box = sandbox(t);
  const outer = store(box, 'claude', [...answering('Outer.'), { user: 'Start Codex' }]);
  const inner = store(box, 'codex', [...answering('Inner.'), ...ASKING]);
  assert.equal(
    await reviewed(t, ['skill', 'last'], { box, env: { ...outer.env, ...inner.env } }),
    'Inner.',
  );
});

test('after /clear there is no message yet, and an older conversation does not stand in', async (t) => {
  const box = sandbox(t);
  store(box, 'claude', answering('Before.'), 'old');
  const { env } = store(box, 'claude', ASKING, 'new');
  assert.match(await refusal(t, ['skill', 'last'], { box, env }), /has not finished a message/);
});

test('skill opens a file, and takes no flag and no other action', async (t) => {
  const box = sandbox(t);
  writeFileSync(join(box.cwd, 'my notes.md'), '# Notes\n');
  assert.equal(await reviewed(t, ['skill', 'open', 'my notes.md'], { box }), '# Notes\n');
  for (const flag of ['--host=127.0.0.2', '--public-url=http://localhost/', '--allow-script']) {
    assert.match(
      await refusal(t, ['skill', 'open', 'my notes.md', flag], { box }),
      /Unknown option/,
    );
  }
  for (const args of [[], ['open'], ['last', 'x'], ['install']]) {
    assert.match(await refusal(t, ['skill', ...args], { box }), /skill open <path>/);
  }
});

test('an agent whose conversations cannot be listed is named, with the way past it', async (t) => {
  const box = sandbox(t);
  store(box, 'claude', answering('The answer.'));
  mkdirSync(join(box.home, '.gemini'));
  for (const file of ['.gemini/projects.json', 'gemini']) writeFileSync(join(box.home, file), '');
  const options = { box, env: { PATH: box.home } };
  assert.match(
    await refusal(t, ['last'], options),
    /^The conversations of Gemini CLI cannot be listed: .*--agent/,
  );
  assert.equal(await reviewed(t, ['last', '--agent', 'claude'], options), 'The answer.');
});

/** Changes the text of a stored transcript. */
const edit = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));
const IN_FILES = AGENTS.filter((id) => id !== 'opencode');

async function handedOver(t, box, from, env) {
  const target = from === 'claude' ? 'codex' : 'claude';
  const args = ['handoff', target, '--from', from, '--dry-run'];
  const { code, stdout, stderr } = await run(t, args, { box, env });
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Both `last` and `handoff` must find the answer. */
async function finds(t, box, id, env) {
  assert.equal(await reviewed(t, ['last', '--agent', id], { box, env }), 'The answer.');
  assert.match(await handedOver(t, box, id, env), /> The answer\./);
}

for (const id of AGENTS) {
  test(`${id}: the conversation is found from a subfolder, outside the agent`, async (t) => {
    const box = sandbox(t);
    store(box, id, answering('The answer.'));
    const cwd = join(box.cwd, 'src/deep');
    mkdirSync(cwd, { recursive: true });
    await finds(t, { ...box, cwd }, id);
  });
}

test('a conversation above the repository, or in the home folder, does not stand in', async (t) => {
  const box = sandbox(t);
  for (const [above, made] of [
    [box.cwd, 'other/.git'],
    [box.home, 'other'],
  ]) {
    store({ ...box, cwd: above }, 'claude', answering('Elsewhere.'));
    mkdirSync(join(above, made), { recursive: true });
    const options = { box: { ...box, cwd: join(above, 'other') } };
    assert.match(await refusal(t, ['last'], options), /Found no conversation/);
  }
});

for (const id of IN_FILES) {
  test(`${id}: a link to nothing among the transcripts is passed over`, async (t) => {
    const box = sandbox(t);
    const { path } = store(box, id, answering('The answer.'));
    symlinkSync('gone', join(dirname(path), 'rollout-0.jsonl'));
    await finds(t, box, id);
  });

  test(`${id}: a torn line loses only itself, and shows as a gap`, async (t) => {
    const steps = [{ user: 'First' }, { said: 'Torn' }, { user: 'Next' }, { said: 'The answer.' }];
    // With its line break gone, the next record is written onto it.
    for (const ending of ['\n', '']) {
      const box = sandbox(t);
      edit(store(box, id, steps).path, (text) => text.replace(/Torn.*\n/, `To${ending}`));
      const handoff = await handedOver(t, box, id);
      assert.match(handoff, /left out: 1\..*> First.*## A gap.*> Next.*> The answer/s);
    }
  });

  test(`${id}: an older answer does not stand in for a torn one`, async (t) => {
    const box = sandbox(t);
    const { path, env } = store(box, id, [...answering('Old.'), ...answering('Torn'), ...ASKING]);
    edit(path, (text) => text.replace(/Torn.*/, ''));
    assert.match(await refusal(t, ['last', '--timeout=5'], { box, env }), /is damaged/);
  });
}

test('a Claude Code conversation that moved is found in both folders', async (t) => {
  const box = sandbox(t);
  const moved = { ...box, cwd: join(box.root, 'worktree') };
  mkdirSync(moved.cwd);
  const { path } = store(box, 'claude', answering('The answer.'));
  const relocated = JSON.stringify({ type: 'relocated', relocatedCwd: moved.cwd });
  writeLines(store(moved, 'claude', []).path, [], `${readFileSync(path)}${relocated}\n`);
  rmSync(path);
  for (const each of [box, moved]) await finds(t, each, 'claude');
});

test("CLAUDECODE alone, as in an editor's terminal, is not inside Claude Code", async (t) => {
  const box = sandbox(t);
  store(box, 'claude', answering('The answer.'));
  const env = { CLAUDECODE: '1', PATH: box.tmp };
  await finds(t, box, 'claude', env);
  const handoff = ['handoff', 'codex', '--yes'];
  assert.match(await refusal(t, handoff, { box, env }), /Codex is not installed/);
  const inside = { ...env, CLAUDE_CODE_CHILD_SESSION: '1' };
  assert.match((await run(t, handoff, { box, env: inside })).stdout, /inside Claude Code/);
});

for (const [id, ended, cut] of [
  ['claude', 'end_turn', 'max_tokens'],
  ['opencode', 'stop', 'length'],
]) {
  test(`${id}: an answer that reached the limit of output is the last one`, async (t) => {
    const box = sandbox(t);
    const { path } = store(box, id, [...answering('Older.'), ...answering('Cut sh')]);
    edit(path, (text) => text.replace(new RegExp(`(.*)"${ended}"`, 's'), `$1"${cut}"`));
    assert.equal(await reviewed(t, ['last'], { box }), 'Cut sh');
  });
}

test("Gemini CLI's conversations are found where its macOS sandbox keeps them", async (t) => {
  const box = sandbox(t);
  store({ ...box, home: join(box.home, '.cache') }, 'gemini', answering('The answer.'));
  await finds(t, box, 'gemini');
});

test("on Windows, Gemini CLI's key for a project is in lower case", async (t) => {
  const box = sandbox(t);
  box.cwd = join(box.root, 'Project');
  mkdirSync(box.cwd);
  store({ ...box, cwd: box.cwd.toLowerCase() }, 'gemini', answering('The answer.'));
  const node = preload("Object.defineProperty(process, 'platform', { value: 'win32' });");
  const args = ['handoff', 'claude', '--from=gemini', '--dry-run'];
  assert.match((await run(t, args, { box, node })).stdout, /> The answer/);
});

test("opencode's export removes no folder with an open file, as Windows refuses", async (t) => {
  const box = sandbox(t);
  store(box, 'opencode', answering('The answer.'));
  const node = preload(`
    import fs from 'node:fs';
    const { rmSync } = fs;
    fs.rmSync = (path, options) => {
      if (options?.recursive) throw new Error('ENOTEMPTY');
      rmSync(path, options);
    };`);
  assert.equal(await reviewed(t, ['last'], { box, node }), 'The answer.');
  assert.deepEqual(readdirSync(box.tmp), []);
});

test('link finds a review that alone had XDG_RUNTIME_DIR, and prints it once', async (t) => {
  const box = sandbox(t);
  const env = { XDG_RUNTIME_DIR: box.home };
  const link = await start(t, ['plan'], { box, env, input: 'A plan' }).link;
  for (const each of [{}, env]) {
    assert.equal((await run(t, ['link'], { box, env: each })).stdout, `${link}\n`);
  }
});
