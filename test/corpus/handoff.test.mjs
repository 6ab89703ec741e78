// Handoffs from what the real agents wrote.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { test } from 'node:test';
import { BUILT_IN } from '../../lib/agents/built-in.ts';
import { draft } from '../../lib/handoff/draft.ts';
import { readHistory } from '../../lib/handoff/history.ts';
import { handoffText } from '../../lib/review/handoff.ts';

async function handoffFrom(id, name) {
  const conversation = {
    id: 'one',
    path: resolve(process.env.CORPUS, 'agents/captures', id, name),
  };
  const source = await readHistory({
    adapter: BUILT_IN.find((adapter) => adapter.id === id),
    conversation,
  });
  return handoffText(draft({ source, to: 'Another' }), { general: '', comments: [] });
}

test('a Claude Code conversation gives its request, both plans and their answers, in order', async () => {
  const text = await handoffFrom('claude', 'transcript-plan-deny-approve.jsonl');
  assert.match(
    text,
    /## First request.*## Proposed plan.*## Latest approved plan.*## The user approved the plan/s,
  );
});

test('a Codex plan that was not approved is there once, as a proposal', async () => {
  const text = await handoffFrom('codex', 'rollout-at-stop-plan.jsonl');
  assert.equal(text.match(/## Proposed plan/g).length, 1);
  assert.doesNotMatch(text, /approved plan|<proposed_plan>|<environment_context>/);
});
