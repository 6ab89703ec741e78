// The review from start to end, and each way in which it can be interrupted.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import {
  button,
  comment,
  halfType,
  loaded,
  newProfile,
  review,
  select,
  textbox,
} from '../support/browser.mjs';
import { start, until } from '../support/command.mjs';

const PLAN =
  '# Ship it\n\nKeep the flag off, measure, then keep the flag off.\n\n- Drop the old table\n';
const clipboard = { permissions: ['clipboard-read', 'clipboard-write'] };
/** All that the page has stored of its draft. */
const draft = (page) =>
  page.evaluate(() =>
    Object.entries(localStorage).flatMap(([key, value]) => (key.includes(':draft:') ? value : [])),
  );

test('Request changes gives the feedback, as previewed, and nothing leaves the machine or stays on it', async (t) => {
  const { link, done, box } = start(t, ['plan'], { input: PLAN });
  const page = await (await newProfile(t)).newPage();
  const asked = [];
  page.on('request', (request) =>
    asked.push(`${request.method()} ${new URL(request.url()).origin}`),
  );
  await page.goto(await link);
  await loaded(page);
  const { origin } = new URL(await link);
  assert.equal(page.url(), `${origin}/`);
  assert.equal(await page.title(), 'Review · project · round 1');

  await button(page, 'Request changes').click();
  await page.getByText('Say what should change').waitFor();
  await comment(page, 'the flag off', 'Turn it on.', { nth: 2 });
  await textbox(page, 'General feedback').fill('Two deploys.');
  await button(page, 'Preview what the agent gets').click();
  const previewed = await page.locator('dialog pre').textContent();
  await page.keyboard.press('Escape');
  await button(page, 'Request changes').click();
  await page.getByRole('heading', { name: 'Changes requested' }).waitFor();

  const { code, stdout } = await done;
  assert.equal(code, 0);
  assert.equal(stdout, previewed);
  assert.match(stdout, /^# Plan review: changes requested\n/);
  assert.match(
    stdout,
    /> Two deploys\.\n\n## Comment \(lines 3–3\)\n.*Selected: `the flag off` \(2nd of 2\)\n\n> Turn it on\.\n$/s,
  );
  assert.deepEqual([...new Set(asked)], [`GET ${origin}`, `POST ${origin}`]);
  assert.deepEqual(
    [box.home, box.cwd, box.tmp].flatMap((folder) => readdirSync(folder)),
    [],
  );
  await until(async () => (await draft(page)).length === 0);
  assert.deepEqual(page.context().problems, []);
});

test('Approve approves, and the page then tries to close its tab', async (t) => {
  const { page, done } = await review(t, PLAN);
  await page.evaluate(() =>
    Object.assign(window, { close: () => Object.assign(window, { closing: true }) }),
  );
  await button(page, 'Approve').click();
  assert.match((await done).stdout, /^# Plan review: approved\n/);
  await page.getByText('The agent can go on.').waitFor();
  await page.waitForFunction(() => window.closing);
});

test('a half-typed comment goes with Approve, as a note', async (t) => {
  const { page, done } = await review(t, PLAN);
  await halfType(page, 'old table', 'Back it up fi');
  await button(page, 'Approve with notes').click();
  assert.match((await done).stdout, /^# Plan review: approved\n.*> Back it up fi\n$/s);
});

test('Cancel review exits 130 with nothing on stdout', async (t) => {
  const { page, done } = await review(t, PLAN);
  await comment(page, 'measure', 'How?');
  await button(page, 'Cancel review').click();
  const { code, stdout } = await done;
  assert.deepEqual([code, stdout], [130, '']);
  await button(page, 'Copy feedback').waitFor();
});

for (const [name, stop, exit] of [
  ['Ctrl-C', (child) => child.kill('SIGINT'), 130],
  ['SIGTERM', (child) => child.kill('SIGTERM'), 143],
  ['SIGKILL', (child) => child.kill('SIGKILL'), null],
  ['a closed stdout', (child) => child.stdout.destroy(), 1],
]) {
  test(`after ${name} the page says so, keeps everything, offers a copy and warns before it is left`, async (t) => {
    const { page, done, child } = await review(t, PLAN, { browser: clipboard });
    await comment(page, 'measure', 'How?');
    await halfType(page, 'old table', 'Half typ');
    stop(child);
    const { code, stdout } = await done;
    assert.deepEqual([code, stdout], [exit, '']);
    await page.getByRole('alert').getByRole('button', { name: 'Copy feedback' }).click();
    await page.getByText('Feedback copied.').waitFor();
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /^# Plan review: changes requested\n.*> How\?.*> Half typ\n$/s,
    );
    assert.ok(await button(page, 'Approve with notes').isDisabled());
    await page.keyboard.press('Escape');
    await textbox(page, 'General feedback').fill('Not copied yet');
    const [warning] = await Promise.all([
      page.waitForEvent('dialog'),
      page.close({ runBeforeUnload: true }),
    ]);
    assert.equal(warning.type(), 'beforeunload');
    await warning.accept();
  });
}

test('drafts survive a reload and a closed tab, sealed, and a deleted one stays deleted', async (t) => {
  const { page, done, link } = await review(t, PLAN);
  await comment(page, 'measure', 'Secret words');
  await textbox(page, 'General feedback').fill('Overall');
  await halfType(page, 'old table', 'Half typ');
  await page.reload();
  await loaded(page);
  assert.equal(await textbox(page, 'Comment').inputValue(), 'Half typ');
  const stored = await draft(page);
  assert.notDeepEqual(stored, []);
  assert.doesNotMatch([...stored, ...stored.map(atob)].join(), /Secret|Overall|Half/);

  await page.close();
  const again = await page.context().newPage();
  await again.goto((await link).split('#')[0]);
  await again.getByText('Secret words').waitFor();
  await button(again, 'Discard').click();
  await button(again, 'Delete').click();
  await again.reload();
  await until(async () => (await textbox(again, 'General feedback').inputValue()) === 'Overall');
  await button(again, 'Request changes').click();
  assert.match((await done).stdout, /## General feedback\n\n> Overall\n$/);
});

test('two tabs of one browser share one draft', async (t) => {
  const { page, done, link } = await review(t, PLAN);
  const other = await page.context().newPage();
  await other.goto(await link);
  await loaded(other);
  await comment(page, 'measure', 'From one');
  await other.getByRole('article').getByText('From one').waitFor();
  await comment(other, 'old table', 'From two');
  await page.getByRole('article').getByText('From two').waitFor();
  await button(page, 'Request changes').click();
  assert.match((await done).stdout, /From one.*From two/s);
  await other.getByRole('heading', { name: 'Changes requested' }).waitFor();
});

test('an editor keeps its focus while another tab saves a comment', async (t) => {
  const { page, done, link } = await review(t, PLAN);
  const other = await page.context().newPage();
  await other.goto(await link);
  await loaded(other);
  await select(page, 'measure');
  await page.keyboard.press('c');
  await page.keyboard.type('half');
  await other.getByRole('article').getByText('half').waitFor();
  await comment(other, 'old table', 'From two');
  await page.getByRole('article').getByText('From two').waitFor();
  await page.keyboard.type(' six more');
  await button(page, 'Request changes').click();
  assert.match((await done).stdout, /> half six more\n.*From two/s);
});

test('another browser is told to wait, and gets the review when the first has closed it', async (t) => {
  const { page, done, link } = await review(t, PLAN);
  const other = await (await newProfile(t)).newPage();
  await other.goto((await link).split('#')[0]);
  await other.getByText('contextbridge link').waitFor();
  await other.goto(await link);
  await other.getByText('Close it there first.').waitFor();
  assert.doesNotMatch(await other.content(), /Ship it/);
  await page.close();
  await button(other, 'Approve').click();
  assert.match((await done).stdout, /^# Plan review: approved/);
});

test('the review is still there after a sleep that broke the connection', async (t) => {
  const { page, done } = await review(t, PLAN);
  await comment(page, 'measure', 'How?');
  await page.context().setOffline(true);
  await page.evaluate(() => window.stop());
  await page.getByRole('alert').waitFor();
  await page.context().setOffline(false);
  await button(page, 'Request changes').click();
  assert.match((await done).stdout, /> How\?/);
});

test("on a fixed port, the next review starts with none of the last one's drafts", async (t) => {
  const { page, done, link, child } = await review(t, PLAN);
  await comment(page, 'measure', 'Old run');
  child.kill('SIGKILL');
  await done;
  const next = start(t, ['plan', '--port', new URL(await link).port], { input: '# Second\n' });
  page.on('dialog', (warning) => warning.accept());
  await page.goto(await next.link);
  await page.getByRole('heading', { name: 'Second' }).waitFor();
  await loaded(page);
  await button(page, 'Approve').click();
  assert.doesNotMatch((await next.done).stdout, /Old run/);
});

test('with no WebCrypto and no clipboard, as on plain HTTP, drafts are sealed all the same', async (t) => {
  const { link, child } = start(t, ['plan'], { input: PLAN });
  const page = await (await newProfile(t)).newPage();
  await page.addInitScript(
    () => delete Crypto.prototype.subtle && delete Navigator.prototype.clipboard,
  );
  await page.goto(await link);
  await loaded(page);
  await comment(page, 'measure', 'Plain words');
  await page.reload();
  await page.getByText('Plain words').waitFor();
  assert.doesNotMatch((await draft(page)).map(atob).join(), /Plain/);
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  child.kill();
  await button(page, 'Copy feedback').click();
  assert.match(await page.locator('dialog pre').textContent(), /> Plain words/);
});
