// The page's own find.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import axe from 'axe-core';
import { button, requested, review, textbox } from '../support/browser.mjs';
import { sandbox } from '../support/command.mjs';

const BULK = `${'Plain words that fill a paragraph. '.repeat(10)}\n\n`.repeat(1000);

async function find(page, phrase, count) {
  await page.keyboard.press('Control+f');
  await page.keyboard.type(phrase);
  await counts(page, count);
}

const counts = (page, count) =>
  page.getByRole('search').getByText(count, { exact: true }).waitFor();

/** Waits until the current match is painted over these words, where they can be seen. */
const highlights = (page, words) =>
  page.waitForFunction((wanted) => {
    const [painted] = CSS.highlights.get('match') ?? [];
    if (!painted) return false;
    const range = new Range();
    range.setStart(painted.startContainer, painted.startOffset);
    range.setEnd(painted.endContainer, painted.endOffset);
    const [{ x, y, height } = {}] = range.getClientRects();
    const onTop = height && document.elementFromPoint(x + 2, y + height / 2);
    return String(range) === wanted && onTop === range.startContainer.parentElement;
  }, words);

async function writeComment(page, body) {
  await textbox(page, 'Comment').fill(body);
  await page.keyboard.press('Control+Enter');
}

test('at 1 MB, a far phrase across a code span is found, stepped to and selected', async (t) => {
  const text = [BULK, 'Then run `make all` twice.\n\n', BULK, BULK, 'Never RUN `make all` twice.'];
  const command = await review(t, text.join(''), { args: ['plan', '--json'] });
  const { page } = command;
  await find(page, 'run make all twice', '1 of 2');
  await highlights(page, 'run make all twice');
  for (const [key, count, words] of [
    ['Enter', '2 of 2', 'RUN make all twice'],
    ['Enter', '1 of 2', 'run make all twice'],
    ['Shift+Enter', '2 of 2', 'RUN make all twice'],
  ]) {
    await page.keyboard.press(key);
    await counts(page, count);
    await highlights(page, words);
  }
  await page.keyboard.press('Escape');
  await button(page, 'Comment').click();
  await writeComment(page, 'Once.');
  const [{ selected, startLine }] = (await requested(command)).comments;
  assert.deepEqual([selected, startLine], ['RUN `make all` twice', 6003]);
  assert.deepEqual(page.context().problems, []);
});

test('it goes through the files of a folder, and a match takes a comment', async (t) => {
  const box = sandbox(t);
  mkdirSync(join(box.cwd, 'spec'));
  writeFileSync(join(box.cwd, 'spec/a.md'), `Keep **the old**\nqueue.\n\n${BULK}`);
  writeFileSync(join(box.cwd, 'spec/b.md'), 'Drop the *old* queue.\n');
  const command = await review(t, '', { args: ['open', 'spec', '--json'], box });
  const { page } = command;
  await find(page, 'the old queue', '1 of 2');
  await button(page, 'Next match').click();
  await highlights(page, 'the old queue');
  await button(page, 'Comment on the match').click();
  await writeComment(page, 'Why?');
  const [{ path, selected }] = (await requested(command)).comments;
  assert.deepEqual([path, selected], ['spec/b.md', 'the *old* queue']);
});

test('a match is brought out of a folded source and a box that scrolls', async (t) => {
  const drawing = `\`\`\`\n│${' '.repeat(200)}distant\n\`\`\``;
  const text = `\`\`\`mermaid\ngraph LR\n%% folded\n\`\`\`\n\n${drawing}\n\nR&amp;D (a+b)\n`;
  const { page } = await review(t, text, { browser: { viewport: { width: 390, height: 800 } } });
  await page.getByText('Source', { exact: true }).click();
  await find(page, 'absent', 'No match');
  for (const words of ['folded', 'distant', 'R&D (a+b)']) {
    await textbox(page, 'Find').fill(words);
    await highlights(page, words);
  }
});

test('typing in the box presses no key of the page, and axe finds nothing', async (t) => {
  const { page } = await review(t, '# Title\n\nsc? jk\n');
  await find(page, 'sc? jk', '1 of 1');
  assert.equal(await page.locator('main h1').count(), 1);
  assert.equal(await page.locator('dialog[open], .editor').count(), 0);
  assert.equal(await textbox(page, 'Find').getAttribute('autocomplete'), 'off');
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run('[role=search]'));
  assert.deepEqual(violations, []);
});
