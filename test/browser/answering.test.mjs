// Choosing an option, ticking a task, and editing a block.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import axe from 'axe-core';
import {
  button,
  comment,
  focusIsVisible,
  loaded,
  openPage,
  previewIfApproved,
  requested,
  review,
  tap,
  textbox,
} from '../support/browser.mjs';
import { sandbox } from '../support/command.mjs';
import { hook } from '../support/hook.mjs';

const PLAN = `# Move orders

Cut over on Friday, after the slow backup.

## Options

- Use Redis
- Use Postgres
  - With a replica

| Region | Cost |
| --- | --- |
| Ireland | 4 |
| Ohio | 3 |

## Tasks

- [ ] Warn support
- [x] Book the window
`;
const SENTENCE = 'Cut over on Friday, after the slow backup.';
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const open = (t, browser) => review(t, PLAN, { args: ['plan', '--json'], browser });
const words = (page, text) => page.locator('main').getByText(text, { exact: true });
const source = (page) => textbox(page, 'Source');
const result = (page) => page.getByRole('group', { name: 'Result' });
const tools = (page) => page.getByRole('group', { name: 'This block' });

async function press(page, text, name) {
  await words(page, text).hover();
  await button(page, name).click();
}

/** Each comment's words, and its replacement or its body. A Delete has neither. */
async function sent(session) {
  const { comments } = await requested(session);
  assert.deepEqual(session.page.context().problems, []);
  return comments.map(({ selected, replacement, body }) => [selected, replacement ?? body]);
}

test('an item or a row is chosen by one click, and a second takes it back', async (t) => {
  const session = await open(t);
  const { page } = session;
  assert.equal(await tools(page).count(), 0);
  await press(page, 'Use Redis', 'Choose this');
  await press(page, 'Use Redis', 'Not this');
  await press(page, 'Use Postgres', 'Choose this');
  await press(page, 'With a replica', 'Not this');
  await press(page, 'With a replica', 'Not this');
  await words(page, 'Ohio').hover();
  await button(page, 'Choose this').dblclick();
  await words(page, 'Region').hover();
  assert.equal(await button(page, 'Choose this').count(), 0);
  assert.deepEqual(await sent(session), [
    ['- Use Redis', 'Not this.'],
    ['- Use Postgres', 'Choose this.'],
    ['| Ohio | 3 |', 'Choose this.'],
  ]);
});

test("a task's box is ticked as a suggestion, which a reload keeps", async (t) => {
  const session = await open(t);
  const { page } = session;
  const boxes = page.getByRole('checkbox');
  await boxes.first().dblclick();
  await boxes.last().click();
  await page.locator('input.proposed:not(:checked)').waitFor();
  await page.reload();
  await loaded(page);
  assert.deepEqual(await boxes.evaluateAll((all) => all.map((box) => box.checked)), [true, false]);
  await boxes.last().click();
  await page.keyboard.type('and so on\n');
  assert.deepEqual(await sent(session), [['[ ]', '[x]']]);
});

test('the keys choose, tick and edit, and prose does none of that', async (t) => {
  const session = await open(t);
  const { page } = session;
  const keys = async (...all) => {
    for (const key of all) await page.keyboard.press(key);
  };
  await keys('j', 'j', 'F2');
  assert.equal(await source(page).inputValue(), SENTENCE);
  await keys('Escape');
  assert.ok(await focusIsVisible(page));
  await keys('j', 'j', 'Alt+ArrowUp', 'j', 'Alt+ArrowDown', 'j', 'Alt+ArrowUp', 'Alt+ArrowUp');
  await keys('Shift+F2');
  assert.match(await source(page).inputValue(), /^## Options\n.*\| Ohio \| 3 \|$/s);
  await keys('Escape');
  await words(page, 'Warn support').hover();
  await keys('Escape');
  await words(page, 'Warn support').click();
  await keys('Alt+Enter');
  await page.keyboard.type('yea, my + 1 x\n');
  assert.deepEqual(await sent(session), [
    ['- Use Redis', 'Choose this.'],
    ['- Use Postgres', 'Not this.'],
    ['[ ]', '[x]'],
  ]);
});

test('an edited section is drawn as typed, and sent as the smallest suggestions', async (t) => {
  const session = await open(t);
  const { page } = session;
  await press(page, 'Options', 'Edit section');
  const text = await source(page).inputValue();
  const edited = text.replace('- Use Redis\n', '').replace('Ohio', '**Oregon**');
  await source(page).fill(`${edited}\n\nAsk finance.`);
  await result(page).locator('td strong', { hasText: 'Oregon' }).waitFor();
  const [box, column] = [
    await source(page).boundingBox(),
    await words(page, SENTENCE).locator('..').boundingBox(),
  ];
  assert.ok(box.width >= column.width);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  assert.ok(await focusIsVisible(page));
  await page.locator('main .proposal').first().waitFor();
  assert.deepEqual(await sent(session), [
    ['- Use Redis', ''],
    ['Ohio', '**Oregon**'],
    ['|', '|\n\nAsk finance.'],
  ]);
});

test('an open edit goes on at its caret after a reload, and goes with the verdict', async (t) => {
  const session = await open(t);
  const { page } = session;
  await press(page, SENTENCE, 'Edit this block');
  await source(page).evaluate((box) => box.setSelectionRange(12, 18));
  await page.keyboard.type('Mon');
  await page.reload({ waitUntil: 'domcontentloaded' });
  await page.keyboard.type('day at once');
  await loaded(page);
  assert.ok(await focusIsVisible(page));
  assert.deepEqual(await sent(session), [['Friday', 'Monday at once']]);
});

test("an edit starts from its block's suggestions, and each step has a way back", async (t) => {
  const session = await open(t);
  const { page } = session;
  await comment(page, 'Friday', 'Nobody is in.', { kind: 'Replace', replacement: 'Monday' });
  await comment(page, 'slow', '', { kind: 'Replace', replacement: 'full' });
  const before = await previewIfApproved(page);
  const edit = async () => {
    await page.locator('main p').first().hover();
    await button(page, 'Edit this block').click();
    assert.equal(await source(page).inputValue(), 'Cut over on Monday, after the full backup.');
  };
  await edit();
  await page.keyboard.press('Escape');
  assert.equal(await previewIfApproved(page), before);
  await edit();
  await source(page).fill('Nonsense');
  await button(page, 'Discard').click();
  assert.equal(await previewIfApproved(page), before);

  await edit();
  await source(page).fill('Switch over on Monday, after the full backup.');
  await button(page, 'Save').click();
  await page.keyboard.press('F2');
  await source(page).fill('');
  await button(page, 'Revert').click();
  await page.keyboard.press('Delete');
  await button(page, 'Undo').click();
  assert.deepEqual(await sent(session), [
    ['Cut', 'Switch'],
    ['Friday', 'Nobody is in.'],
    ['Friday', 'Monday'],
    ['slow', 'full'],
  ]);
});

test('Undo after Discard brings the edit back in the place of what it took in', async (t) => {
  const session = await open(t);
  const { page } = session;
  await comment(page, 'Friday', '', { kind: 'Replace', replacement: 'Monday' });
  await page.locator('main p').first().hover();
  await button(page, 'Edit this block').click();
  await source(page).fill(SENTENCE.replace('Friday', 'Tuesday'));
  await button(page, 'Discard').click();
  await button(page, 'Undo').click();
  assert.deepEqual(await sent(session), [['Friday', 'Tuesday']]);
});

test('an open edit can be copied after the command is killed', async (t) => {
  const { page, child } = await open(t, { permissions: ['clipboard-read', 'clipboard-write'] });
  await press(page, SENTENCE, 'Edit this block');
  await source(page).fill(SENTENCE.replace('Friday', 'Monday'));
  child.kill('SIGKILL');
  await button(page, 'Copy feedback').click();
  await page.getByText('Feedback copied').waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(
    copied,
    /Selected: `Friday`\n\nSuggested: replace the selection with:\n\n```\nMonday/,
  );
});

test('with several files, one of which changes under an edit, nothing goes astray', async (t) => {
  const box = sandbox(t);
  writeFileSync(join(box.cwd, 'a.md'), '# A\n\n- One\n');
  writeFileSync(join(box.cwd, 'b.md'), PLAN);
  const session = await review(t, undefined, { args: ['open', 'a.md', 'b.md', '--json'], box });
  const { page } = session;
  await press(page, 'Use Redis', 'Choose this');
  await press(page, SENTENCE, 'Edit this block');
  await source(page).fill(SENTENCE.replace('Friday', 'Monday'));
  writeFileSync(join(box.cwd, 'b.md'), `Draft.\n\n${PLAN}`);
  await page.getByRole('button', { name: /new text/ }).click();
  await page.getByText('Draft.').waitFor();
  const { comments } = await requested(session);
  assert.deepEqual(
    comments.map(({ path, startLine, selected }) => [path, startLine, selected]),
    [
      ['b.md', 5, 'Friday'],
      ['b.md', 9, '- Use Redis'],
    ],
  );
});

test('Edit takes a whole fence, table or item, and refuses too long a section', async (t) => {
  const fence = '```sh\nmake\nmake test\n```';
  const nested = '    - Inner\n      - Deeper';
  const long = `# Long\n\n${`${'word '.repeat(200)}\n\n`.repeat(70)}`;
  const { page } = await review(
    t,
    `# A\n\n${fence}\n\n|a|\n|-|\n|b|\n\n- Outer\n${nested}\n\n${long}`,
  );
  for (const [shown, expected, drawn] of [
    ['make test', fence, 'pre'],
    ['b', '|a|\n|-|\n|b|', 'table'],
    ['Inner', nested, 'li li'],
  ]) {
    await press(page, shown, 'Edit this block');
    assert.equal(await source(page).inputValue(), expected);
    await result(page).locator(drawn).waitFor();
    await page.keyboard.press('Escape');
  }
  await press(page, 'Long', 'Edit section');
  await page.getByText('Edit takes up to 64,000 characters.').waitFor();
  assert.equal(await button(page, 'Approve').count(), 1);
});

test('the result draws diagrams and formulas', async (t) => {
  const { page } = await open(t);
  await press(page, SENTENCE, 'Edit this block');
  await source(page).fill('$$\na^2\n$$\n\n```mermaid\ngraph LR\nA-->B\n```');
  await result(page).locator('.formula').waitFor();
  await result(page)
    .getByRole('img', { name: /diagram/ })
    .waitFor();
  assert.deepEqual(page.context().problems, []);
});

test('the pointer can travel from a row of a wide table to its tools', async (t) => {
  const row = `|one|${'supercalifragilistic|'.repeat(8)}`;
  const table = `|${'head|'.repeat(9)}\n|${'-|'.repeat(9)}\n${row}`;
  const session = await review(t, `# A\n\n${table}\n`, { args: ['plan', '--json'] });
  const { page } = session;
  await words(page, 'one').hover();
  const { x, y, width, height } = await button(page, 'Not this').boundingBox();
  await page.mouse.move(x - 80, y + height / 2);
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 45 });
  await page.mouse.down();
  await page.mouse.up();
  assert.deepEqual(await sent(session), [[row, 'Not this.']]);
});

test('by touch, with a raised keyboard, and with no verdict near the editor', async (t) => {
  const session = await open(t, PHONE);
  const { page } = session;
  await tap(words(page, 'Use Redis'));
  await tap(button(page, 'Choose this'));
  await tap(page.getByRole('checkbox').first());
  await tap(words(page, SENTENCE));
  await tap(button(page, 'Edit this block'));
  await page.setViewportSize({ width: 390, height: 420 });
  await source(page).fill(`${SENTENCE}${'\nMore.'.repeat(9)}`);
  const save = await button(page, 'Save').boundingBox();
  const approve = await button(page, 'Approve with notes').boundingBox();
  assert.ok(save.y > approve.y + approve.height + 100 && save.y + save.height <= 420);
  await tap(button(page, 'Save'));
  await page.waitForTimeout(450);
  assert.deepEqual(await sent(session), [
    ['backup.', `backup.${'\nMore.'.repeat(9)}`],
    ['- Use Redis', 'Choose this.'],
    ['[ ]', '[x]'],
  ]);
});

test("Claude Code's hook hands back the edited plan, exactly as it was previewed", async (t) => {
  const running = hook(t, 'claude', [{ plan: PLAN }]);
  const page = await openPage(t, await running.link);
  await page.getByRole('checkbox').first().click();
  await press(page, 'Use Postgres', 'Choose this');
  await press(page, SENTENCE, 'Edit this block');
  await source(page).fill('Wait.\n\nCut over on Monday.');
  const previewed = await previewIfApproved(page);
  await button(page, 'Approve with notes').click();
  const { decision } = JSON.parse((await running.done).stdout).hookSpecificOutput;
  assert.equal(decision.updatedInput.plan, previewed);
  const [notes, plan] = previewed.split('\n---\n\n');
  assert.equal(plan, PLAN.replace(SENTENCE, 'Wait.\n\nCut over on Monday.').replace('[ ]', '[x]'));
  assert.match(notes, /\(lines 10–10\)\n\n```\n- Use Postgres\n```\n\n> Choose this\.\n$/);
  assert.doesNotMatch(notes, /Suggested/);
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
]) {
  test(`axe finds nothing in the tools and the editor: ${colorScheme}, ${width} px`, async (t) => {
    const { page } = await open(t, { colorScheme, viewport: { width, height: 900 } });
    await page.evaluate(axe.source);
    const violations = () =>
      page.evaluate(async () => {
        const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
        const found = await window.axe.run({ runOnly, iframes: false, preload: false });
        return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      });
    await words(page, 'Warn support').click();
    await button(page, 'Choose this').click();
    assert.deepEqual(await violations(), []);
    await words(page, 'Tasks').click();
    await button(page, 'Edit section').click();
    assert.deepEqual(await violations(), []);
    await page.keyboard.type(' now');
    await button(page, 'Save').click();
    assert.deepEqual(await violations(), []);
  });
}
