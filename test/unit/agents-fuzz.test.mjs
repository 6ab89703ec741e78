// Hook input and transcripts with any part replaced by any JSON.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { BUILT_IN } from '../../lib/agents/built-in.ts';
import { exportedEntries } from '../../lib/agents/opencode/transcript.ts';
import { earlierRounds } from '../../lib/agents/rounds.ts';
import { store, writeLines } from '../agents/support/transcripts.mjs';
import { sandbox } from '../support/command.mjs';
import { FUZZ } from '../support/fuzz.mjs';

const CHANGES =
  '# Plan review: changes requested\n\n## Comment (lines 1–1)\n\n```\nA\n```\n\n> No.\n';
const STEPS = [
  { user: 'Go' },
  { plan: 'A', answer: 'accepted' },
  { plan: 'A', answer: CHANGES },
  { said: 'Hm' },
  { plan: 'B' },
];

const awkward = fc.constantFrom(
  'u0',
  'u3',
  'id1',
  CHANGES,
  { toString: 1, valueOf: 1 },
  { thread_id: '' },
  -1,
  [],
  null,
);
const damage = fc.array(
  fc.tuple(fc.nat(), fc.boolean(), fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 }))),
  {
    minLength: 1,
    maxLength: 5,
  },
);
const EXTRA_KEYS = [
  'history_base',
  'ordinal',
  '$rewindTo',
  '$patch',
  '$set',
  'logicalParentUuid',
  'displayContent',
  'revert',
];

/** Each blow replaces one value, or adds a key that a reader knows beside it. */
function damaged(value, blows) {
  const copy = structuredClone(value);
  const places = (node) =>
    typeof node === 'object' && node
      ? Object.keys(node).flatMap((key) => [[node, key], ...places(node[key])])
      : [];
  const all = places(copy);
  for (const [n, adds, replacement] of blows) {
    const [node, key] = all[n % all.length];
    node[adds ? EXTRA_KEYS[n % EXTRA_KEYS.length] : key] = replacement;
  }
  return copy;
}

function prepared(t, id) {
  const box = sandbox(t);
  const stored = store(box, id, STEPS);
  Object.assign(process.env, stored.env, {
    COPILOT_HOME: `${box.home}/.copilot`,
    CODEX_HOME: `${box.home}/.codex`,
  });
  return stored;
}

for (const { id, read, hook } of BUILT_IN) {
  test(`${id}: a damaged transcript gives well-formed entries and rounds`, async (t) => {
    const { path } = prepared(t, id);
    const records = readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const property = fc.asyncProperty(damage, async (blows) => {
      const broken = damaged(records, blows);
      const entries = [
        ...(id === 'opencode'
          ? exportedEntries(broken[0])
          : read({ path: writeLines(path, broken) })),
      ];
      for (const entry of entries)
        assert.deepEqual([typeof entry.id, typeof entry.text], ['string', 'string']);
      const { previous } = await earlierRounds({
        plan: 'C',
        entries: () => [{ role: 'plan', text: 'C' }, ...entries],
      });
      for (const { start, end } of previous?.comments ?? [])
        assert.equal(previous.docs[0].text.slice(start, end), 'A');
    });
    await fc.assert(property, FUZZ);
  });

  test(`${id}: damaged hook input gives a plan, nothing, or a file that cannot be read`, (t) => {
    const { input } = prepared(t, id);
    assert.equal(hook.read(input).plan, 'B');
    const property = fc.property(damage, (blows) => {
      try {
        const proposal = hook.read(damaged(input, blows));
        if (proposal)
          assert.deepEqual([typeof proposal.plan, typeof proposal.project], ['string', 'string']);
      } catch (error) {
        if (!error.syscall) throw error;
      }
    });
    fc.assert(property, FUZZ);
  });
}
