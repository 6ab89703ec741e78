import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { beginRound } from '../../lib/history/rounds.ts';
import { client, run, sandbox, scratch, start } from '../support/command.mjs';

const FIXTURE = 'test/fixtures/history-v1';
const steps = (topic) =>
  Array.from({ length: 20 }, (_, n) => `- Move ${topic}${n} to shard ${topic}${n + 1}`).join('\n');
const [FIRST, REVISED, OTHER] = [
  `# Plan\n${steps('a')}`,
  `# Better plan\n${steps('a')}\n- Verify`,
  `# Plan\n${steps('b')}`,
];
const CHANGES = {
  verdict: 'changes_requested',
  general: 'Slower.',
  comments: [{ kind: 'comment', body: 'Name it', doc: 0, start: 2, end: 6 }],
};
const APPROVE = { verdict: 'approved', general: '', comments: [] };

/** Begins a round of `text`, and gives its previous round and a way to answer it. */
function begin(folder, text, { path, ...more } = {}) {
  const docs = [{ path: path && basename(path), text }];
  const review = { docs, kind: 'plan', project: '/p', readFrom: path && [path], ...more };
  const { previous, save } = beginRound(folder, review);
  return { previous, save: (submission) => save({ review, submission, feedback: '' }) };
}

function withHistory(t) {
  const box = sandbox(t);
  const folder = join(box.home, 'saved/rounds');
  return { folder, box: { ...box, env: { ...box.env, CONTEXTBRIDGE_HISTORY: folder } } };
}

async function round(t, box, input, submission) {
  const { link, done } = start(t, ['plan'], { input, box });
  const page = client(await link);
  const { previous } = await page.review();
  await page.submit(submission);
  return { previous, ...(await done) };
}
const listed = async (t, box) => JSON.parse((await run(t, ['history', '--json'], { box })).stdout);

test('history is off by default', async (t) => {
  const { code, logs } = await run(t, ['history']);
  assert.equal(code, 1);
  assert.match(logs[0].msg, /History is off.*CONTEXTBRIDGE_HISTORY/);
});

test('piped plans get rounds, which are saved for the user alone', async (t) => {
  const { box, folder } = withHistory(t);
  assert.deepEqual(await listed(t, box), []);
  assert.equal((await round(t, box, FIRST, CHANGES)).previous, undefined);
  await round(t, box, REVISED, { verdict: 'cancelled' });
  const { previous } = await round(t, box, REVISED, APPROVE);
  assert.deepEqual(previous, {
    number: 1,
    docs: [{ text: FIRST }],
    general: 'Slower.',
    comments: CHANGES.comments,
  });

  const [second, first, ...more] = await listed(t, box);
  assert.deepEqual(
    [second.title, second.round, second.verdict, second.follows, second.project, more],
    ['Better plan', 2, 'approved', first.id, box.cwd, []],
  );
  const modes = [folder, ...readdirSync(folder).map((name) => join(folder, name))].map(
    (path) => statSync(path).mode & 0o777,
  );
  assert.deepEqual(modes, [0o700, 0o600, 0o600]);
});

const [A, B] = [{ path: '/p/a.md' }, { path: '/p/b.md' }];
for (const [name, saved, next, expected] of [
  [
    'the same path, though rewritten',
    [[FIRST, CHANGES, A]],
    [OTHER, { ...A, project: '/q' }],
    FIRST,
  ],
  [
    'the path before likeness',
    [
      [OTHER, CHANGES, A],
      [FIRST, CHANGES, B],
    ],
    [REVISED, A],
    OTHER,
  ],
  [
    'the same conversation',
    [[FIRST, CHANGES, { conversation: 'c' }]],
    [OTHER, { conversation: 'c' }],
    FIRST,
  ],
  [
    'a like text among others',
    [
      [FIRST, CHANGES],
      [OTHER, CHANGES],
    ],
    [REVISED],
    FIRST,
  ],
  ['a like text under a new name', [[FIRST, CHANGES, A]], [REVISED, B], FIRST],
  [
    'the newest round of a chain',
    [
      [FIRST, CHANGES],
      [REVISED, CHANGES],
    ],
    [FIRST],
    REVISED,
  ],
  ['not a title alone', [[FIRST, CHANGES]], [OTHER], undefined],
  ['not another project', [[FIRST, CHANGES]], [REVISED, { project: '/q' }], undefined],
  [
    'not the name of a pipe',
    [[FIRST, CHANGES, { path: '/dev/fd/63' }]],
    [OTHER, { path: '/dev/fd/63' }],
    undefined,
  ],
  [
    'not past an approval',
    [
      [FIRST, CHANGES],
      [REVISED, APPROVE],
    ],
    [FIRST],
    undefined,
  ],
  [
    'not past the approval of a file',
    [
      [FIRST, CHANGES, A],
      [OTHER, APPROVE, A],
    ],
    [FIRST, A],
    undefined,
  ],
]) {
  test(`a round is matched: ${name}`, (t) => {
    const folder = scratch(t);
    t.mock.timers.enable({ apis: ['Date'] });
    for (const [text, submission, more] of saved) {
      begin(folder, text, more).save(submission);
      t.mock.timers.tick(1);
    }
    assert.equal(begin(folder, ...next).previous?.docs[0].text, expected);
  });
}

test('--previous that names a saved round gets its number and its comments', (t) => {
  const folder = scratch(t);
  t.mock.timers.enable({ apis: ['Date'] });
  for (const text of [REVISED, FIRST]) {
    begin(folder, text, A).save(CHANGES);
    t.mock.timers.tick(1);
  }
  const previous = { number: 1, docs: [{ path: 'a.md', text: FIRST }], general: '', comments: [] };
  const { number, comments } = begin(folder, REVISED, { ...A, previous }).previous;
  assert.deepEqual([number, comments], [2, CHANGES.comments]);
});

test('a remark in front matter or in code is no title', async (t) => {
  const { box } = withHistory(t);
  await round(t, box, '---\n# yaml\na: b\n---\n```sh\n# shell\n```\n## Title\n', APPROVE);
  assert.equal((await listed(t, box))[0].title, 'Title');
});

test('rounds saved in the same millisecond do not collide', (t) => {
  const folder = scratch(t);
  t.mock.timers.enable({ apis: ['Date'] });
  for (let n = 0; n < 20; n++) begin(folder, FIRST, A).save(APPROVE);
  assert.equal(readdirSync(folder).length, 20);
});

test('a failure to save never loses the feedback', async (t) => {
  const { box } = withHistory(t);
  writeFileSync(join(box.home, 'saved'), 'a file in the way');
  const { code, stdout, stderr } = await round(t, box, FIRST, CHANGES);
  assert.equal(code, 0);
  assert.match(stdout, /> Name it/);
  assert.match(stderr, /This round was not saved/);
  box.env.LOG_LEVEL = 'error';
  assert.doesNotMatch((await round(t, box, FIRST, CHANGES)).stderr, /not saved/);
});

test('rounds in version 1 of the format list, match and reopen read-only', async (t) => {
  const { box, folder } = withHistory(t);
  cpSync(FIXTURE, folder, { recursive: true });
  const [second, first] = await listed(t, box);
  assert.match(
    (await run(t, ['history'], { box })).stdout,
    /round 2 +changes requested \(script\) +\/srv\/shop +Move orders\n.*round 1/,
  );
  assert.equal(
    JSON.parse((await run(t, ['history', first.id, '--json'], { box })).stdout).comments[0].body,
    'Too risky.',
  );
  assert.equal(
    begin(folder, 'New', { project: '/', path: '/srv/shop/plan.md' }).previous.number,
    2,
  );

  const { link, done } = start(t, ['history', second.id], { box });
  const page = client(await link);
  const { docs, record, previous } = await page.review();
  assert.deepEqual(
    [docs[0].text, previous.docs[0].text],
    ['# Move orders\n\nCut over on Monday.\n', '# Move orders\n\nCut over on Friday.\n'],
  );
  assert.deepEqual(record, {
    verdict: 'changes_requested',
    general: 'Add a rollback.',
    comments: [],
    feedback: JSON.parse((await run(t, ['history', second.id, '--json'], { box })).stdout).feedback,
    time: second.time,
    round: 2,
    script: true,
  });
  assert.equal((await page.submit(APPROVE)).status, 403);
  await page.submit({ verdict: 'cancelled' });
  const { code, stdout } = await done;
  assert.deepEqual([code, stdout, readdirSync(folder).length], [0, '', 2]);
});

test('what release 0.1.0 wrote prints as it was saved, and opens whole', async (t) => {
  const { box, folder } = withHistory(t);
  cpSync('test/fixtures/history-released', folder, { recursive: true });
  const opened = [];
  for (const name of readdirSync(folder).sort()) {
    const lines = readFileSync(join(folder, name), 'utf8').trimEnd().split('\n');
    const saved = Object.assign(...lines.map((line) => JSON.parse(line)));
    const { stdout } = await run(t, ['history', saved.id, '--json'], { box });
    assert.deepEqual(JSON.parse(stdout), saved);
    opened.push(await client(await start(t, ['history', saved.id], { box }).link).review());
  }
  const [first, second, file] = opened;
  assert.deepEqual(
    first.record.comments.map(({ kind, doc, start, end }) => [
      kind,
      first.docs[doc].text.slice(start, end),
    ]),
    [
      ['comment', 'Café 😀'],
      ['question', 'rows'],
      ['delete', 'new'],
      ['replace', 'Friday'],
    ],
  );
  const { comments } = first.record;
  assert.deepEqual(second.previous, { number: 1, docs: first.docs, general: 'Slower.', comments });
  assert.deepEqual(file.docs, [{ path: 'limit.py', lang: 'py', text: 'LIMIT = 10\n' }]);
});

test('a damaged, edited or newer record costs only itself', async (t) => {
  const { box, folder } = withHistory(t);
  cpSync(FIXTURE, folder, { recursive: true });
  const [name] = readdirSync(folder).sort();
  const good = readFileSync(join(folder, name), 'utf8');
  const damaged = [
    '',
    'null\n',
    good.slice(0, 50),
    good.replace('"version":1', '"version":3'),
    good.replace('Friday', 'Sunday'),
  ];
  for (const [n, text] of damaged.entries())
    writeFileSync(join(folder, `9${n}${name.slice(2)}`), text);

  const { code, stdout, logs } = await run(t, ['history'], { box });
  assert.deepEqual([code, stdout.match(/Move orders/g).length, logs.length], [0, 3, 4]);
  const edited = await run(t, ['history', `94${name.slice(2).split('.')[0]}`], { box });
  assert.equal(edited.code, 1);
  assert.match(edited.logs[0].msg, /another SHA-256/);
  t.mock.method(process.stderr, 'write', () => true);
  assert.equal(
    begin(folder, 'New', { project: '/', path: '/srv/shop/plan.md' }).previous.number,
    2,
  );
});
