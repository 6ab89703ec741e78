// A review of several files.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from '../support/accessibility.mjs';
import {
  button,
  comment,
  focusIsVisible,
  halfType,
  loaded,
  requested,
  review,
  select,
} from '../support/browser.mjs';
import { checkExactness } from '../support/exactness.mjs';
import { project, write } from '../support/project.mjs';

const filler = (name) =>
  Array.from({ length: 40 }, (_, n) => `Paragraph ${n} of the ${name}.`).join('\n\n');

const FILES = {
  'specs/tasks.md': `# Tasks\n\n${filler('tasks')}\n\n## Last task\n\nRun \`git push -f\`.\n`,
  'specs/plan.md': `# Plan\n\nSee [the last task](tasks.md#last-task).\n\n${filler('plan')}\n`,
  'specs/spec.md': '# Spec\n\nLimit each tenant.\n',
  'specs/api/schema.json': '{ "limit": 10 }\n',
  'specs/empty.md': '',
  'specs/logo.bin': 'a\0b',
};
const ORDER = ['spec.md', 'plan.md', 'tasks.md', 'empty.md', 'api/schema.json'];

const open = (t, browser, box = project(t, FILES), more = []) =>
  review(t, '', { args: ['open', 'specs', '--json', ...more], box, browser });

const filesOf = (page) => page.getByRole('navigation', { name: 'Files' });
const linkTo = (page, name) => filesOf(page).getByRole('link', { name: `specs/${name}` });
const placesIn = ({ comments }) => comments.map((each) => [each.path, each.startLine, each.body]);

const isAtTop = (locator) =>
  locator.evaluate(async (element) => {
    await new Promise(requestAnimationFrame);
    const { top } = element.getBoundingClientRect();
    return top >= 40 && top < 200;
  });

test('the files are listed in reading order, with their outlines, comments and findings', async (t) => {
  const session = await open(t);
  const { page } = session;
  const links = filesOf(page).getByRole('link');
  assert.deepEqual(await links.allTextContents(), ORDER);
  await page.getByRole('group').getByText('is not UTF-8 text').waitFor();
  await filesOf(page).getByRole('img', { name: '1 finding' }).waitFor();

  await linkTo(page, 'tasks.md').click();
  assert.ok(await isAtTop(page.getByRole('heading', { name: 'Tasks' })));
  await filesOf(page).getByRole('button', { name: 'Last task' }).click();
  assert.ok(await isAtTop(page.locator('main').getByTitle('specs/tasks.md')), 'its name stays');
  await comment(page, 'Run', 'Not this');
  await comment(page, '"limit"', 'Higher');
  assert.equal(await filesOf(page).getByRole('img', { name: '1 comment' }).count(), 3);
  assert.deepEqual(placesIn(await requested(session)), [
    ['specs/tasks.md', 85, 'Not this'],
    ['specs/api/schema.json', 1, 'Higher'],
  ]);
  assert.deepEqual(page.context().problems, []);
});

test('a link between files jumps, and Back returns', async (t) => {
  const { page } = await open(t);
  await linkTo(page, 'plan.md').click();
  await page.getByRole('link', { name: 'the last task' }).click();
  await page.waitForFunction(() => scrollY > 2000);
  assert.equal(await linkTo(page, 'tasks.md').getAttribute('aria-current'), 'page');
  assert.equal(new URL(page.url()).hash, '');
  await page.goBack();
  await page.waitForFunction(() => scrollY < 1000);
  assert.ok(await isAtTop(page.getByRole('heading', { name: 'Plan' })));
});

test('keys cross from file to file, and drafts in several survive a reload', async (t) => {
  const session = await open(t);
  const { page } = session;
  for (const key of ['j', 'j', 'j', 'c']) await page.keyboard.press(key);
  await page.keyboard.type('On the heading');
  await page.keyboard.press('Control+Enter');
  for (const key of ['}', '}', '{']) await page.keyboard.press(key);
  await halfType(page, 'Paragraph 30 of the tasks', 'Half');
  await page.reload();
  await loaded(page);
  await page.keyboard.type(' typed');
  await page.keyboard.press('Escape');
  await page.keyboard.press('n');
  assert.equal(await page.locator('article:focus .body').textContent(), 'On the heading');
  assert.ok(await focusIsVisible(page));
  assert.deepEqual(placesIn(await requested(session)), [
    ['specs/plan.md', 1, 'On the heading'],
    ['specs/tasks.md', 63, 'Half typed'],
  ]);
});

test('a selection over two files is not cut short in silence', async (t) => {
  const { page } = await open(t);
  await page.keyboard.press('Control+a');
  await button(page, 'Comment').click();
  await page.getByText('A comment is about one file.').waitFor();
  assert.equal(await page.getByRole('article').count(), 0);
});

test('seeded selections come back with their own file, also for two with the same text', async (t) => {
  const files = { 'specs/a.md': FILES['specs/plan.md'], 'specs/b.md': FILES['specs/plan.md'] };
  await checkExactness(t, { box: project(t, files), folder: 'specs' }, 12, 5);
});

test('a later round pairs the files by path, and shows those added and removed', async (t) => {
  const box = project(t, FILES);
  write(box, {
    'old/spec.md': '# Spec\n\nLimit each user.\n',
    'old/plan.md': FILES['specs/plan.md'],
    'old/notes.md': 'Keep the backups.\n',
  });
  const { page } = await open(t, undefined, box, ['--previous', 'old']);
  await page.getByText('1 change, 3 files added, 1 file removed since round 1.').waitFor();
  assert.deepEqual(await page.locator('main :is(del, ins)').allTextContents(), ['user', 'tenant']);
  assert.equal(await filesOf(page).getByRole('img', { name: 'added' }).count(), 3);
  await page.getByText('Removed: specs/notes.md').click();
  await page.getByText('Keep the backups.').waitFor();
});

test('a file that appears in the folder must be seen before Approve', async (t) => {
  const { page, box, done } = await open(t);
  await comment(page, 'Paragraph 3 of the tasks', 'Here');
  write(box, { 'specs/design.md': 'Also drop the backups.\n' });
  await button(page, 'Show the new text').click();
  await linkTo(page, 'design.md').waitFor();
  await button(page, 'Approve with notes').click();
  assert.deepEqual(placesIn(JSON.parse((await done).stdout)), [['specs/tasks.md', 9, 'Here']]);
});

test('in a thousand files, the last can be found, reached and commented on', async (t) => {
  const name = (n) => `specs/f${String(n).padStart(4, '0')}.md`;
  const text = (n) => `# File ${n}\n\n${'Some words. '.repeat(30)}\n\nneedle${n}x\n`;
  const files = Array.from({ length: 1000 }, (_, n) => [name(n), text(n)]);
  const session = await open(t, undefined, project(t, Object.fromEntries(files)));
  const { page } = session;
  assert.ok(await page.evaluate(() => window.find('needle700x')));
  await page.keyboard.press('c');
  await page.keyboard.type('Found');
  await page.locator('nav a[title$="f0999.md"]').click();
  await page.getByRole('heading', { name: 'File 999' }).waitFor();
  await comment(page, 'needle999x', 'Last');
  assert.deepEqual(placesIn(await requested(session)), [
    [name(700), 5, 'Found'],
    [name(999), 5, 'Last'],
  ]);
});

test('in print, every file is there, and each comment names its own', async (t) => {
  const { page } = await open(t);
  await comment(page, 'tenant', 'On paper');
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  const printed = await page.locator('body').innerText();
  assert.match(printed, /Limit each.*39 of the plan.*39 of the tasks.*specs\/spec\.md\s*Line 3/s);
});

for (const [colorScheme, width] of [
  ['light', 390],
  ['dark', 1440],
]) {
  test(`at ${width} px the list is within reach, and axe finds nothing`, async (t) => {
    const { page } = await open(t, { colorScheme, viewport: { width, height: 844 } });
    await comment(page, 'tenant', 'A note');
    if (width === 390) await button(page, 'Files').click();
    await assertAccessible(page, 'the list');
    await linkTo(page, 'tasks.md').click();
    assert.ok(await isAtTop(page.getByRole('heading', { name: 'Tasks' })));
    await select(page, 'Paragraph 2 of the tasks');
    await assertAccessible(page, 'a file');
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}
