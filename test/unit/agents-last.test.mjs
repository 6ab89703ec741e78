// `contextbridge last` and `contextbridge skill`.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { AGENTS, store } from '../agents/support/transcripts.mjs';
import { client, run, sandbox, start } from '../support/command.mjs';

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
