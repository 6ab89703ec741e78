// What a person says outside an ordinary prompt must still reach the next agent.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { machine } from './support/machine.mjs';
import { PLANNING, planFor } from './support/planning.mjs';

async function handoffAfter(m, terminal, reply) {
  await terminal.sees(reply);
  return m.until(async () => {
    const { stdout } = await m.run('contextbridge', 'handoff', 'codex', '--dry-run');
    return stdout.includes(reply) && stdout;
  });
}

for (const [id, { start, propose, dialog, refuses }] of Object.entries(PLANNING).filter(
  ([, each]) => each.refuses,
)) {
  test(`${id}: feedback typed in the agent's own plan dialog is handed over`, async (t) => {
    const m = await machine(t, id);
    m.models[id].say(...propose(planFor('hello')), 'Understood.');
    const terminal = start(m);
    await terminal.sees(dialog);
    // Gemini CLI's dialog drops letters that come at once.
    await terminal.press(...refuses, ...'Redo', 'Enter');
    assert.match(
      await handoffAfter(m, terminal, 'Understood.'),
      /## Proposed plan.*## User \([\w ]+\)\n\n> Redo\n.*Understood/s,
    );
  });
}

test('claude: a message typed while the agent works is handed over, once', async (t) => {
  const m = await machine(t, 'claude');
  const [write] = PLANNING.claude.propose(planFor('hello'));
  let terminal;
  m.models.claude.say(async (request) => {
    await terminal.enter('Stop, keep the invoices');
    await terminal.sees(/queued/i);
    return write(request);
  }, 'Understood.');
  terminal = PLANNING.claude.start(m);
  const text = await handoffAfter(m, terminal, 'Understood.');
  assert.match(
    text,
    /Plan a greeting.*## User \(Claude Code\)\n\n> Stop, keep the invoices\n.*Understood/s,
  );
  assert.equal(text.match(/invoices/g).length, 1);
});
