// Handoffs between the seven real agents.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, comment, openPage } from '../support/browser.mjs';
import { client } from '../support/command.mjs';
import { allArguments, beginHandoff, count, headless } from './support/handing.mjs';
import { machine, put } from './support/machine.mjs';

const KEY = `ghp_${'aB3dE6gH9'.repeat(4)}`;

test('the work goes round all seven agents twice: each model gets all of it, and nothing twice', async (t) => {
  const round = ['codex', 'gemini', 'opencode', 'copilot', 'pi', 'aider', 'claude'];
  const box = await machine(t, ...round);
  await headless(
    box,
    'claude',
    'Build the zebra feeder',
    `Mail me@example.com about @private.txt, 数字 and ${KEY}`,
  );
  put(join(box.cwd, 'private.txt'), 'CONTENT-OF-A-PRIVATE-FILE');
  const said = ['Build the zebra feeder', 'private.txt, 数字 and'];

  for (const [hop, id] of [...round, ...round].entries()) {
    const before = said.length;
    await t.test(`${hop < round.length - 1 ? 'to' : 'back to'} ${id}`, async () => {
      const visit = beginHandoff(box, id, `Took over at hop ${hop}.`, '--yes');
      await visit.answered();
      assert.doesNotMatch(allArguments(), /zebra|Asked at hop/);
      // The model gets its whole conversation each time. So a count of one shows a resume, and that
      // nothing was sent twice.
      const request = await visit.chat(`Asked at hop ${hop}.`, `Answered at hop ${hop}.`);
      for (const words of said) assert.equal(count(request, words), 1, words);
      assert.match(request, /me\\?@example\.com/);
      assert.equal(count(request, 'CONTENT-OF-A-PRIVATE-FILE'), 0);
      assert.equal(count(request, KEY), id === 'claude' ? 1 : 0);
      await visit.leave();
      said.push(`Took over at hop ${hop}.`, `Asked at hop ${hop}.`, `Answered at hop ${hop}.`);
    });
    assert.ok(said.length > before, 'The later hops depend on this one.');
  }
});

test('Claude Code → Codex → Claude Code sends only what is new, however long', async (t) => {
  const box = await machine(t, 'claude', 'codex');
  const lines = (name, length) =>
    Array.from({ length }, (_, n) => `${name} ${n} has 字 and words enough.`).join('\n');
  await headless(box, 'claude', 'Feed the okapi', lines('Old', 600));

  const codex = beginHandoff(
    box,
    'codex',
    'Codex has it.',
    '--yes',
    '--note',
    'Mind the $HOME; `id`',
    '--',
    '-s',
    'read-only',
  );
  const first = await codex.answered();
  for (const words of [
    'Feed the okapi',
    'Old 0 has',
    'Old 599 has',
    'Mind the $HOME; `id`',
    '`sandbox_mode` is `read-only`',
  ]) {
    assert.equal(count(first, words), 1, words);
  }
  box.models.codex.say(`${lines('New', 700)}\nCodex is done.`);
  await codex.terminal.enter('Go on');
  await codex.terminal.sees('Codex is done.');
  await codex.leave();

  const { stdout } = await box.run('contextbridge', 'handoff', 'claude', '--dry-run');
  assert.doesNotMatch(stdout, /okapi|Old \d/);
  const claude = beginHandoff(box, 'claude', 'Claude is back.', '--yes');
  const request = await claude.answered();
  for (const words of ['Feed the okapi', 'Old 599 has', 'New 0 has', 'New 699 has', 'Mind the']) {
    assert.equal(count(request, words), 1, words);
  }
  await claude.leave();

  // Both transcripts give back every line that they were sent.
  for (const from of ['claude', 'codex']) {
    const onward = (
      await box.run('contextbridge', 'handoff', 'gemini', '--from', from, '--dry-run')
    ).stdout;
    for (const text of [lines('Old', 600), lines('New', 700)])
      assert.ok(onward.includes(text.replaceAll('\n', '\n> ')), from);
  }
});

test('a first request of 120 KB reaches Claude Code whole, and comes out again whole', async (t) => {
  const box = await machine(t, 'claude', 'pi');
  const long = `Top${'\n'.repeat(9000)}${'word '.repeat(4000)}Middle\n${'A line of the log\n'.repeat(5000)}Bottom`;
  await headless(box, 'pi', long, 'Noted.');
  const claude = beginHandoff(box, 'claude', 'Claude has it.', '--yes');
  const request = await claude.answered();
  assert.deepEqual(
    ['A line of the log', '> Bottom'].map((words) => count(request, words)),
    [5000, 1],
  );
  await claude.leave();
  const { stdout } = await box.run('contextbridge', 'handoff', 'codex', '--dry-run');
  assert.ok(stdout.includes(long.replaceAll('\n', '\n> ')));
});

test('a passage deleted in the page reaches neither the target nor the next agent', async (t) => {
  const box = await machine(t, 'claude', 'codex', 'copilot');
  await headless(
    box,
    'claude',
    'Bill **Acme Holdings** by Friday',
    'The rate is `40` an hour.\n\n- Acme is late\n- Send it',
  );
  const codex = beginHandoff(box, 'codex', 'Codex has it.');
  const page = await openPage(t, await box.nextLink());
  await comment(page, 'Acme Holdings', '', { kind: 'Delete' });
  await comment(page, 'Acme is late', '', { kind: 'Delete' });
  await comment(page, 'Friday', '', { kind: 'Replace', replacement: 'Monday' });
  await comment(page, 'Bill Acme Holdings by', 'Use the new template');
  assert.deepEqual(box.models.codex.requests, []);
  await button(page, 'Approve with notes').click();
  await codex.answered();
  await codex.leave();

  const copilot = beginHandoff(box, 'copilot', 'Copilot has it.', '--yes');
  await copilot.answered();
  for (const id of ['codex', 'copilot']) {
    const { requests } = box.models[id];
    const counts = ['by Monday', 'Use the new template', 'Send it'].map((words) =>
      count(requests.at(-1), words),
    );
    assert.deepEqual(counts, [1, 1, 1], id);
    assert.equal(count(requests.join(), 'Acme') + count(requests.join(), 'by Friday'), 0, id);
  }
});

for (const id of ['claude', 'codex', 'gemini', 'opencode', 'copilot']) {
  test(`${id} exits at once on an unknown flag, and the edits are printed`, async (t) => {
    const from = id === 'claude' ? 'codex' : 'claude';
    const box = await machine(t, from, id);
    await headless(box, from, 'Bill Acme by Friday', 'Noted.');
    const ended = box.run('contextbridge', 'handoff', id, '--', '--no-such-flag').catch((e) => e);
    const page = client(await box.nextLink());
    const start = (await page.text()).indexOf('Acme');
    const edit = { kind: 'replace', body: '', start, end: start + 4, replacement: 'them' };
    await page.submit({ verdict: 'approved', general: 'Go slowly', comments: [edit] });
    const { code, stdout } = await ended;
    assert.ok(code > 0);
    assert.match(stdout, /\[contextbridge handoff v1 .*> Bill them by Friday.*> Go slowly/s);
    assert.deepEqual(box.models[id].requests, []);
  });
}
