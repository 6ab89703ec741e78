// Agents that keep only the edits to their plan file: the earlier round survives any kind of edit.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { client } from '../support/command.mjs';
import { installed, PLANNING, planFor } from './support/planning.mjs';

const step = (file) => `1. Create ${file} in the root.`;
const planPath = (request) => /\/\S+\/session-state\/\S+\/plan\.md/.exec(request)[0];
const patch = (body) => (request) => ({
  tool: 'apply_patch',
  input: { input: `*** Begin Patch\n${body(planPath(request))}*** End Patch\n` },
});

const EDITS = {
  gemini: {
    write: PLANNING.gemini.propose(planFor('hello'))[0],
    // The spaces are not in the file.
    edit: (from, to) => ({
      tool: 'replace',
      input: {
        file_path: 'plan.md',
        instruction: 'Rename it',
        old_string: `  ${step(from)}  `,
        new_string: step(to),
      },
    }),
  },
  copilot: {
    // Only some models are given the tool.
    env: { COPILOT_MODEL: 'gpt-5.1-codex' },
    write: patch(
      (path) => `*** Add File: ${path}\n${planFor('hello').replace(/^(?=.|\n)/gm, '+')}`,
    ),
    edit: (from, to) =>
      patch((path) => `*** Update File: ${path}\n@@\n-${step(from)}\n+${step(to)}\n`),
  },
};

for (const [id, { env, write, edit }] of Object.entries(EDITS)) {
  test(`${id}: the earlier round survives an inexact edit or a patch`, async (t) => {
    const m = await installed(t, id);
    Object.assign(m.env, env);
    const submit = PLANNING[id].propose('').at(-1);
    m.models[id].say(write, submit, edit('hello', 'salute'), submit);
    m.models[id].say(edit('salute', 'welcome'), submit);
    await PLANNING[id].start(m);
    const shown = [];
    const earlier = [];
    for (let round = 1; round <= 3; round++) {
      const page = client(await m.nextLink());
      const { docs, previous } = await page.review();
      shown.push(docs[0].text);
      earlier.push(previous?.docs[0].text);
      await page.submit({ verdict: 'changes_requested', general: 'Again.' });
    }
    assert.deepEqual(shown, ['hello', 'salute', 'welcome'].map(planFor));
    assert.deepEqual(earlier, [undefined, ...shown.slice(0, 2)]);
  });
}
