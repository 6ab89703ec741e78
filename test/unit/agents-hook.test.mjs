// `contextbridge hook`, on transcripts that the tests write.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { formatFeedback } from '../../lib/review/feedback.ts';
import { AGENTS, chained, recordsOf, store, writeLines } from '../agents/support/transcripts.mjs';
import { BIN, run, sandbox, start, until } from '../support/command.mjs';
import { answered, hook } from '../support/hook.mjs';

const [A, B, C] = ['red', 'green', 'blue'].map((colour) => `# Paint\n\nUse ${colour} paint.\n`);
const COMMENT = { kind: 'comment', body: 'Darker.', doc: 0, start: 9, end: 12 };
const feedback = (text, verdict = 'changes_requested') =>
  formatFeedback({ docs: [{ text }], kind: 'plan' }, { verdict, general: '', comments: [COMMENT] });
const abstention = (id) => (id === 'gemini' ? '{}\n' : '');

const claude = (decision) => ({
  hookSpecificOutput: { hookEventName: 'PermissionRequest', decision },
});

/**
 * The replies to Request changes, to Approve and to Approve with notes. The feedback is cut to its
 * verdict.
 */
const REPLIES = {
  claude: [
    claude({ behavior: 'deny', message: 'CHANGES' }),
    claude({ behavior: 'allow', updatedInput: { plan: A } }),
    claude({ behavior: 'allow', updatedInput: { plan: 'APPROVED' } }),
  ],
  codex: [
    { decision: 'block', reason: 'CHANGES' },
    { systemMessage: 'Plan approved in the browser.' },
    { decision: 'block', reason: 'APPROVED' },
  ],
  gemini: [{ decision: 'deny', reason: 'CHANGES' }, {}, { decision: 'deny', reason: 'APPROVED' }],
  copilot: [
    { permissionDecision: 'deny', permissionDecisionReason: 'CHANGES' },
    {},
    { additionalContext: 'APPROVED' },
  ],
  opencode: [
    { approved: false, feedback: 'CHANGES' },
    { approved: true, feedback: 'APPROVED' },
    { approved: true, feedback: 'APPROVED' },
  ],
};

for (const id of AGENTS) {
  test(`${id}: words each verdict for the agent`, async (t) => {
    const replies = [];
    for (const [verdict, ...comments] of [
      ['changes_requested', COMMENT],
      ['approved'],
      ['approved', COMMENT],
    ]) {
      const { review, stdout } = await answered(hook(t, id, [{ plan: A }]), { verdict, comments });
      assert.deepEqual(
        [review.docs[0].text, review.previous, stdout.includes('> Darker.')],
        [A, undefined, comments.length > 0],
      );
      replies.push(
        JSON.parse(
          stdout.replace(/# Plan review: (\w+)(\\.|[^"\\])*/, (_, word) => word.toUpperCase()),
        ),
      );
    }
    assert.deepEqual(replies, REPLIES[id]);
  });

  test(`${id}: rebuilds the previous round, counting from the last approval`, async (t) => {
    const before = [
      { plan: C, answer: feedback(C) },
      { plan: C, answer: 'accepted' },
      { user: 'Next' },
    ];
    const rounds = [
      { plan: A, answer: feedback(A) },
      { preamble: 'Old' },
      { plan: B, answer: feedback(B) },
    ];
    const running = hook(t, id, [
      ...before,
      ...rounds,
      { preamble: 'Blue is darker.' },
      { plan: C },
    ]);
    const { review } = await answered(running, { verdict: 'approved' });
    const expected = {
      number: 2,
      docs: [{ text: B }],
      general: '',
      comments: [COMMENT],
      unplaced: [],
      reply: 'Blue is darker.',
    };
    assert.deepEqual(review.previous, expected);
  });

  test(`${id}: Cancel, a signal, CI and input that makes no sense approve nothing`, async (t) => {
    const steps = [{ user: 'Plan it' }, { plan: A }];
    const stopped = hook(t, id, steps);
    await stopped.link;
    stopped.child.kill('SIGTERM');
    const endings = [stopped.done, hook(t, id, [{ plan: A }], { env: { CI: 'true' } }).done];
    const empty = {
      hook_event_name: 'PermissionRequest',
      tool_name: 'ExitPlanMode',
      tool_input: {},
    };
    for (const input of ['', 'null', '{"a secret', JSON.stringify(empty)])
      endings.push(run(t, ['hook', id], { input }));
    for (const { code, stdout, stderr } of await Promise.all(endings)) {
      assert.deepEqual([code, stdout, stderr.includes('secret')], [0, abstention(id), false]);
    }
    assert.equal(
      (await answered(hook(t, id, steps), { verdict: 'cancelled' })).stdout,
      abstention(id),
    );
  });
}

test('gemini: the plan just approved with notes is not reviewed again, but a changed one is', async (t) => {
  const approved = [
    { plan: C, answer: feedback(C) },
    { plan: A, answer: feedback(A, 'approved') },
  ];
  const { stdout, logs } = await hook(t, 'gemini', [...approved, { plan: A }]).done;
  assert.deepEqual([stdout, logs], ['{}\n', []]);
  const { review } = await answered(hook(t, 'gemini', [...approved, { plan: B }]), {
    verdict: 'approved',
  });
  assert.deepEqual([review.docs[0].text, review.previous], [B, undefined]);
});

test('codex: a plan that got no feedback may have been approved, so it ends the rounds', async (t) => {
  const running = hook(t, 'codex', [
    { plan: A, answer: feedback(A) },
    { plan: B },
    { user: 'More' },
    { plan: C },
  ]);
  assert.equal((await answered(running, { verdict: 'approved' })).review.previous, undefined);
});

test('codex: a stale plan, a turn with no plan and a run with no rollout end in silence', async (t) => {
  const runs = [
    hook(t, 'codex', [{ plan: A, answer: feedback(A) }, { said: 'No.' }]),
    hook(t, 'codex', [{ plan: A, turn: 'earlier' }, { said: 'Hello.' }]),
    hook(t, 'codex', [{ plan: A }], { change: { transcript_path: null } }),
  ];
  const box = sandbox(t);
  const { path, input } = store(box, 'codex', [{ plan: A }]);
  writeFileSync(path, readFileSync(path, 'utf8').replace('"cli"', '"exec"'));
  runs.push(start(t, ['hook', 'codex'], { box, input: JSON.stringify(input) }));
  for (const { code, stdout, stderr } of await Promise.all(runs.map(({ done }) => done))) {
    assert.deepEqual([code, stdout, stderr], [0, '', '']);
  }
});

test('codex: a turn with no plan loads no server, hash or process module', async (t) => {
  const box = sandbox(t);
  const spy = join(box.root, 'spy.cjs');
  writeFileSync(
    spy,
    "process.on('exit', () => require('fs').writeSync(1, process.moduleLoadList.join('\\n')));",
  );
  const input = JSON.stringify(store(box, 'codex', [{ user: 'Hi' }, { said: 'Hello.' }]).input);
  const { stdout } = await run(t, ['hook', 'codex'], {
    box,
    input,
    node: ['--require', spy],
    env: { NODE_V8_COVERAGE: '' },
  });
  assert.match(stdout, /^NativeModule fs$/m);
  assert.doesNotMatch(stdout, /^NativeModule (http|net|crypto|child_process)$/m);
});

test("claude: only the user's settings file changes the permission mode", async (t) => {
  const submission = { verdict: 'approved', approvalMode: 'bypassPermissions' };
  const modes = async (box) =>
    (await answered(hook(t, 'claude', [{ plan: A }], { box }), submission)).reply.hookSpecificOutput
      .decision.updatedPermissions;
  const box = sandbox(t);
  assert.equal(await modes(box), undefined);
  writeLines(join(box.home, '.config/contextbridge/config.json'), [
    { approvalMode: 'acceptEdits' },
  ]);
  assert.deepEqual(await modes(box), [
    { type: 'setMode', mode: 'acceptEdits', destination: 'session' },
  ]);
});

test('claude: an answer in the terminal ends the review', async (t) => {
  const running = hook(t, 'claude', [{ plan: A }]);
  await running.link;
  const [, result] = chained(recordsOf('claude', [{ plan: A, answer: 'accepted' }]));
  appendFileSync(running.path, `${JSON.stringify(result)}\n`);
  const { stdout, logs } = await running.done;
  assert.deepEqual([stdout, logs.at(-1).msg], ['', 'This plan was answered in Claude Code.']);
});

test('a transcript that cannot be read costs only the earlier round', async (t) => {
  const running = hook(t, 'claude', [{ plan: A }], {
    change: { transcript_path: '/no/such/file' },
  });
  assert.equal((await answered(running, { verdict: 'approved' })).review.docs[0].text, A);
});

test('the review ends when the agent is killed, though a shell between them lives on', async (t) => {
  const { cwd, env, root } = sandbox(t);
  writeFileSync(join(cwd, 'a.md'), A);
  const log = writeLines(join(root, 'log'), []);
  const shell = [
    '-c',
    '"$0" "$1" skill open a.md 2>"$2"; echo "exit $?" >>"$2"',
    process.execPath,
    BIN,
    log,
  ];
  const source = `require('child_process').spawn('sh', ${JSON.stringify(shell)}, { stdio: 'ignore' })`;
  const agent = spawn(process.execPath, ['-e', source], { cwd, env });
  await until(() => readFileSync(log, 'utf8').includes('"url"'));
  agent.kill('SIGKILL');
  await until(() => /The agent has stopped.*\nexit 1/.test(readFileSync(log, 'utf8')));
});

test('an unknown agent is an error that lists the known ones', async (t) => {
  const { code, stderr } = await run(t, ['hook', 'nobody']);
  assert.equal(code, 1);
  assert.match(stderr, /claude, codex, gemini, opencode, copilot/);
});
