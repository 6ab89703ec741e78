// The readers and hooks, on transcripts captured from the real agents. CORPUS names the folder that holds them.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { test } from 'node:test';
import { BUILT_IN } from '../../lib/agents/built-in.ts';
import { lastMessage } from '../../lib/agents/last-message.ts';
import { standInForOpencode } from '../agents/support/transcripts.mjs';
import { sandbox } from '../support/command.mjs';

const CAPTURES = resolve(process.env.CORPUS, 'agents/captures');
const PLAN = /^(Here is the plan\.\s+)?<proposed_plan>\n# Add a greeting/;

/** By the end of a file's name: the last message, and what it is for a skill inside the agent if that differs. */
const EXPECTED = {
  claude: {
    'answered-in-terminal.jsonl': ['MOCK-END'],
    'compacted.jsonl': ['Review done again.', 'LAST-ANSWER before compaction.'],
    'plan-deny-approve.jsonl': ['Starting the work.'],
    // A rewind writes nothing until the next prompt.
    'rewound-idle.jsonl': ['Abandoned answer.'],
    'rewound-skill.jsonl': ['Review done.', 'Answer one, part A.\n\nAnswer one, part B.'],
    'split.jsonl': ['Answer one, part A.\n\nAnswer one, part B.'],
    'subagent.jsonl': [/has not finished a message/],
  },
  codex: {
    'no-new-plan.jsonl': ['MOCK-END'],
    'default-mode.jsonl': ['Starting the work.'],
    'plan-revised.jsonl': [/hi\.txt/],
    'stop-plan.jsonl': [PLAN],
    '29029f39658f.jsonl': ['Abandoned answer.'],
    'c5559c97ea83.jsonl': ['Answer after compaction.'],
    '981a7625c810.jsonl': ['Answer in fork.'],
  },
  gemini: { 'resume-i.jsonl': ['Resumed answer.'], 'rewind-resume.jsonl': ['Mock reply 7.'] },
  opencode: {
    'export.json': ['Mock reply 10.'],
    'undo.json': ['Answer A.'],
    'compacted.json': ['Answer C.'],
  },
  copilot: { 'events.jsonl': ['Env done.'] },
};

const CODEX_HOME = join(CAPTURES, 'codex/rewind-compact-fork');

for (const adapter of BUILT_IN) {
  const names = readdirSync(join(CAPTURES, adapter.id), { recursive: true });
  for (const name of names.filter((each) =>
    /^((transcript|rollout|session|events).*\.jsonl|export.*)$/.test(basename(each)),
  )) {
    test(`${adapter.id}: the last message of ${basename(name)}`, async (t) => {
      const [, [outside, inside = outside]] = Object.entries(EXPECTED[adapter.id]).find(([end]) =>
        name.endsWith(end),
      );
      const conversation = { id: 'ses_1', path: join(CAPTURES, adapter.id, name) };
      const box = sandbox(t);
      standInForOpencode(box, conversation.id, conversation.path);
      for (const [expected, marker] of [
        [outside, ''],
        [inside, '1'],
      ]) {
        process.env = { PATH: box.env.PATH, CODEX_HOME, [adapter.markers[0]]: marker };
        const found = await lastMessage({ adapter, conversation }).catch((error) => error.message);
        (expected instanceof RegExp ? assert.match : assert.equal)(found, expected);
      }
    });
  }
}

const codex = BUILT_IN.find(({ id }) => id === 'codex');

test('codex: a fork reads back through its rewind, without the abandoned turn or the summary', () => {
  process.env = { CODEX_HOME, CODEX_THREAD_ID: '01a2d75c-60bf-75a3-a89d-981a7625c810' };
  const answers = [...codex.read(codex.current())]
    .filter(({ complete }) => complete)
    .map(({ text }) => text);
  assert.deepEqual(answers, [
    'Answer in fork.',
    'Answer after compaction.',
    'Review done.',
    'LAST-ANSWER one.',
  ]);
});

test('codex: the hook finds a plan only where the turn has a fresh one', () => {
  const found = ['plan', 'plan-revised', 'blocked-no-new-plan', 'default-mode'].map((name) => {
    const input = JSON.parse(readFileSync(join(CAPTURES, `codex/stop-${name}.stdin.json`), 'utf8'));
    const transcript_path = join(CAPTURES, `codex/rollout-at-stop-${name}.jsonl`);
    return codex.hook.read({ ...input, transcript_path })?.plan.match(/\w+\.txt/)[0];
  });
  assert.deepEqual(found, ['hello.txt', 'hi.txt', undefined, undefined]);
});
