// The two on-demand commands, typed into each real agent after our own `install`.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { machine, put } from './support/machine.mjs';
import { installed, SHELLS, startCodex } from './support/planning.mjs';
import { openReview } from './support/reviewer.mjs';

/** The mock model takes its command from the skill's text, as a real one would. */
const commandIn = (request) => request.match(/(?<=^ {4})contextbridge skill .*/gm).at(-1);

for (const [id, { flags = [], sigil = '/', shell, asks }] of Object.entries(SHELLS)) {
  test(`${id}: planbridge-last and planbridge-open`, async (t) => {
    const m = await installed(t, id);
    const file = join(m.cwd, 'my notes.md');
    put(file, '# Notes\n\nShip on Friday.\n');
    const terminal = id === 'codex' ? await startCodex(m) : m.terminal(id, ...flags);
    await terminal.sees(m.ready[id]);
    async function invoke(words, toCommand, answer) {
      m.models[id].say(
        (request) => ({ text: 'Opening it now.', ...shell(toCommand(request)) }),
        answer,
      );
      await terminal.enter(sigil + words);
      if (asks) await terminal.sees(asks).then(() => terminal.press('Enter'));
      return openReview(t, m);
    }

    m.models[id].say('Use a queue for the retries.');
    await terminal.enter('Tell me how to retry');
    await terminal.sees('Use a queue');

    const message = await invoke('planbridge-last ', commandIn, 'A table, then.');
    await message.comment('a queue', 'Prefer a table.');
    await message.press('Request changes');
    assert.match(
      await m.received(id, 'Prefer a table.'),
      /```\s+Use a queue for the retries\.\s+```/,
    );
    await terminal.sees('A table, then.');

    const named = (request) => {
      assert.match(request, /my notes\.md/);
      return commandIn(request).replace('<path>', file);
    };
    const document = await invoke('planbridge-open my notes.md', named, 'Moved to Monday.');
    await document.comment('Friday', 'Never on that day.');
    await document.press('Request changes');
    assert.match(await m.received(id, 'Never on that day.'), /## Comment \(lines 3–3\)/);
    await terminal.sees('Moved to Monday.');
  });
}

/** What shows that the agent did not just run a command outside its sandbox. */
const HELD_BACK = {
  claude: /Do you want to proceed/,
  codex: /Held back/,
  gemini: /Allow execution/,
};

for (const [id, heldBack] of Object.entries(HELD_BACK)) {
  for (const command of [
    'contextbridge open a.md',
    'CONTEXTBRIDGE_PORT=4100 contextbridge skill open a.md',
  ]) {
    test(`${id}: "${command}" opens no review unasked`, async (t) => {
      const m = await installed(t, id);
      put(join(m.cwd, 'a.md'), '# A\n');
      m.models[id].say(SHELLS[id].shell(command), 'Held back.');
      const terminal =
        id === 'codex' ? await startCodex(m) : m.terminal(id, ...(SHELLS[id].flags ?? []));
      await terminal.sees(m.ready[id]);
      await terminal.enter('Go ahead');
      await m.until(() => terminal.shows(heldBack) || m.links().length > 0);
      assert.deepEqual(m.links(), []);
    });
  }
}

test('install asks on a terminal, and only a yes is a yes', async (t) => {
  const m = await machine(t, 'claude');
  for (const [keys, code] of [
    [['Enter'], 1],
    [['C-c'], 1],
    [['y', 'Enter'], 0],
  ]) {
    const terminal = m.terminal('contextbridge', 'install');
    await terminal.sees('[y/N]');
    await terminal.press(...keys);
    await terminal.sees(`[exit ${code}]`);
    assert.equal(existsSync(join(m.home, '.claude/settings.json')), code === 0);
  }
});
