// The readers, on the quirks of each vendor's format.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { BUILT_IN } from '../../lib/agents/built-in.ts';
import { readBackwards, readForwards } from '../../lib/agents/jsonl.ts';
import { exportedEntries } from '../../lib/agents/opencode/transcript.ts';
import { verdictIn } from '../../lib/agents/verdict.ts';
import { chained, RECORDS, recordsOf, store, writeLines } from '../agents/support/transcripts.mjs';
import { sandbox, scratch } from '../support/command.mjs';

const CHANGES = '# Plan review: changes requested\n\n';
const adapter = (id) => BUILT_IN.find((each) => each.id === id);
const told = (entries) =>
  [...entries]
    .reverse()
    .map(({ role, text, complete }) => `${role}${complete ? '.' : ':'} ${text}`);
const read = (t, id, records) =>
  told(adapter(id).read({ path: writeLines(join(scratch(t), 'a.jsonl'), records) }));

test('lines of any length read the same in both directions, without the half-written last one', (t) => {
  const path = join(scratch(t), 'a.jsonl');
  const record = fc.nat(70_000).map((length) => ({ text: 'é😀'.repeat(length / 3) }));
  const property = fc.property(fc.array(record, { maxLength: 6 }), (records) => {
    writeLines(path, records, '\n7\nnull\n{"text":"hal');
    assert.deepEqual([...readForwards(path)], records);
    assert.deepEqual([...readBackwards(path)], records.toReversed());
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

for (const id of ['claude', 'codex', 'gemini', 'copilot']) {
  test(`${id}: reads every kind of entry, with ids of their own`, (t) => {
    const steps = [
      { user: 'Go' },
      { preamble: 'Hm' },
      { plan: 'A', answer: CHANGES },
      { plan: 'B', answer: 'accepted' },
    ];
    const { path } = store(sandbox(t), id, [...steps, { said: 'Done' }]);
    fs.appendFileSync(
      path,
      '{"type":"from-the-future","message":{"content":"no"}}\n{"type":"assist',
    );
    const entries = [...adapter(id).read({ path })];
    const expected = [
      'user: Go',
      'assistant: Hm',
      'plan: A',
      `feedback: ${CHANGES}`,
      'plan: B',
      'approval: ',
      'assistant. Done',
    ];
    assert.deepEqual(told(entries), expected);
    assert.equal(new Set(entries.map((entry) => entry.id)).size, entries.length);
  });

  test(`${id}: the newest entry of a 200 MB transcript takes one read`, (t) => {
    const { path } = store(sandbox(t), id, [{ user: 'Go' }, { said: 'Done' }]);
    const tail = fs.readFileSync(path);
    fs.truncateSync(path, 200e6);
    fs.appendFileSync(path, `\n${tail}`);
    const { mock } = t.mock.method(fs, 'readSync');
    syncBuiltinESMExports();
    const [newest] = adapter(id).read({ path });
    mock.restore();
    syncBuiltinESMExports();
    assert.deepEqual([newest.text, mock.callCount()], ['Done', 1]);
  });
}

test('claude: follows the branch past a rewind and a compaction, and joins the blocks of a message', (t) => {
  const step = (fields, id) => RECORDS.claude(fields, id)[0];
  const user = (content, fields) => ({ type: 'user', message: { content }, ...fields });
  const records = [
    step({ user: 'One' }),
    step({ said: 'Part A' }, 'm1'),
    step({ said: 'Part B' }, 'm1'),
    step({ user: 'Two' }),
    step({ said: 'Abandoned' }, 'm2'),
    { type: 'system', parentUuid: null, logicalParentUuid: 'u2' },
    user('Summary', { isCompactSummary: true }),
    user('<local-command-stdout>Compacted</local-command-stdout>'),
    step({
      user: '<command-message>x</command-message>\n<command-name>/x</command-name>\n<command-args>a b</command-args>',
    }),
    user('The body of a skill', { isMeta: true }),
    user('A task has ended', { origin: { kind: 'task-notification' } }),
    { ...step({ said: 'API Error' }, 'm3'), isApiErrorMessage: true },
    { ...step({ said: 'A subagent' }, 'm4'), isSidechain: true },
  ];
  const expected = [
    'user: One',
    'assistant. Part A\n\nPart B',
    'user: /x a b',
    'assistant: API Error',
  ];
  assert.deepEqual(read(t, 'claude', chained(records)), expected);
});

test("claude: a verdict counts only as ExitPlanMode's own result", (t) => {
  const [call, result] = RECORDS.claude({ plan: 'A', answer: CHANGES }, 'call');
  call.message.content[0].name = 'Bash';
  assert.deepEqual(
    read(t, 'claude', chained([call, result, ...RECORDS.claude({ user: CHANGES })])),
    [`user: ${CHANGES}`],
  );
});

test('claude: an edit in the same message as the call counts, though the call is beside the branch', (t) => {
  const [call] = RECORDS.claude({ plan: 'Paint it red' }, 'message');
  const content = [
    { type: 'tool_use', name: 'Edit', input: { old_string: 'red', new_string: 'blue' } },
  ];
  const edit = { ...call, namesPlanFile: 'yes', message: { id: 'message', content } };
  const result = {
    type: 'user',
    parentUuid: 'u0',
    message: { content: [{ type: 'tool_result' }] },
  };
  assert.deepEqual(read(t, 'claude', chained([edit, call, result])), ['plan: Paint it blue']);
});

test('codex: continues into the file that it was rewound from, and skips a summary', (t) => {
  const box = sandbox(t);
  process.env.CODEX_HOME = join(box.home, '.codex');
  t.after(() => delete process.env.CODEX_HOME);
  const first = store(
    box,
    'codex',
    [{ user: 'One' }, { said: 'Kept' }, { user: 'Two' }, { said: 'Abandoned' }],
    'abc',
  );
  const [summary, unphased] = recordsOf('codex', [{ said: 'Summary' }, { said: 'No phase' }]);
  const path = writeLines(first.path.replace('00-abc', '30-abc_def'), [
    {
      payload: {
        id: 'abc',
        cwd: box.cwd,
        history_base: { thread_id: 'abc', end_ordinal_exclusive: 3 },
      },
    },
    { ...summary, metadata: { compaction_output: true } },
    { ...unphased, payload: { ...unphased.payload, phase: null } },
    { type: 'event_msg', payload: { type: 'task_complete' } },
  ]);
  const [conversation, ...others] = adapter('codex').conversations(box.cwd);
  assert.deepEqual([conversation.path, others], [path, []]);
  assert.deepEqual(told(adapter('codex').read(conversation)), [
    'user: One',
    'assistant. Kept',
    'assistant. No phase',
  ]);
});

test('gemini: replays rewinds, and leaves out what /compress makes up', (t) => {
  const [one, kept, two, rewound] = recordsOf('gemini', [
    { user: 'One' },
    { said: 'Kept' },
    { user: 'Two' },
    { said: 'Gone' },
  ]);
  const compress = [
    { id: 'c1', type: 'user', content: [{ text: 'Summary' }] },
    { id: 'c2', type: 'gemini', content: [{ text: 'Got it.' }] },
    { ...two, id: 'c3' },
    { $patch: { removeIds: [one.id] } },
  ];
  const expected = ['user: One', 'assistant. Kept'];
  assert.deepEqual(read(t, 'gemini', [one, kept, two, rewound, { $rewindTo: two.id }]), expected);
  assert.deepEqual(read(t, 'gemini', [one, kept, ...compress]), expected);
  assert.deepEqual(
    read(t, 'gemini', [one, kept, two, rewound, ...compress, { $rewindTo: 'c3' }]),
    expected,
  );
  assert.deepEqual(
    read(t, 'gemini', [two, rewound, { $set: { messages: [one, kept] } }]),
    expected,
  );
});

test('a plan kept in a file is rebuilt from its edits, or left out when they do not fit', (t) => {
  const edited = (old_string) => {
    const [message] = RECORDS.gemini({ plan: 'unused' }, 'second');
    const args = { file_path: '/plans/plan.md', old_string, new_string: '$& blue' };
    message.toolCalls[0] = { name: 'replace', status: 'success', args };
    return read(t, 'gemini', [
      ...recordsOf('gemini', [{ plan: 'Paint it red' }]).slice(0, 1),
      message,
    ]);
  };
  assert.deepEqual(edited('red'), ['plan: Paint it red', 'plan: Paint it $& blue']);
  assert.deepEqual(edited('green'), ['plan: Paint it red']);
});

test('opencode: leaves out undone messages, summaries and injected text', () => {
  const steps = [
    { user: 'One' },
    { said: 'Kept' },
    { said: 'Summary' },
    { user: 'Injected' },
    { user: 'Two' },
    { said: 'Gone' },
  ];
  const messages = recordsOf('opencode', steps);
  messages[2].info.summary = true;
  messages[3].parts[0].synthetic = true;
  assert.deepEqual(told(exportedEntries({ info: { revert: { messageID: 'id4' } }, messages })), [
    'user: One',
    'assistant. Kept',
  ]);
});

test('cut feedback comes from the file that the agent names, only if that starts the same way', (t) => {
  const path = join(scratch(t), 'whole.txt');
  const cut = `${CHANGES}> one …12 tokens truncated… three\n\nFull hook output saved to: ${path}`;
  assert.equal(verdictIn('id', cut).text, `${CHANGES}> one`);
  fs.writeFileSync(path, 'Some other file');
  assert.equal(verdictIn('id', cut).text, `${CHANGES}> one`);
  fs.writeFileSync(path, `${CHANGES}> one two three`);
  assert.equal(verdictIn('id', cut).text, `${CHANGES}> one two three`);
});
