// What each real agent does when a review gives no verdict, or cannot be held.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { client } from '../support/command.mjs';
import { put } from './support/machine.mjs';
import { installed, PLANNING, planFor } from './support/planning.mjs';

const PLAN = planFor('hello');
const submit = (verdict) => async (m) => client(await m.nextLink()).submit({ verdict });
const cancel = submit('cancelled');
const sawApproval = (m, id) =>
  m.models[id].requests.some((request) => request.includes(PLANNING[id].approved));
const spoilSettings = (m) => put(join(m.home, '.config/contextbridge/config.json'), { port: 'x' });

for (const [id, { start, propose, dialog, confirms = ['Enter'] }] of Object.entries(PLANNING)) {
  test(`${id}: Cancel approves nothing, and leaves the decision to the terminal`, async (t) => {
    const m = await installed(t, id);
    m.models[id].say(...propose(PLAN), 'I am waiting.');
    const terminal = await start(m);
    await cancel(m);
    await terminal.sees(dialog ?? 'I am waiting.');
    assert.equal(sawApproval(m, id), false);
  });

  test(`${id}: with the command missing, planning still works`, async (t) => {
    const m = await installed(t, id);
    rmSync(join(m.bin, 'contextbridge'));
    m.models[id].say(...propose(PLAN), 'The model has spoken.');
    const terminal = await start(m);
    if (dialog) {
      await terminal.sees(dialog);
      assert.equal(sawApproval(m, id), false);
      await terminal.press(...confirms);
    }
    await terminal.sees('The model has spoken.');
    await m.received(id, dialog ? PLANNING[id].approved : 'Show it to the user');
  });

  test(`${id}: a hook that can hold no review says why`, async (t) => {
    const m = await installed(t, id);
    spoilSettings(m);
    m.models[id].say(...propose(PLAN), 'I am waiting.');
    const why = 'ContextBridge got no verdict.';
    if (id === 'claude') {
      // A notification is not on the screen, so this reads all that the terminal was sent.
      const sent = join(m.root, 'sent');
      m.terminal('script', '-qfc', 'claude --permission-mode plan Plan', sent);
      await m.until(() => existsSync(sent) && readFileSync(sent, 'utf8').includes(`]9;${why}`));
    } else {
      const terminal = await start(m);
      await (dialog ? terminal.sees(why) : m.received(id, `Tell them why: ${why}`));
      if (dialog) await terminal.sees(dialog);
    }
    assert.equal(sawApproval(m, id), false);
  });
}

/** Starts an agent with no terminal, on a model that plans and then writes a file. */
async function headlessGemini(t, prepare = () => {}, ...flags) {
  const m = await installed(t, 'gemini');
  const work = join(m.cwd, 'hello');
  await prepare(m);
  m.models.gemini.say(
    ...PLANNING.gemini.propose(PLAN),
    { tool: 'write_file', input: { file_path: work, content: 'Hello' } },
    'Done.',
  );
  const run = m.run('gemini', '--approval-mode', 'plan', ...flags, '-p', 'Plan a greeting');
  const wentOn = run.then(() => [sawApproval(m, 'gemini'), existsSync(work)]);
  return { m, wentOn };
}

const kill = (signal) => async (m) => {
  const { port } = new URL(await m.nextLink());
  const listener = execFileSync('ss', ['-Hltnp', `sport = :${port}`], { encoding: 'utf8' });
  process.kill(Number(/pid=(\d+)/.exec(listener)[1]), signal);
};

for (const [ending, end, approves] of [
  ['Approve', submit('approved'), true],
  ['Cancel', cancel, false],
  ['SIGTERM', kill('SIGTERM'), false],
  ['SIGKILL', kill('SIGKILL'), false],
]) {
  test(`gemini with no terminal: only Approve lets it go on (${ending})`, async (t) => {
    const { m, wentOn } = await headlessGemini(t);
    await end(m);
    assert.deepEqual(await wentOn, [approves, approves]);
  });
}

test('gemini with no terminal: it stops when no review can be held', async (t) => {
  const { wentOn } = await headlessGemini(t, spoilSettings);
  assert.deepEqual(await wentOn, [false, false]);
});

test('gemini with no terminal: Cancel stops a conversation that began in one', async (t) => {
  async function talk(m) {
    m.models.gemini.say('Ask me again.');
    const terminal = m.terminal('gemini', '-i', 'Hello');
    await terminal.sees('Ask me again.');
    await terminal.enter('/quit');
    await terminal.sees('[exit 0]');
  }
  const { m, wentOn } = await headlessGemini(t, talk, '--resume', 'latest');
  await cancel(m);
  assert.deepEqual(await wentOn, [false, false]);
});

/** `reviews` is whether the agent lets its model put up a plan at all when it has no terminal. */
const HEADLESS = {
  claude: { args: ['--permission-mode', 'plan', '-p', 'Plan'], reviews: false },
  codex: { args: ['exec', 'Plan'], reviews: false },
  opencode: { args: ['run', '--agent', 'plan', 'Plan'], reviews: true },
  copilot: { args: ['--plan', '--allow-all-tools', '-p', 'Plan'], reviews: true },
};

for (const [id, { args, reviews }] of Object.entries(HEADLESS)) {
  test(`${id} with no terminal: ${reviews ? 'Cancel' : 'a plan'} approves nothing`, async (t) => {
    const m = await installed(t, id);
    m.models[id].say(...PLANNING[id].propose(PLAN), 'I am waiting.');
    await Promise.all([m.run(id, ...args), reviews && cancel(m)]);
    assert.deepEqual([sawApproval(m, id), m.links().length], [false, Number(reviews)]);
    assert.ok(m.models[id].requests.length > 0);
  });
}
