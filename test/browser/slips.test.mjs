// Slips of the hand send nothing and lose nothing.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  button,
  comment,
  focusIsVisible,
  halfType,
  loaded,
  requested,
  review,
  select,
  tap,
  textbox,
} from '../support/browser.mjs';
import { sandbox } from '../support/command.mjs';

const STEPS = Array.from({ length: 80 }, (_, n) => `Step ${n + 1} moves table t${n + 1}x.`);
const PLAN = `# Ship it\n\n${STEPS.join('\n\n')}\n`;
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const PROSE = 'remove this, fix the log; undo every vague step\n';

const open = (t, browser, text = PLAN) => review(t, text, { args: ['plan', '--json'], browser });
const bodies = async (session) => (await requested(session)).comments.map(({ body }) => body);

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test('after a reload the sentence goes on in its box, which is in view', async (t) => {
  const session = await open(t);
  const { page } = session;
  await halfType(page, 't60x', 'Please ');
  await page.evaluate(() => scrollTo(0, 0));
  await page.reload({ waitUntil: 'domcontentloaded' });
  await page.keyboard.type('remove this step');
  await loaded(page);
  assert.equal(session.child.exitCode, null);
  assert.equal(await textbox(page, 'Comment').inputValue(), 'Please remove this step');
  assert.ok(await focusIsVisible(page));
  assert.deepEqual(await bodies(session), ['Please remove this step']);
});

test('after a reload, general feedback goes on in its box too', async (t) => {
  const { page } = await open(t);
  await textbox(page, 'General feedback').pressSequentially('Too ');
  await page.reload({ waitUntil: 'domcontentloaded' });
  await page.keyboard.type('vague');
  await loaded(page);
  assert.equal(await textbox(page, 'General feedback').inputValue(), 'Too vague');
});

test('prose typed outside a box sends, deletes and edits nothing, wherever the focus is', async (t) => {
  const session = await open(t);
  const { page } = session;
  await textbox(page, 'General feedback').fill('Overall');
  await comment(page, 't1x', 'Saved');
  await page.keyboard.type(PROSE);
  await select(page, 't70x');
  await page.keyboard.type(PROSE);
  for (const name of ['Approve with notes', 'Request changes', 'Cancel review', 'Delete', 'Edit']) {
    await button(page, name).focus();
    await page.keyboard.type(' this way\n');
  }
  assert.equal(session.child.exitCode, null);
  const { general, comments } = await requested(session);
  assert.deepEqual([general, ...comments.map(({ body }) => body)], ['Overall', 'Saved']);
});

for (const height of [420, 844]) {
  test(`at 390×${height}, no verdict is near the editor's buttons`, async (t) => {
    const session = await open(t, { ...PHONE, viewport: { width: 390, height } });
    const { page } = session;
    await halfType(page, 't2x', 'one\ntwo\nthree\nfour');
    const save = await centreOf(button(page, 'Save'));
    const approve = await centreOf(button(page, 'Approve with notes'));
    assert.ok(save[1] < height && Math.abs(save[1] - approve[1]) > 200);
    await page.touchscreen.tap(...save);
    await page.touchscreen.tap(...save);
    await button(page, '1 comment').waitFor();
    assert.deepEqual(await bodies(session), ['one\ntwo\nthree\nfour']);
  });
}

test('in a wide window the editor stays in view, and away from the verdicts', async (t) => {
  const { page } = await open(t);
  await halfType(page, 't3x', 'Here');
  await page.mouse.wheel(0, 2000);
  await page.waitForFunction(() => scrollY > 1500);
  const [, save] = await centreOf(button(page, 'Save'));
  assert.ok(save > 200 && save < 900);
  await page.keyboard.type(' still');
  assert.equal(await textbox(page, 'Comment').inputValue(), 'Here still');
});

test('Tab and Enter from the box save', async (t) => {
  const session = await open(t);
  await halfType(session.page, 't1x', 'Keep me');
  await session.page.keyboard.press('Tab');
  await session.page.keyboard.press('Enter');
  await button(session.page, 'Edit').waitFor();
  assert.deepEqual(await bodies(session), ['Keep me']);
});

test('a double tap deletes one comment, and every deletion can be undone by touch', async (t) => {
  const session = await open(t, PHONE);
  const { page } = session;
  for (const n of [1, 2, 3]) await comment(page, `t${n}x`, `Note ${n}`);
  await button(page, '3 comments').tap();
  const at = await centreOf(button(page, 'Delete').last());
  await page.touchscreen.tap(...at);
  await page.touchscreen.tap(...at);
  assert.equal(await page.getByRole('article').count(), 2);
  await tap(button(page, 'Delete').first());
  await page.reload();
  for (const count of [1, 2]) {
    await button(page, count === 1 ? '1 comment' : '2 comments').waitFor();
    await tap(button(page, 'Undo'));
  }
  assert.deepEqual(await bodies(session), ['Note 1', 'Note 2', 'Note 3']);
});

test('a double click on Edit only opens the editor', async (t) => {
  const session = await open(t);
  const { page } = session;
  await comment(page, 't5x', 'A note');
  await button(page, 'Edit').dblclick();
  await page.keyboard.type(', longer');
  const { comments } = await requested(session);
  assert.deepEqual([comments[0].kind, comments[0].body], ['comment', 'A note, longer']);
});

test('a typed replacement is kept through a switch to Note', async (t) => {
  const session = await open(t);
  const { page } = session;
  for (const [words, note] of [
    ['t1x', 'Rename it.'],
    ['t2x', ''],
  ]) {
    await halfType(page, words, note);
    await page.getByRole('radio', { name: 'Replace' }).check();
    await textbox(page, 'Replacement').fill(`new ${words}`);
    await page.getByRole('radio', { name: 'Note' }).check();
  }
  const [first, second] = (await requested(session)).comments;
  assert.equal(first.body, 'Rename it.\n\nPossible wording: new t1x');
  assert.deepEqual([second.kind, second.replacement], ['replace', 'new t2x']);
});

test('Revert works after a reload, and a saved edit can be undone and redone', async (t) => {
  const session = await open(t);
  const { page } = session;
  const card = page.getByRole('article');
  await comment(page, 't1x', 'First words');
  await button(page, 'Edit').click();
  await textbox(page, 'Comment').fill('Second words');
  await page.reload();
  await button(page, 'Revert').click();
  await card.getByText('First words').waitFor();
  await button(page, 'Undo').click();
  await card.getByText('Second words').waitFor();
  await button(page, 'Redo').click();
  assert.deepEqual(await bodies(session), ['First words']);
});

test('the focus is always somewhere visible, and j starts on the screen', async (t) => {
  const { page } = await open(t);
  const steps = {
    'deleting a comment': () => button(page, 'Delete').press('Enter'),
    undoing: () => button(page, 'Undo').press('Enter'),
    'the source view': async () => {
      await page.keyboard.press('j');
      await page.keyboard.press('s');
    },
    'leaving a box': () => textbox(page, 'General feedback').press('Escape'),
    'saving in a narrow window': async () => {
      await page.setViewportSize({ width: 800, height: 900 });
      await comment(page, 't4x', 'Narrow');
    },
  };
  await comment(page, 't2x', 'A note');
  for (const [name, step] of Object.entries(steps)) {
    await step();
    assert.ok(await focusIsVisible(page), name);
  }
  await page.keyboard.press('j');
  const scrolled = page.evaluate(
    () => new Promise((resolve) => addEventListener('scrollend', () => scrollY > 600 && resolve())),
  );
  await page.keyboard.press('PageDown');
  await scrolled;
  await page.keyboard.press('j');
  assert.ok(await page.evaluate(() => scrollY > 600));
  assert.ok(await focusIsVisible(page));
});

for (const [layout, key, code] of [
  ['Russian', 'с', 'KeyC'],
  ['Hebrew', 'ב', 'KeyC'],
  ['Dvorak', 'c', 'KeyI'],
]) {
  test(`c starts a comment on a ${layout} layout`, async (t) => {
    const { page } = await open(t);
    await select(page, 't1x');
    await page.locator('body').dispatchEvent('keydown', { key, code });
    await textbox(page, 'Comment').waitFor();
  });
}

test('single keys stay off after a reload, and can be off by a setting', async (t) => {
  async function assertOff(page) {
    await select(page, 't1x');
    await page.keyboard.press('c');
    await button(page, 'Keys').click();
    assert.ok(!(await page.getByRole('checkbox', { name: 'Use single keys' }).isChecked()));
    assert.equal(await page.getByRole('article', { includeHidden: true }).count(), 0);
  }
  const { page } = await open(t);
  await page.keyboard.press('?');
  await page.getByRole('checkbox', { name: 'Use single keys' }).uncheck();
  await page.reload();
  await loaded(page);
  await assertOff(page);

  const box = sandbox(t);
  const folder = join(box.home, '.config', 'contextbridge');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'config.json'), '{ "singleKeys": false }');
  await assertOff((await review(t, PLAN, { box })).page);
});

test('a deletion that ends inside a link or bold text leaves the markup whole', async (t) => {
  const text = 'Read [the old guide](a.md) first.\n\nThen **drop the table** at once.\n';
  const session = await open(t, undefined, text);
  await comment(session.page, 'Read the', '', { kind: 'Delete' });
  await comment(session.page, 'table at', '', { kind: 'Delete' });
  const lines = text.split('\n');
  const left = (await requested(session)).comments.map(({ startLine, selected, replacement }) =>
    lines[startLine - 1].replace(selected, replacement ?? ''),
  );
  assert.deepEqual(left, ['[ old guide](a.md) first.', 'Then **drop the** once.']);
});

test('a phone shows how to comment, and its preview fits', async (t) => {
  const { page } = await open(t, PHONE);
  await page.getByText('Select any text').waitFor();
  await comment(page, 't1x', 'A note');
  await button(page, 'Preview what the agent gets').tap();
  const title = await page.getByRole('heading', { name: 'What the agent gets' }).boundingBox();
  const toggle = await page.getByRole('radiogroup', { name: 'Verdict' }).boundingBox();
  assert.ok(toggle.y >= title.y + title.height && toggle.x + toggle.width <= 390);
});

for (const width of [390, 700, 1400]) {
  test(`at ${width} px, no verdict moves when the first word is written`, async (t) => {
    const { page, done } = await open(t, { viewport: { width, height: 800 } });
    const edges = () =>
      page
        .getByRole('button', { name: /^(Cancel review|Request changes|Approve.*)$/ })
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const before = await edges();
    const onRequest = [before[1].right - 4, before[1].top + 10];
    await page.mouse.click(...onRequest);
    await page.keyboard.type('No.');
    assert.deepEqual(await edges(), before);
    await page.mouse.click(...onRequest);
    assert.equal(JSON.parse((await done).stdout).verdict, 'changes_requested');
  });
}

test('a c in the middle of a stray sentence opens no box for the rest of it', async (t) => {
  const { page } = await open(t);
  await select(page, 't1x');
  await button(page, 'Comment').waitFor();
  await page.keyboard.type('do not change this');
  await page.getByText('press Comment first').waitFor();
  assert.equal(await page.getByRole('article').count(), 0);
});
