import assert from 'node:assert/strict';
import { test } from 'node:test';
import { selectWords } from '../support/browser.mjs';
import { HARMLESS, hostileDocument, provoke } from '../support/hostile.mjs';
import { click, commentOn, reviewIn, testLoopIn } from '../support/other-browsers.mjs';
import { openTab } from './driver.mjs';

testLoopIn('Firefox', openTab);

test('Firefox draws colours, a diagram and the mark of a comment', async (t) => {
  const tab = await openTab(t);
  const { page, errors } = tab;
  const fences = '```js\nlet a;\n```\n\n```mermaid\ngraph LR\nA-->B\n```\n';
  await reviewIn(t, tab, `# Plan\n\nMark these words.\n\n${fences}`);
  await page.waitForSelector('.keyword');
  await page.waitForFunction(() => document.querySelector('.diagram img')?.naturalWidth > 0);

  const { x, y, width, height } = await page.evaluate(selectWords, ['these', 1]);
  async function picture() {
    await page.evaluate(() => getSelection().removeAllRanges());
    return page.screenshot({ clip: { x, y, width, height } });
  }
  const unmarked = await picture();
  await commentOn(tab, 'these');
  await tab.type('Marked.');
  await tab.pressWithControl('Enter');
  assert.notDeepEqual(await picture(), unmarked);
  assert.deepEqual(errors, []);
});

test('in Firefox a hostile document runs and fetches nothing, and can be approved', async (t) => {
  const { text, contacts, diagrams } = await hostileDocument(t);
  const tab = await openTab(t);
  const { done } = await reviewIn(t, tab, text);
  await tab.page.waitForFunction(
    (count) => document.querySelectorAll('.diagram :is(img, .error)').length === count,
    {},
    diagrams,
  );
  assert.deepEqual(await tab.evaluate(provoke), HARMLESS);
  await click(tab, 'Approve');
  assert.match((await done).stdout, /^# Plan review: approved/);
  assert.deepEqual(contacts, []);
});
