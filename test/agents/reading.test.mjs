// What `last`, `handoff` and `doctor` make of the files that the real agents write.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { beginHandoff, headless, lastMessage } from './support/handing.mjs';
import { machine } from './support/machine.mjs';
import { installed, PLANNING, startCodex } from './support/planning.mjs';

async function handoffFrom(box, id) {
  const target = id === 'claude' ? 'codex' : 'claude';
  return (await box.run('contextbridge', 'handoff', target, '--from', id, '--dry-run')).stdout;
}

for (const id of ['claude', 'codex', 'gemini', 'opencode', 'copilot', 'pi']) {
  test(`${id}: an answer that reached the limit of output is the last message`, async (t) => {
    const box = await machine(t, id);
    const cut = { text: 'Cut short', cut: true };
    // Some agents ask the model to go on, and some then exit with an error.
    box.models[id].say(...Array(9).fill(cut));
    await headless(box, id, 'A question', cut).catch((error) => assert.equal(error.code, 1));
    assert.match(await lastMessage(box, id), /^Cut short(\n\nCut short)*$/);
  });
}

test('claude: a conversation that entered a worktree is read whole, and resumed', async (t) => {
  const box = await machine(t, 'claude', 'codex');
  const identity = ['-c', 'user.name=T', '-c', 'user.email=t@example.com'];
  await box.run('git', ...identity, 'commit', '--allow-empty', '--message=First');
  box.models.claude.say(
    { tool: 'EnterWorktree', input: { name: 'side' } },
    { text: 'One half', cut: true },
    'and the other.',
  );
  await box.run('claude', '--allowedTools=EnterWorktree', '-p', 'Feed the okapi');
  assert.equal(await lastMessage(box, 'claude'), 'One half\n\nand the other.');
  const inWorktree = 'cd "$0" && contextbridge handoff codex --dry-run';
  const { stdout } = await box.run('sh', '-c', inWorktree, join(box.cwd, '.claude/worktrees/side'));
  assert.match(stdout, /Feed the okapi/);

  const codex = beginHandoff(box, 'codex', 'Codex has it.', '--yes');
  await codex.answered();
  await codex.leave();
  const request = await beginHandoff(box, 'claude', 'Claude is back.', '--yes').answered();
  assert.match(request, /Feed the okapi.*Codex has it/s);
});

const question = 'Which colour?';
const options = ['Crimson', 'Teal'].map((label) => ({ label, description: 'A colour' }));
const asking = (more) => ({ questions: [{ question, header: 'Colour', options, ...more }] });
const colour = { type: 'string', enum: ['Crimson', 'Teal'] };
const QUESTIONS = {
  claude: { tool: 'AskUserQuestion', input: asking({ multiSelect: false }) },
  codex: { tool: 'request_user_input', input: asking({ id: 'colour' }) },
  gemini: { tool: 'ask_user', input: asking({ type: 'choice' }) },
  opencode: { tool: 'question', input: asking() },
  copilot: {
    tool: 'ask_user',
    input: { message: question, requestedSchema: { properties: { colour } } },
  },
};

for (const [id, call] of Object.entries(QUESTIONS)) {
  test(`${id}: a pick in its question dialog is handed over`, async (t) => {
    const box = await installed(t, id);
    box.models[id].say(call, 'All noted.');
    const terminal = await PLANNING[id].start(box);
    await terminal.sees('Teal');
    await terminal.press('Enter');
    await terminal.sees('All noted.');
    const handoff = await box.until(async () => {
      const text = await handoffFrom(box, id);
      return text.includes('All noted.') && text;
    });
    assert.match(handoff, /> The agent asked: Which colour\?\n> The user answered: Crimson\n/);
  });
}

test('codex: doctor fails until the hook is trusted in Codex', async (t) => {
  const box = await installed(t, 'codex');
  const doctor = () => box.run('contextbridge', 'doctor').catch((error) => error);
  assert.match((await doctor()).stdout, /^fail +codex .*not trust.*\n.*Hooks need review/m);
  await startCodex(box);
  await box.until(async () => /^ok +codex/m.test((await doctor()).stdout), 'doctor to pass');
});
