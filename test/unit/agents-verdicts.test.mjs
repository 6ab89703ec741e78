// A hook shows the text that its agent will follow, and only Approve lets the agent go on with it.
import assert from 'node:assert/strict';
import { appendFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { writeLines } from '../agents/support/transcripts.mjs';
import { client, preload, sandbox } from '../support/command.mjs';
import { answered, hook } from '../support/hook.mjs';

const [A, B] = ['red', 'green'].map((colour) => `# Paint\n\nUse ${colour} paint.\n`);
const COMMENT = { kind: 'comment', body: 'Darker & <matt>.', doc: 0, start: 9, end: 12 };
const APPROVE = { verdict: 'approved' };
const WITH_NOTES = { verdict: 'approved', comments: [COMMENT] };
const PLANNED = [{ user: 'Plan it' }, { plan: A }];

const allowedPlan = (reply) => reply.hookSpecificOutput.decision.updatedInput.plan;

function claudeWithFile(t, inline, text) {
  const box = sandbox(t);
  const planFilePath = writeLines(join(box.home, '.claude/plans/paint.md'), [], text);
  const change = { tool_input: { plan: inline, planFilePath } };
  return { ...hook(t, 'claude', [{ plan: text }], { box, change }), file: planFilePath };
}

test('claude: the plan file counts, not an older copy in the input', async (t) => {
  const { review, reply } = await answered(claudeWithFile(t, A, B), APPROVE);
  assert.deepEqual([review.docs[0].text, allowedPlan(reply)], [B, B]);
});

test('claude: notes on an approval come before the plan', async (t) => {
  const { reply } = await answered(hook(t, 'claude', PLANNED), WITH_NOTES);
  assert.match(allowedPlan(reply), /^# Plan review: approved\n.*> Darker.*\n---\n\n# Paint/s);
  assert.ok(allowedPlan(reply).endsWith(A));
});

const WITH_FILE = {
  claude: (t) => claudeWithFile(t, A, A),
  gemini(t) {
    const running = hook(t, 'gemini', PLANNED);
    return { ...running, file: join(running.env.GEMINI_PLANS_DIR, 'plan.md') };
  },
  copilot(t) {
    const running = hook(t, 'copilot', PLANNED);
    return { ...running, file: join(dirname(running.path), 'plan.md') };
  },
};

for (const [id, begin] of Object.entries(WITH_FILE)) {
  test(`${id}: a plan file that changes during the review is not approved unseen`, async (t) => {
    const { link, file, done } = begin(t);
    const page = client(await link);
    await page.review();
    appendFileSync(file, 'Paint the cat.\n');
    assert.equal((await page.submit(APPROVE)).status, 412);
    const [{ text }] = (await page.review()).docs;
    assert.equal(text, `${A}Paint the cat.\n`);
    assert.notEqual((await page.submit({ ...APPROVE, version: 1 })).status, 412);
    const reply = JSON.parse((await done).stdout);
    if (id === 'claude') assert.equal(allowedPlan(reply), text);
    else assert.deepEqual(reply, {});
  });
}

test('gemini: a plan in a subfolder is shown, not its namesake above', async (t) => {
  const running = hook(t, 'gemini', PLANNED, {
    prepare: ({ env }) => writeLines(join(env.GEMINI_PLANS_DIR, 'new/plan.md'), [], B),
    change: { tool_input: { plan_filename: 'new/plan.md' } },
  });
  assert.equal((await answered(running, APPROVE)).review.docs[0].text, B);
});

test('gemini: after notes, only the text that was shown passes, whatever is on record', async (t) => {
  const edited = ({ env }) => writeLines(join(env.GEMINI_PLANS_DIR, 'plan.md'), [], B);
  const { reply } = await answered(hook(t, 'gemini', PLANNED, { prepare: edited }), WITH_NOTES);
  const approved = { plan: A, answer: reply.reason };
  const { review } = await answered(hook(t, 'gemini', [approved, { plan: A }]), APPROVE);
  assert.equal(review.docs[0].text, A);
  const { stdout, logs } = await hook(t, 'gemini', [approved, { plan: B }]).done;
  assert.deepEqual([stdout, logs], ['{}\n', []]);
});

const historyOf = ({ path }) => join(path, '../../logs.json');
const typedAt = (timestamp) => (stored) =>
  writeLines(historyOf(stored), [[{ sessionId: 'ses_one', message: 'Plan it', timestamp }]]);
const headless = (stored) => rmSync(historyOf(stored));

/** The ten minutes pass as soon as they begin. */
const IMPATIENT = preload(`const real = setTimeout;
  globalThis.setTimeout = (run, ms, ...rest) => real(run, ms === 600000 ? 0 : ms, ...rest);`);
const CRASHING = preload("process.on('SIGWINCH', () => { throw new TypeError('a secret'); });");

const cancel = async ({ link }) => client(await link).submit({ verdict: 'cancelled' });
const signal = (name) => (running) => running.link.then(() => running.child.kill(name));

for (const [ending, end, options] of [
  ['Cancel', cancel],
  ['SIGTERM', signal('SIGTERM')],
  ['SIGQUIT', signal('SIGQUIT')],
  ['a crash', signal('SIGWINCH'), { node: CRASHING }],
  ['nobody opens the review', () => {}, { node: IMPATIENT }],
  ['the settings are wrong', () => {}, { env: { CONTEXTBRIDGE_PORT: 'x' } }],
  ['Cancel, in a resumed conversation', cancel, { prepare: typedAt('2027-01-02T09:00:00.000Z') }],
]) {
  test(`gemini with no terminal is stopped: ${ending}`, async (t) => {
    const running = hook(t, 'gemini', PLANNED, { prepare: headless, ...options });
    await end(running);
    const { code, stdout } = await running.done;
    assert.doesNotMatch(stdout, /secret/);
    const reply = JSON.parse(stdout);
    assert.deepEqual([code, reply.decision, reply.continue], [0, 'deny', false]);
  });
}

for (const [id, field] of Object.entries({
  claude: 'systemMessage',
  codex: 'systemMessage',
  gemini: 'systemMessage',
  copilot: 'message',
  opencode: 'failure',
})) {
  test(`${id}: a hook that can hold no review says why, and decides nothing`, async (t) => {
    const { stdout } = await hook(t, id, PLANNED, { env: { CONTEXTBRIDGE_PORT: 'x' } }).done;
    assert.match(JSON.parse(stdout)[field], /CONTEXTBRIDGE_PORT/);
    assert.doesNotMatch(stdout, /decision|approved/i);
  });
}

test('codex: only the approved plan with exactly its notes needs no new review', async (t) => {
  const { reply } = await answered(hook(t, 'codex', PLANNED), WITH_NOTES);
  const [, heading, notes] = /the line "(.*?)".*?\n\n(## .*)/s.exec(reply.reason) ?? [];
  const approved = { plan: A, answer: reply.reason };
  const repeated = `${A}\n${heading}\n\n${notes}`;
  const escaped = repeated.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  for (const plan of [repeated, escaped, A + reply.reason]) {
    const { stdout } = await hook(t, 'codex', [approved, { plan }]).done;
    assert.match(JSON.parse(stdout).systemMessage, /Your notes are now part of it/);
  }
  for (const plan of [
    `${repeated}Paint the cat.\n`,
    repeated.replace('Darker', 'Lighter'),
    repeated.replace(A, B),
    `${A}\n${heading}\n`,
  ]) {
    const { review } = await answered(hook(t, 'codex', [approved, { plan }]), APPROVE);
    assert.equal(review.docs[0].text, plan);
  }
});

test('codex: if the notes are left out, it asks once more, then tells the user', async (t) => {
  const { reply } = await answered(hook(t, 'codex', PLANNED), WITH_NOTES);
  const approved = { plan: A, answer: reply.reason };
  const replyTo = async (...steps) =>
    JSON.parse((await hook(t, 'codex', [approved, ...steps]).done).stdout);
  const reminder = await replyTo({ said: 'Noted.' });
  assert.equal(reminder.decision, 'block');
  assert.deepEqual(await replyTo({ plan: A }), reminder);
  const last = await replyTo({ plan: A, answer: reminder.reason }, { said: 'Noted.' });
  assert.deepEqual(Object.keys(last), ['systemMessage']);
  assert.match(last.systemMessage, /without clearing the context/);
});

const chatter = (count) => Array.from({ length: count }, () => ({ preamble: 'Looking.' }));

test('codex: a plan is reviewed however many records follow it in its turn', async (t) => {
  const { review } = await answered(hook(t, 'codex', [...PLANNED, ...chatter(120)]), APPROVE);
  assert.equal(review.docs[0].text, A);
});

async function requested(t, id) {
  const changes = { verdict: 'changes_requested', comments: [COMMENT] };
  const { reply } = await answered(hook(t, id, PLANNED), changes);
  return { plan: A, answer: reply.reason };
}

test("codex: its app's approval ends a series of rounds", async (t) => {
  const confirmed = { user: `PLEASE IMPLEMENT THIS PLAN:\n${A}` };
  const steps = [await requested(t, 'codex'), confirmed, { plan: B }];
  assert.equal((await answered(hook(t, 'codex', steps), APPROVE)).review.previous, undefined);
});

test('the earlier round is found after any amount of work on the revision', async (t) => {
  const steps = [await requested(t, 'gemini'), ...chatter(250), { plan: B }];
  const { review } = await answered(hook(t, 'gemini', steps), APPROVE);
  assert.deepEqual(review.previous?.comments, [COMMENT]);
});
