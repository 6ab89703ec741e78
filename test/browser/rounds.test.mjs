import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, comment, review, select, textbox } from '../support/browser.mjs';
import { run, sandbox, until } from '../support/command.mjs';
import { FUZZ, seeded } from '../support/fuzz.mjs';
import { OWN_PLAN } from '../support/mutations.mjs';
import { assertChangesSeen, mutated } from '../support/signs.mjs';

const FIRST = `# Plan

Keep the flag off until the team signs it off.

## Steady

Nothing here will change at all.

It stays just as it is.

## Details

| Step | Days |
| --- | --- |
| copy | 30 |
| verify | 5 |

\`\`\`js
retry(3);
\`\`\`

Drop the old table tonight.

Tell everyone.
`;
const SECOND = FIRST.replace('# Plan', '# Better plan')
  .replace('flag off', 'flag on')
  .replace('30', '14')
  .replace('| verify | 5 |\n', '')
  .replace('retry(3)', 'retry(4)')
  .replace('Drop the old table tonight.\n\n', '');

async function secondRound(t, before, after) {
  const box = sandbox(t);
  writeFileSync(join(box.cwd, 'old.md'), before);
  return review(t, after, { args: ['plan', '--previous', 'old.md'], box });
}
const all = (page, selector) => page.locator(`main ${selector}`).allTextContents();

test('round two opens on its changes, inside the rendered document', async (t) => {
  const { page, done } = await secondRound(t, FIRST, SECOND);
  await page.getByText('6 changes since round 1.').waitFor();
  await until(async () => (await all(page, 'ins')).length === 4);
  assert.deepEqual(await all(page, 'ins'), ['Better plan', 'on', '14', '4']);
  assert.deepEqual(await all(page, 'td del'), ['30', 'verify', '5']);
  assert.deepEqual(await all(page, 'pre del'), ['3']);
  assert.deepEqual(await all(page, 'del.lines'), ['Drop the old table tonight.']);
  assert.equal(await page.getByRole('navigation').getByRole('img', { name: 'changed' }).count(), 2);

  await page.keyboard.press(']');
  await button(page, 'Next change').click();
  await page.getByText('Change 2 of 6, line 3.').waitFor();
  await button(page, 'Fold unchanged').click();
  await button(page, '6 unchanged lines').waitFor();
  assert.equal(await page.getByText('Nothing here').count(), 0);
  await button(page, '6 unchanged lines').click();
  await page.getByText('Nothing here').waitFor();

  await comment(page, 'flag offon until', 'Good.');
  await select(page, 'old table');
  await button(page, 'Comment').click();
  await page.keyboard.type('Put it back.');
  await page.keyboard.press('Escape');
  await page.keyboard.press('d');
  await until(async () => (await all(page, ':is(ins, del)')).length === 0);
  await button(page, 'Request changes').click();
  assert.match(
    (await done).stdout,
    /lines 3–3.*Selected: `flag on until`\n\n> Good\.\n>\n> \(The selection includes the removed "off"\.\).*> About the removed "old table": Put it back/s,
  );
});

test('removed words take only a note or a question, by selection or by key, and an empty one is not sent', async (t) => {
  const { page, done } = await secondRound(
    t,
    '- Drop it\n- Back it up\n- Tell us\n',
    '- Drop it\n- Tell us\n',
  );
  await select(page, 'it up');
  await page.keyboard.press('c');
  await page.getByText('Removed: it up').waitFor();
  assert.deepEqual(await page.getByRole('radiogroup').locator('label').allTextContents(), [
    'Note',
    'Question',
  ]);
  await page.keyboard.press('Escape');
  await button(page, 'Approve').waitFor();
  for (const key of [']', 'c', '?', 'Escape']) await page.keyboard.press(key);
  await button(page, 'Request changes').click();
  assert.match(
    (await done).stdout,
    /address the comment\..*lines 2–2.*> About the removed "- Back it up": \?\n$/s,
  );
});

test('earlier comments say what became of their text, and one click raises one again', async (t) => {
  const box = sandbox(t);
  writeFileSync(join(box.cwd, 'plan.md'), FIRST);
  const options = {
    args: ['plan', 'plan.md'],
    box,
    env: { CONTEXTBRIDGE_HISTORY: join(box.home, 'rounds') },
  };
  const first = await review(t, '', options);
  for (const [words, body] of [
    ['flag off', 'Turn it on.'],
    ['old table', 'Keep it.'],
    ['everyone', 'Who?'],
  ])
    await comment(first.page, words, body);
  await textbox(first.page, 'General feedback').fill('Be bolder.');
  await button(first.page, 'Request changes').click();
  await first.done;

  writeFileSync(join(box.cwd, 'plan.md'), SECOND);
  const { page, done } = await review(t, '', options);
  await page.getByText('Be bolder.').waitFor();
  await page.getByText('Who?').waitFor();
  assert.deepEqual(await page.locator('.earlier .kind').allTextContents(), [
    'changed',
    'removed',
    'unchanged',
  ]);
  await button(page, 'Raise again').last().dblclick({ force: true });
  await button(page, 'Raise again').last().click();
  assert.equal(await button(page, 'Raised').count(), 2);
  await button(page, 'Request changes').click();
  assert.match(
    (await done).stdout,
    /the comment and the general feedback.*earlier "old table": Keep it.*lines 21–21.*`everyone`\n\n> Who\?\n$/s,
  );
});

test('a space, a line break or a quote is spelled out, and does not fold away', async (t) => {
  const plan = (...parts) => parts.map((part, n) => `## Part ${n}\n\n${part}\n\n`).join('');
  const fenced = (code) => `\`\`\`sh\n${code}\n\`\`\``;
  const { page } = await secondRound(
    t,
    plan(fenced('rm -rf build/*'), fenced('# rm -rf /'), fenced('ls\nout'), 'Ship it.', 'A **b**.'),
    plan(
      fenced('rm -rf build/ *'),
      fenced('#\nrm -rf /'),
      fenced('ls\n>out'),
      '> Ship it.',
      'A  **b**.',
    ),
  );
  await page.getByText('5 changes since round 1.').waitFor();
  await button(page, 'Fold unchanged').click();
  const signs = await page
    .locator('main .sign')
    .evaluateAll((found) => found.map(({ localName, dataset }) => `${localName} ${dataset.text}`));
  assert.deepEqual(signs, ['del ·', 'ins ↵', 'ins >·']);
  assert.deepEqual(await all(page, 'ins.spaces'), [' ', ' ']);
  assert.ok((await all(page, 'ins')).includes('>'));
  assert.equal(await page.locator('.fold').count(), 0);
});

test('each counted change can be seen, under random edits', async (t) => {
  const random = seeded(FUZZ.seed);
  for (let run = 0; run < FUZZ.numRuns / 125; run++) {
    await assertChangesSeen(t, OWN_PLAN, mutated(OWN_PLAN, 40, random));
  }
});

test('an identical plan says so', async (t) => {
  const { page } = await secondRound(t, FIRST, FIRST);
  await page.getByText('This plan is identical to round 1.').waitFor();
  assert.deepEqual(await all(page, ':is(ins, del)'), []);
});

test('two 1 MB plans that share nothing: the page opens clean, says so, and can show the marks', async (t) => {
  const text = (name) =>
    Array.from({ length: 20_000 }, (_, n) =>
      `${name}${n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])} `.repeat(6),
    ).join('\n\n');
  const { page, done } = await secondRound(t, text('older'), text('newer'));
  await page.getByText('Almost all of it was rewritten').waitFor();
  assert.deepEqual(await all(page, 'ins'), []);
  await button(page, 'Clean view').click();
  await page.getByText('lines removed').waitFor();
  await button(page, 'Approve').click();
  assert.equal((await done).code, 0);
});

test('a saved round reopens read-only, with its verdict and its comments', async (t) => {
  const box = sandbox(t);
  const options = { box, env: { CONTEXTBRIDGE_HISTORY: join(box.home, 'rounds') } };
  const first = await review(t, FIRST, options);
  await comment(first.page, 'old table', 'Back it up.');
  await button(first.page, 'Approve with notes').click();
  await first.done;

  const [{ id }] = JSON.parse((await run(t, ['history', '--json'], options)).stdout);
  const { page, done } = await review(t, '', { ...options, args: ['history', id] });
  await page.getByText(/^Approved, /).waitFor();
  await page.getByText('Back it up.').waitFor();
  await select(page, 'everyone');
  await page.keyboard.press('c');
  assert.equal(
    await page.getByRole('button', { name: /^(Comment|Edit|Delete|Save|Approve.*)$/ }).count(),
    0,
  );
  await button(page, 'Close').click();
  const { code, stdout } = await done;
  assert.deepEqual([code, stdout], [0, '']);
});
