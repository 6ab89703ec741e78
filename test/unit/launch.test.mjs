// How each agent is started, and how a handoff is read back from what it stores.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import aider from '../../lib/agents/aider/index.ts';
import { BUILT_IN } from '../../lib/agents/built-in.ts';
import pi from '../../lib/agents/pi/index.ts';
import { scratch } from '../support/command.mjs';

process.env.CONTEXT_BRIDGE_AIDER_PYTHON = '/venv/bin/python';
const ADAPTERS = Object.fromEntries(
  [...BUILT_IN, pi.adapter, aider.adapter].map((each) => [each.id, each]),
);
const ID = '1a2b3c4d';
const TEXT = `[receipt]\n\nPRIVATE @file \\@ 7|x\n${'😀'.repeat(9000)}\n${'a line\n'.repeat(3000)}[end]\n`;

async function started(id, resume) {
  const [files, commands, inputs] = [{}, [], []];
  const save = (name, text) => {
    files[`/private/${name}`] = text;
    return `/private/${name}`;
  };
  const run = async (command, input) => commands.push(command) && inputs.push(input);
  const start = { id: ID, text: TEXT, receipt: '[receipt]', resume, flags: ['--mine'], save, run };
  commands.push(await ADAPTERS[id].launch.start(start));
  return { files, commands, inputs };
}

function transcript(t, records) {
  const path = join(scratch(t), 'transcript.jsonl');
  writeFileSync(path, records.map((record) => JSON.stringify(record)).join('\n'));
  return { id: 'one', path };
}

for (const id of Object.keys(ADAPTERS)) {
  test(`${id} gets the text outside its arguments, the user's flags, and the conversation to resume`, async () => {
    for (const resume of [undefined, { id: 'earlier', path: '/gone/earlier' }]) {
      const { files, commands, inputs } = await started(id, resume);
      assert.doesNotMatch(JSON.stringify(commands), /PRIVATE/);
      assert.match(JSON.stringify([files, inputs]), /PRIVATE/);
      for (const { args } of commands) assert.ok(args.includes('--mine') || args[0] === 'import');
      assert.equal(JSON.stringify(commands.at(-1)).includes('earlier'), resume !== undefined);
    }
  });
}

test('Claude Code gets pieces that it inlines, and only all of them give the handoff back', async (t) => {
  const { files } = await started('claude');
  for (const piece of Object.values(files))
    assert.ok(piece.isWellFormed() && [...piece].length <= 8000);
  const records = Object.entries(files).map(([filePath, content]) => ({
    attachment: { content: { file: { filePath, content } } },
  }));
  const { attached } = ADAPTERS.claude.launch;
  assert.equal(attached(transcript(t, [{}, ...records.toReversed()])).get(ID), TEXT);
  assert.equal(attached(transcript(t, records.toSpliced(1, 1))).size, 0);
});

test("Codex's readings give the handoff back however they are split, cut or numbered", async (t) => {
  const [[file, numbered]] = Object.entries((await started('codex')).files);
  const lines = numbered.split('\n');
  const printed = (command, output) => ({
    payload: {
      type: 'item_completed',
      item: { command: ['sh', '-c', command], aggregated_output: output.join('\n') },
    },
  });
  const cut = printed(`cat ${file}`, [
    ...lines.slice(0, 2),
    '3|PRIV…truncated…',
    ...lines.slice(900),
  ]);
  const again = printed(
    `nl ${file}`,
    lines.slice(2, 1000).map((line) => `     9\t${line}`),
  );
  const other = printed('cat other.md', ['1|other']);
  const { attached } = ADAPTERS.codex.launch;
  assert.equal(attached(transcript(t, [cut, again, other])).get(ID), TEXT);
  assert.equal(attached(transcript(t, [cut, other])).size, 0);
});

test('Gemini CLI gets no @ that it would expand', async () => {
  const [input] = (await started('gemini')).inputs;
  assert.doesNotMatch(input, /(?<!\\)@/);
  assert.equal(ADAPTERS.gemini.launch.restore(input), TEXT);
});

test("Aider's interpreter must be absolute, and is run as given", async () => {
  assert.equal((await started('aider')).commands[0].program, '/venv/bin/python');
  process.env.CONTEXT_BRIDGE_AIDER_PYTHON = 'python3';
  assert.throws(
    () => aider.adapter.launch.check(assert.fail),
    /CONTEXT_BRIDGE_AIDER_PYTHON must be the absolute path/,
  );
});
