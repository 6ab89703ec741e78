// What is particular to Claude Code.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { put } from './support/machine.mjs';
import { installed, PLANNING, planFor } from './support/planning.mjs';
import { isListening, openReview } from './support/reviewer.mjs';

const { start, propose, dialog } = PLANNING.claude;

async function reviewing(t, settings) {
  const m = await installed(t, 'claude');
  if (settings) put(join(m.home, '.config/contextbridge/config.json'), settings);
  m.models.claude.say(...propose(planFor('hello')), 'Work has begun.');
  const terminal = start(m);
  return { m, terminal, review: await openReview(t, m) };
}

for (const [name, settings, mode] of [
  ['not raised', undefined, /manual mode on/],
  ["the one in the user's settings", { approvalMode: 'acceptEdits' }, /accept edits on/],
  [
    'not raised by a misspelt name, and work begins all the same',
    { approvalMode: 'accept-edits' },
    /manual mode on/,
  ],
]) {
  test(`after Approve, the mode is ${name}`, async (t) => {
    const { terminal, review } = await reviewing(t, settings);
    await review.press('Approve');
    await terminal.sees('Work has begun.');
    await terminal.sees(mode);
  });
}

test('Approve applies Replace and Delete, for the model and in the plan file', async (t) => {
  const { m, terminal, review } = await reviewing(t);
  await review.comment('hello', 'It is friendlier.', { kind: 'Replace', replacement: 'salute' });
  await review.comment(' in the root', '', { kind: 'Delete' });
  const previewed = await review.preview();
  await review.press('Approve with notes');
  await terminal.sees('Work has begun.');

  assert.match(previewed, /Selected: `salute`\n\n> It is friendlier\.\n\n---\n\n# Add a greeting/);
  assert.match(previewed, /\n1\. Create salute ?\.\n2\. Run the tests\.\n$/);
  assert.doesNotMatch(previewed, /Suggested|hello/);
  const received = m.models.claude.requests.at(-1);
  assert.ok(received.includes(`## Approved Plan (edited by user):\n${previewed.trimEnd()}`));
  assert.equal(readFileSync(/\/\S+\/plans\/\S+\.md/.exec(received)[0], 'utf8'), previewed);

  const handoff = () => m.run('contextbridge', 'handoff', 'codex', '--dry-run');
  await m.until(async () => (await handoff()).stdout.includes('Work has begun.'));
  assert.match((await handoff()).stdout, /> 1\. Create salute.*The user approved the plan/s);
});

test('an answer in the terminal ends the review, and the page says so', async (t) => {
  const { m, terminal, review } = await reviewing(t);
  await terminal.sees(dialog);
  await terminal.press('Enter');
  await review.shows('This plan was answered in Claude Code.');
  await m.until(async () => !(await isListening(m.links()[0])));
});

test("Cancel leaves the decision to Claude Code's dialog", async (t) => {
  const { m, terminal, review } = await reviewing(t);
  await review.press('Cancel review');
  await m.until(async () => !(await isListening(m.links()[0])));
  await terminal.sees(dialog);
  assert.equal(m.models.claude.requests.length, 2);
});

test('killing Claude Code frees the port', async (t) => {
  const { m, terminal } = await reviewing(t);
  assert.equal(await isListening(m.links()[0]), true);
  process.kill(
    Number(readFileSync(`/proc/${terminal.pid}/task/${terminal.pid}/children`, 'utf8')),
    'SIGKILL',
  );
  await m.until(async () => !(await isListening(m.links()[0])));
});

test('a plan that is written and put up in one message is still the earlier round', async (t) => {
  const m = await installed(t, 'claude');
  const atOnce =
    ([write, exit]) =>
    (request) => ({ ...exit, before: write(request) });
  m.models.claude.say(
    ...['hello', 'salute', 'welcome'].map((name) => atOnce(propose(planFor(name), `Now ${name}.`))),
  );
  start(m);
  for (const [before, now] of [
    [undefined, 'hello'],
    ['hello', 'salute'],
    ['salute', 'welcome'],
  ]) {
    const review = await openReview(t, m);
    if (before) await review.showsChange(before, now);
    if (before) await review.shows(`Now ${now}.`);
    await review.comment('Run the tests', 'Another name.');
    await review.press('Request changes');
  }
});
