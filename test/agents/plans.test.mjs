// From our own `install`: each real agent puts up a plan, and a person answers it in a real
// browser.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { put } from './support/machine.mjs';
import { installed, PLANNING, planFor, repeatWithNotes } from './support/planning.mjs';
import { openReview } from './support/reviewer.mjs';

const [first, second, third] = ['hello', 'salute', 'welcome'].map(planFor);

for (const [id, { start, propose, dialog, confirms, approved }] of Object.entries(PLANNING)) {
  const sawApproval = (m) => m.models[id].requests.some((request) => request.includes(approved));

  test(`${id}: three rounds, each showing the one before, and then the agent goes on`, async (t) => {
    const m = await installed(t, id);
    m.models[id].say(
      ...propose(first),
      ...propose(second, 'I renamed it as you asked.', first),
      ...propose(third, 'Renamed once more.', second),
      'Work has begun.',
    );
    const terminal = await start(m);

    const one = await openReview(t, m);
    await one.comment('hello', 'Too plain: use <b> & "salute".');
    await one.press('Request changes');
    assert.match(await m.received(id, 'Too plain'), /## Comment \(lines 3–3\)/);

    const two = await openReview(t, m);
    await two.showsChange('hello', 'salute');
    await two.shows('Round 2', 'Too plain: use <b> & "salute".', 'I renamed it as you asked.');
    await two.comment('Run the tests', 'Which tests?');
    await two.press('Request changes');
    await m.received(id, 'Which tests?');

    const three = await openReview(t, m);
    await three.showsChange('salute', 'welcome');
    await three.shows('Round 3', 'Which tests?', 'Renamed once more.');
    assert.equal(sawApproval(m), false);
    await three.press('Approve');
    if (confirms) {
      await three.shows(/confirm in/);
      await terminal.sees(dialog);
      assert.equal(sawApproval(m), false);
      await terminal.press(...confirms);
    }
    await m.received(id, approved);
    await terminal.sees('Work has begun.');
    assert.equal(m.links().length, 3);
    assert.deepEqual(filesOfOurs(m), []);
  });

  test(`${id}, installed in the project: notes on an approval reach the model, and the same plan is not reviewed again`, async (t) => {
    const m = await installed(t, id, '--scope', 'project');
    // In these two, notes can reach the model only before the agent's own dialog.
    const again = { codex: [repeatWithNotes(first)], gemini: propose(first).slice(-1) }[id] ?? [];
    m.models[id].say(...propose(first), ...again, 'Noted.');
    const terminal = await start(m);
    const review = await openReview(t, m);
    await review.comment('hello', 'End it with a newline.');
    await review.press('Approve with notes');
    if (confirms) {
      await terminal.sees(dialog);
      await terminal.press(...confirms);
    }
    await terminal.sees('Noted.');
    assert.match(await m.received(id, 'End it with a newline.'), /# Plan review: approved/);
    assert.equal(m.links().length, 1);
  });

  test(`${id}: a hook that crashes approves nothing`, async (t) => {
    const m = await installed(t, id);
    const ran = join(m.root, 'ran');
    rmSync(join(m.bin, 'contextbridge'));
    put(join(m.bin, 'contextbridge'), `#!/bin/sh\ntouch '${ran}'\nkill -KILL $$\n`, 0o755);
    m.models[id].say(...propose(first), 'I am waiting.');
    const terminal = await start(m);
    await m.until(() => readdirSync(m.root).includes('ran'));
    await m.until(() => (dialog && terminal.shows(dialog)) || terminal.shows('I am waiting.'));
    assert.equal(sawApproval(m), false);
  });
}

/** Files with a comment in them, outside the agents' own folders. */
function filesOfOurs({ root }) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => !/\/(\.claude|\.codex|\.gemini|\.?copilot|opencode)\//.test(path))
    .filter((path) => /Too plain|Add a greeting/.test(readFileSync(path, 'latin1')));
}
