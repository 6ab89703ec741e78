// The page tells the truth about its answer and its drafts, whatever happens around it.
import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  button,
  comment,
  halfType,
  loaded,
  newProfile,
  requested,
  review,
  textbox,
} from '../support/browser.mjs';
import { sandbox, start, until } from '../support/command.mjs';

const PLAN =
  '# Ship it\n\nKeep the flag off, then measure the load.\n\nDrop the old table tonight.\n';
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();
const alert = (page, words) => page.getByRole('alert').getByText(words).waitFor();

async function anotherTab({ page, link }) {
  const tab = await page.context().newPage();
  await tab.goto(await link);
  await loaded(tab);
  return tab;
}

/** Gives the kind of question that leaving the page raises, and stays. */
async function questionOn(page, leave) {
  const [dialog] = await Promise.all([page.waitForEvent('dialog'), leave()]);
  await dialog.dismiss();
  return dialog.type();
}

async function openFile(t) {
  const box = sandbox(t);
  const path = join(box.cwd, 'p.md');
  writeFileSync(path, PLAN);
  return { ...(await review(t, '', { args: ['open', 'p.md', '--json'], box })), path };
}

test('a file that has changed is not approved, and the page offers its new text', async (t) => {
  const session = await openFile(t);
  const { page, path, child, done } = session;
  await comment(page, 'old table', 'Back it up.');
  // The press must come before the page hears of the change.
  await page.route('**/submit', (route) => {
    appendFileSync(path, '\nAlso drop the backups.\n');
    route.continue();
  });
  await button(page, 'Approve with notes').click();
  await alert(page, 'has changed');
  assert.equal(child.exitCode, null);
  await page.unroute('**/submit');

  await button(page, 'Show the new text').click();
  await page.locator('main ins', { hasText: 'Also drop the backups.' }).waitFor();
  await button(page, 'Approve with notes').click();
  const { verdict, comments } = JSON.parse((await done).stdout);
  assert.deepEqual([verdict, comments[0].selected], ['approved', 'old table']);
});

test('comments follow a changed file through a reload and into another tab', async (t) => {
  const session = await openFile(t);
  const { page, path } = session;
  const other = await anotherTab(session);
  await comment(page, 'old table', 'Back it up.');
  await comment(page, 'measure', 'How?');
  await halfType(page, 'Ship it', 'Half');
  writeFileSync(path, '# Ship it\n\nA new start.\n\nMore.\n\nDrop the old table tonight.\n');
  await alert(other, 'has changed');
  await page.reload();
  await page.locator('main ins').first().waitFor();
  await button(other, 'Show the new text').click();
  await other.getByText('A new start.').waitFor();

  const { general, comments } = await requested({ ...session, page: other });
  assert.match(general, /"measure": How\?$/);
  assert.deepEqual(
    comments.map(({ body, startLine, selected }) => [body, startLine, selected]),
    [
      ['Half', 1, 'Ship it'],
      ['Back it up.', 7, 'old table'],
    ],
  );
});

test('when the connection drops after the answer has left, the page says that it does not know', async (t) => {
  const { link, done } = start(t, ['plan'], { input: PLAN });
  const page = await (await newProfile(t)).newPage();
  await page.route('**/presence', () => {});
  await page.route('**/submit', async (route) => {
    await route.fetch();
    await route.abort();
  });
  await page.goto(await link);
  await button(page, 'Approve').click();
  assert.match((await done).stdout, /^# Plan review: approved/);
  await alert(page, 'does not know');
  assert.equal(await page.getByText('Not sent').count(), 0);
});

test('any number of tabs can be open, and each tells how the review ended', async (t) => {
  const session = await review(t, PLAN);
  await comment(session.page, 'measure', 'How?');
  const tabs = [session.page];
  while (tabs.length < 8) tabs.push(await anotherTab(session));
  await button(tabs[7], 'Approve with notes').click();
  assert.match((await session.done).stdout, /^# Plan review: approved.*How\?/s);
  for (const tab of tabs.slice(0, 7)) await heading(tab, 'Approved');
});

test('while the command is suspended the page says that it is sending, and takes no edit', async (t) => {
  const { page, child, done } = await review(t, PLAN, { args: ['plan', '--timeout', '600'] });
  await page
    .getByRole('timer')
    .getByText(/^9:5\d left$/)
    .waitFor();
  await halfType(page, 'measure', 'Sent');
  child.kill('SIGSTOP');
  t.after(() => child.kill('SIGCONT'));
  await button(page, 'Approve with notes').click();
  await page.getByText('Sending…').waitFor();
  await alert(page, 'It may be suspended');
  await textbox(page, 'Comment').pressSequentially(' late');
  await textbox(page, 'General feedback').pressSequentially('late');
  assert.equal(await textbox(page, 'Comment').inputValue(), 'Sent');
  assert.equal(await textbox(page, 'General feedback').inputValue(), '');
  child.kill('SIGCONT');
  assert.match((await done).stdout, /> Sent\n$/);
  await heading(page, 'Approved');
});

test('the browser asks before unsent comments are left, also after Cancel review', async (t) => {
  const { page } = await review(t, PLAN);
  await comment(page, 'measure', 'How?');
  assert.equal(await questionOn(page, () => page.close({ runBeforeUnload: true })), 'beforeunload');
  await button(page, 'Cancel review').click();
  await heading(page, 'Review cancelled');
  const reload = () => page.evaluate(() => void setTimeout(() => location.reload()));
  assert.equal(await questionOn(page, reload), 'beforeunload');
});

test("pasting a dead page's feedback into a new one restores each comment, once", async (t) => {
  const first = await review(t, PLAN, { browser: CLIPBOARD });
  await comment(first.page, 'the', 'Which?', { nth: 2, kind: 'Question' });
  await comment(first.page, 'tonight', 'Later.', { kind: 'Replace', replacement: 'in May' });
  await comment(first.page, 'old', '', { kind: 'Delete' });
  await textbox(first.page, 'General feedback').fill('Overall');
  first.child.kill('SIGKILL');
  await button(first.page, 'Copy feedback').click();
  await first.page.getByText('Feedback copied.').waitFor();
  const copied = await first.page.evaluate(() => navigator.clipboard.readText());

  const second = await review(t, PLAN, { browser: CLIPBOARD });
  await second.page.evaluate((text) => navigator.clipboard.writeText(text), copied);
  await second.page.keyboard.press('Control+v');
  await second.page.getByText('Restored 3 comments.').waitFor();
  await textbox(second.page, 'General feedback').press('Control+v');
  await button(second.page, 'Request changes').click();
  assert.equal((await second.done).stdout, copied);
});

test('with no comments there is no feedback to copy', async (t) => {
  const { page, child } = await review(t, PLAN);
  child.kill('SIGKILL');
  await page.getByRole('alert').waitFor();
  assert.equal(await button(page, 'Copy feedback').count(), 0);
  await button(page, 'Preview what the agent gets').click();
  assert.doesNotMatch(await page.getByRole('dialog').textContent(), /You MUST answer \./);
});

test("with storage full, the page says so beforehand, and the opener's link survives a reload", async (t) => {
  const box = sandbox(t);
  const seen = join(box.root, 'seen');
  const opener = join(box.root, 'opener');
  writeFileSync(seen, '');
  writeFileSync(opener, `#!/bin/sh\necho "$1" > '${seen}'\n`, { mode: 0o755 });
  const { done } = start(t, ['plan'], { input: PLAN, box, env: { BROWSER: opener } });
  const link = await until(() => readFileSync(seen, 'utf8').trim());
  const page = await (await newProfile(t)).newPage();
  await page.addInitScript(() => {
    for (let size = 2 ** 23, n = 0; size >= 1; ) {
      try {
        localStorage.setItem(`${localStorage.length} ${n++}`, '-'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await page.goto(link);
  await alert(page, 'Drafts are not kept');
  await page.reload();
  await button(page, 'Approve').click();
  assert.equal((await done).code, 0);
});

test("the tab's title gives the project, the branch and the round, and no word of the text", async (t) => {
  const box = sandbox(t);
  mkdirSync(join(box.cwd, '.git'));
  writeFileSync(join(box.cwd, '.git', 'HEAD'), 'ref: refs/heads/feat/limits\n');
  writeFileSync(join(box.cwd, 'old.md'), '# Ship\n');
  const { page } = await review(t, PLAN, { args: ['plan', '--previous', 'old.md'], box });
  assert.equal(await page.title(), 'Review · project · feat/limits · round 2');
});
