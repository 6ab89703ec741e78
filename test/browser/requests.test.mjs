// Earlier requests through three rounds and more.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import axe from 'axe-core';
import { formatFeedback } from '../../lib/review/feedback.ts';
import { button, loaded, openPage, review } from '../support/browser.mjs';
import { client, run, sandbox, start, until } from '../support/command.mjs';
import { hook } from '../support/hook.mjs';

const FIRST = `# Move orders

**Status:** Draft

Keep the flag off until the team signs it off.

Cut over on Friday.

- Drop the old table
- Remove the fallback

Tell everyone.
`;
const SECOND = FIRST.replace('Friday', 'Monday').replace('Draft', 'In review');
const THIRD = SECOND.replace('- Remove the fallback\n', '').replace('# Move', '# Shift');

const on = (text, words, remark, doc = 0) => {
  const start = text.indexOf(words);
  return { kind: 'comment', body: '', doc, start, end: start + words.length, ...remark };
};
const ON_FIRST = [
  on(FIRST, 'Draft', { body: 'Not a draft.' }),
  on(FIRST, 'flag off', { body: 'Turn it on.' }),
  on(FIRST, 'Friday', { kind: 'replace', replacement: 'Monday' }),
  on(FIRST, 'old', { kind: 'replace', replacement: 'legacy' }),
  on(FIRST, '- Remove the fallback', { kind: 'delete' }),
  on(FIRST, 'everyone', { kind: 'question', body: 'Who?' }),
];
const ON_SECOND = [on(SECOND, 'Tell', { body: 'By mail.' })];

const requesting = (comments) => ({ verdict: 'changes_requested', general: '', comments });
const answered = (plan, comments) => ({
  plan,
  answer: formatFeedback({ docs: [{ text: plan }], kind: 'plan' }, requesting(comments)),
});
const TWO_ROUNDS = [answered(FIRST, ON_FIRST), answered(SECOND, ON_SECOND)];

async function hooked(t, steps, browser) {
  const running = hook(t, 'claude', steps);
  return { ...running, page: await openPage(t, await running.link, browser) };
}

/** Each earlier card, as in "Round 1: Friday: applied". */
const fates = (page) =>
  page.locator('.card.earlier').evaluateAll((cards) =>
    cards.map((card) => {
      const words = (selector) => [...card.querySelectorAll(selector)].map((e) => e.textContent);
      const round = /Round \d+/.exec(card.textContent)[0];
      return [round, words('.quote'), words('.fate')].join(': ');
    }),
  );
const cardOn = (page, words) => page.locator('.card.earlier', { hasText: words });

test('a suggestion says whether it was applied, and the bar counts what is unmet', async (t) => {
  const { page } = await hooked(t, [TWO_ROUNDS[0], { plan: SECOND }]);
  assert.deepEqual(await fates(page), [
    'Round 1: Draft: changed',
    'Round 1: flag off: unchanged',
    'Round 1: Friday: applied',
    'Round 1: old: not applied',
    'Round 1: - Remove the fallback: not applied',
    'Round 1: everyone: unchanged',
  ]);
  await page.getByRole('banner').getByText('3 requests unmet').waitFor();
  assert.equal(await page.getByRole('combobox').count(), 0);
});

test('under a hook, a request stays until it is met, raised again or dismissed', async (t) => {
  const third = await hooked(t, [...TWO_ROUNDS, { plan: THIRD }]);
  const { page } = third;
  assert.deepEqual(await fates(page), [
    'Round 1: flag off: unchanged',
    'Round 1: old: not applied',
    'Round 1: - Remove the fallback: applied',
    'Round 2: Tell: unchanged',
  ]);
  await button(cardOn(page, 'legacy'), 'Dismiss').click();
  await page.getByText('2 requests unmet').waitFor();
  await button(page, 'Restore').press('Enter');
  await page.getByText('3 requests unmet').waitFor();
  await button(cardOn(page, 'Turn it on'), 'Dismiss').click();
  await page.reload();
  await loaded(page);
  await page.getByText('2 requests unmet').waitFor();

  await button(page, 'Raise all').click();
  assert.ok(await button(page, 'All raised').isDisabled());
  await button(page, 'Request changes').click();
  const answer = JSON.parse((await third.done).stdout).hookSpecificOutput.decision.message;
  assert.match(answer, /both comments.*dismissed.*`old`.*legacy.*> By mail\.\n$/s);
  assert.doesNotMatch(answer, /Turn it on/);

  const fourth = await hooked(t, [...TWO_ROUNDS, { plan: THIRD, answer }, { plan: THIRD }]);
  assert.deepEqual(await fates(fourth.page), [
    'Round 3: old: not applied',
    'Round 3: Tell: unchanged',
  ]);
});

test('the marks can be against any earlier round, and the cards stay', async (t) => {
  const { page } = await hooked(t, [...TWO_ROUNDS, { plan: THIRD }]);
  const cards = await fates(page);
  const added = () => page.locator('main ins').allTextContents();
  await page.getByText('2 changes since round 2.').waitFor();
  await page.getByRole('combobox', { name: 'Compare with' }).selectOption('Since round 1');
  await page.getByText('4 changes since round 1.').waitFor();
  await until(async () => String(await added()) === 'Shift,In review,Monday');
  assert.deepEqual(await fates(page), cards);
  await page.getByRole('combobox').selectOption('Since round 2');
  await until(async () => String(await added()) === 'Shift');
});

test('the first screen is sent the last round only', async (t) => {
  const page = client(await hook(t, 'claude', [...TWO_ROUNDS, { plan: THIRD }]).link);
  assert.doesNotMatch((await page.get('review')).text, /Friday/);
  assert.match((await page.get('rounds')).text, /Friday/);
});

test('with history and several files, requests and dismissals last, and reopen', async (t) => {
  const box = sandbox(t);
  const env = { CONTEXTBRIDGE_HISTORY: join(box.home, 'rounds') };
  const options = { args: ['plan', 'specs'], box, env };
  const write = (name, text) => writeFileSync(join(box.cwd, 'specs', name), text);
  async function answer(comments) {
    const { link, done } = start(t, options.args, options);
    await client(await link).submit(requesting(comments));
    await done;
  }
  mkdirSync(join(box.cwd, 'specs'));
  write('b.md', FIRST);
  write('c.md', 'Wait a week.\n');
  await answer([ON_FIRST[1], on('Wait a week.', 'week', { body: 'Too long.' }, 1)]);
  // A new first file moves the others down.
  write('a.md', 'Read this first.\n');
  write('b.md', SECOND);
  await answer([on('Read this first.', 'this', { body: 'What?' })]);

  write('a.md', 'Read the plan first.\n');
  const third = await review(t, '', options);
  assert.deepEqual(await fates(third.page), [
    'Round 2: this: changed',
    'Round 1: flag off: unchanged',
    'Round 1: week: unchanged',
  ]);
  await third.page.getByRole('combobox').selectOption('Since round 1');
  await third.page.getByText('2 changes, 1 file added since round 1.').waitFor();
  await button(cardOn(third.page, 'Turn it on'), 'Dismiss').click();
  await button(third.page, 'Raise all').click();
  await button(third.page, 'Request changes').click();
  assert.match((await third.done).stdout, /File: `specs\/c.md`, line 1.*> Too long/s);

  assert.deepEqual(await fates((await review(t, '', options)).page), ['Round 3: week: unchanged']);
  const [{ id }] = JSON.parse((await run(t, ['history', '--json'], options)).stdout);
  const saved = await review(t, '', { ...options, args: ['history', id] });
  assert.ok((await fates(saved.page)).includes('Round 1: flag off: dismissed'));
});

test('a saved round that was given --previous reopens with its number and feedback', async (t) => {
  const box = sandbox(t);
  const options = { box, env: { CONTEXTBRIDGE_HISTORY: join(box.home, 'rounds') } };
  writeFileSync(join(box.cwd, 'old.md'), FIRST);
  const given = start(t, ['plan', '--previous', 'old.md'], { ...options, input: SECOND });
  await client(await given.link).submit(requesting(ON_SECOND));
  const { stdout } = await given.done;

  const [{ id }] = JSON.parse((await run(t, ['history', '--json'], options)).stdout);
  const { page } = await review(t, '', { ...options, args: ['history', id] });
  await page.getByText('Round 2', { exact: true }).waitFor();
  assert.match(await page.title(), /round 2$/);
  await button(page, 'Preview what the agent gets').click();
  assert.equal(await page.getByRole('dialog').locator('pre').textContent(), stdout);
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 1340],
  ['light', 900],
  ['dark', 390],
]) {
  test(`a third round fits, and axe finds nothing: ${colorScheme}, ${width} px`, async (t) => {
    const plan = THIRD.replace('Cut over', '> Cut  over').replace('**Status:**', 'Status:');
    const browser = { colorScheme, viewport: { width, height: 900 } };
    const { page } = await hooked(t, [...TWO_ROUNDS, { plan }], browser);
    if (width < 900) await button(page, '4 comments').click();
    await button(cardOn(page, 'Turn it on'), 'Dismiss').click();
    await button(page, 'Raise all').click();
    await page.evaluate(axe.source);
    const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
    const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), tags);
    const found = violations.flatMap(({ nodes }) => nodes.map((node) => node.failureSummary));
    assert.deepEqual(found, []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}
