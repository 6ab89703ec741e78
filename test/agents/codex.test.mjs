// What is particular to Codex.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { installed, PLANNING, planFor } from './support/planning.mjs';
import { openReview } from './support/reviewer.mjs';

const { start, propose, dialog } = PLANNING.codex;

test('a reply with no plan opens nothing, and the rounds go on in the next turn', async (t) => {
  const m = await installed(t, 'codex');
  m.models.codex.say(
    ...propose(planFor('hello')),
    'Which name do you want?',
    ...propose(planFor('salute')),
  );
  const terminal = await start(m);
  const one = await openReview(t, m);
  await one.comment('hello', 'Another name.');
  await one.press('Request changes');
  await terminal.sees(dialog);
  assert.equal(m.links().length, 1);

  await terminal.press('Down', 'Down', 'Enter');
  await m.until(() => !terminal.shows(dialog));
  await terminal.enter('Call it salute');
  const two = await openReview(t, m);
  await two.showsChange('hello', 'salute');
  await two.shows('Another name.', 'Which name do you want?');
});

test('feedback that Codex cuts opens with an order to read its file, and round two has all of it', async (t) => {
  const m = await installed(t, 'codex');
  m.models.codex.say(...propose(planFor('hello')), ...propose(planFor('salute')));
  await start(m);
  const one = await openReview(t, m);
  const filler = 'and so on '.repeat(800).trim();
  await one.comment('greeting', `First ${filler}`);
  await one.comment('hello', 'In the middle.');
  await one.comment('tests', `Last ${filler}`);
  await one.press('Request changes');
  const request = await m.received('codex', 'This review has 3 comment');
  assert.match(request, /MUST read that file/);
  assert.doesNotMatch(request, /In the middle/);
  assert.match(readFileSync(/saved to: ([^<\n]+)/.exec(request)[1], 'utf8'), /In the middle/);
  await (await openReview(t, m)).shows('In the middle.');
});
