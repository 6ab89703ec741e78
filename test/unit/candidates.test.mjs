// The readers of Pi and Aider.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import aiderModule from '../../lib/agents/aider/index.ts';
import { lastMessage } from '../../lib/agents/last-message.ts';
import piModule from '../../lib/agents/pi/index.ts';
import { scratch } from '../support/command.mjs';

const [pi, aider] = [piModule.adapter, aiderModule.adapter];
for (const name of Object.keys(process.env))
  if (/^(PI_|AIDER_|CONTEXT_BRIDGE_)/.test(name)) delete process.env[name];

const said = (adapter, conversation) =>
  [...adapter.read(conversation)]
    .reverse()
    .map(
      ({ role, text, complete, failed }) =>
        `${role}${complete ? '.' : ''}${failed ? '!' : ''} ${text}`,
    );

function session(path, cwd, records = [], version = 3) {
  mkdirSync(dirname(path), { recursive: true });
  const lines = [{ type: 'session', version, id: cwd, cwd }, ...records].map((record) =>
    JSON.stringify(record),
  );
  writeFileSync(path, `${lines.join('\n')}\n{"type":"mess`);
  return { id: cwd, path };
}

const message = (id, parentId, role, text, stopReason) => ({
  type: 'message',
  id,
  parentId,
  message: {
    role,
    stopReason,
    content: [
      { type: 'thinking', thinking: 'Hmm' },
      { type: 'text', text },
    ],
  },
});

test('Pi is read along the active branch, with no summaries or tool output', (t) => {
  const conversation = session(join(scratch(t), 'a.jsonl'), '/p', [
    message('1', null, 'system', 'Prompt'),
    message('2', '1', 'user', '<file name="/t/handoff-1a2b3c4d.md">\n[receipt]'),
    message('3', '2', 'assistant', 'Looking', 'toolUse'),
    message('4', '3', 'toolResult', 'Output'),
    message('5', '4', 'assistant', 'Answer', 'stop'),
    message('6', '5', 'user', 'Abandoned'),
    { type: 'branch_summary', id: '7', parentId: '5', summary: 'Abandoned' },
    message('8', '7', 'user', 'Removed'),
    message('9', '8', 'user', 'Before'),
    { type: 'context_edit', id: 'a', parentId: '9', targetId: '8', replacement: null },
    {
      type: 'context_edit',
      id: 'b',
      parentId: 'a',
      targetId: '9',
      replacement: { content: 'After' },
    },
    message('c', 'b', 'assistant', 'Half', 'error'),
    { type: 'unheard-of', id: 'd', parentId: 'c' },
  ]);
  assert.deepEqual(said(pi, conversation), [
    'user [receipt]',
    'assistant Looking',
    'assistant. Answer',
    'user After',
    'assistant! Half',
  ]);
});

test("Pi's conversations are found by their header, wherever its settings put them", (t) => {
  const home = scratch(t);
  process.env.PI_CODING_AGENT_DIR = home;
  const found = () => pi.conversations('/a/b').map(({ path }) => path);
  const own = session(join(home, 'sessions/--a-b--/1.jsonl'), '/a/b');
  session(join(home, 'sessions/--a-b--/2.jsonl'), '/a-b');
  const old = session(join(home, 'sessions/--a-b--/3.jsonl'), '/a/b', [], 2);
  assert.deepEqual(found(), [own.path]);
  assert.throws(() => said(pi, old), /3\.jsonl is not a version 3 session/);

  const moved = session(join(home, 'moved/4.jsonl'), '/a/b');
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ sessionDir: dirname(moved.path) }));
  assert.deepEqual(found(), [moved.path]);
  writeFileSync(join(home, 'settings.json'), '{');
  assert.throws(found, /settings\.json cannot be read/);

  assert.equal(pi.current(), undefined);
  Object.assign(process.env, { PI_SESSION_ID: 'one', PI_SESSION_FILE: own.path });
  assert.equal(pi.current().path, own.path);
});

/**
 * Writes `[conversation, role, text, complete]` rows as the driver does. A row with no conversation
 * is unobserved.
 */
function history(t, rows) {
  const project = scratch(t);
  mkdirSync(join(project, '.git'));
  const path = join(project, '.aider.chat.history.md');
  let start = 0;
  for (const [conversation, role, text, complete = true] of rows) {
    const end = start + Buffer.byteLength(text);
    const sha256 = createHash('sha256').update(text).digest('hex');
    const record = JSON.stringify({
      v: 1,
      conversation,
      time: end,
      role,
      start,
      end,
      sha256,
      complete,
    });
    appendFileSync(path, text);
    if (conversation) appendFileSync(`${path}.contextbridge.jsonl`, `\n${record}`);
    start = end;
  }
  return { project, path };
}

const ROWS = [
  ['', '', '#### old\n\nreply é\n'],
  ['one', 'tool', '> Aider v0.86.2  \n'],
  ['one', 'user', '\r\n#### /exit  \r\n#### #### two  \r\n'],
  ['one', 'assistant', '\n<thinking-content-7b>Hmm</thinking-content-7b>\n#### Step\n\n> note\n\n'],
  ['one', 'command', '\n#### /run ls  \n'],
  ['one', 'assistant', '', false],
  ['one', 'assistant', '\nHalf\n\n', false],
];

test("Aider's roles come from the observations, and other bytes stay one fragment", async (t) => {
  const { project, path } = history(t, ROWS);
  const [old, one] = aider.conversations(join(project, 'below'));
  assert.ok(old.updated < one.updated);
  assert.deepEqual(said(aider, old), ['unknown #### old\n\nreply é\n']);
  assert.deepEqual(said(aider, one), [
    'user /exit\n#### two',
    'assistant. #### Step\n\n> note',
    'assistant! Half',
  ]);
  assert.equal(await lastMessage({ adapter: aider, conversation: one }), '#### Step\n\n> note');

  appendFileSync(path, '#### later\n\nreply\n');
  assert.equal(said(aider, one).at(-1), 'unknown #### later\n\nreply\n');
  await assert.rejects(
    lastMessage({ adapter: aider, conversation: one }),
    /does not show who said what/,
  );
  writeFileSync(path, readFileSync(path, 'utf8').replace('Half', 'Edit'));
  assert.equal(said(aider, one).at(-1), 'unknown \nEdit\n\n#### later\n\nreply\n');
});

test('a resumed Aider gets its earlier messages back', (t) => {
  const { path } = history(t, [...ROWS, ['', '', 'later']]);
  process.env.CONTEXT_BRIDGE_AIDER_PYTHON = '/venv/bin/python';
  const { args, env } = aider.launch.start({
    text: 'New',
    resume: { id: 'one', path },
    flags: [],
    save: (_, text) => text,
  });
  const messages = JSON.parse(args.at(-1)).history.map(({ role, content }) => `${role} ${content}`);
  assert.match(
    messages.join('|'),
    /^user \/exit.*\|assistant #### Step.*\|assistant Half.*failed.*\|user Earlier chat log.*later$/s,
  );
  Object.assign(process.env, env);
  assert.equal(aider.current().id, 'one');
});

test('a history that is a link is not read', (t) => {
  const project = scratch(t);
  symlinkSync(history(t, ROWS).path, join(project, '.aider.chat.history.md'));
  assert.deepEqual(aider.conversations(project), []);
});
