// Playwright drives only its own build of Firefox, so these tests drive the installed one with Puppeteer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { onPath, selectWords } from '../support/browser.mjs';
import { start } from '../support/command.mjs';
import { HARMLESS, hostileDocument, provoke } from '../support/hostile.mjs';

async function open(t, text) {
  const executablePath = process.env.FIREFOX_PATH ?? onPath(['firefox', 'firefox-esr']);
  assert.ok(executablePath, 'These tests need Firefox on the PATH, or FIREFOX_PATH.');
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: { width: 1440, height: 2400 },
    timeout: 120_000,
  });
  t.after(() => browser.close());
  const command = start(t, ['plan'], { input: text });
  const page = await browser.newPage();
  const errors = [];
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(await command.link);
  await page.waitForSelector('main[aria-busy="false"]');
  return { ...command, page, errors };
}

test('the loop in Firefox: select, comment, reload, request changes', async (t) => {
  const plan =
    '# Plan\n\nsame words, same words\n\n| a | b |\n|---|---|\n| one | two |\n\n```js\nlet a;\n```\n\n```mermaid\ngraph LR\nA-->B\n```\n';
  const { page, done, errors } = await open(t, plan);
  await page.waitForSelector('.keyword');
  await page.waitForFunction(() => document.querySelector('.diagram img')?.naturalWidth > 0);
  const { left, right, top } = await page.evaluate(selectWords, ['same words', 2]);
  await page.mouse.click(700, 2000);
  const picture = () =>
    page.screenshot({ clip: { x: left, y: top, width: right - left, height: 16 } });
  const unmarked = await picture();
  await page.mouse.move(Math.ceil(left), Math.round(top) + 8);
  await page.mouse.down();
  await page.mouse.move(Math.floor(right), Math.round(top) + 8, { steps: 4 });
  await page.mouse.up();
  await page.locator('.offer').click();
  await page.keyboard.type('Dragged.');
  await page.click('[data-line="7"]');
  await page.keyboard.type('Half typ');
  await page.reload();
  await page.waitForFunction(
    () =>
      document.querySelector('.editor textarea')?.value === 'Half typ' &&
      CSS.highlights.get('comment')?.size === 2,
  );
  assert.notDeepEqual(await picture(), unmarked);
  await page.click('.verdicts .request');
  assert.match(
    (await done).stdout,
    /changes requested.*`same words` \(2nd of 2\)\n\n> Dragged\..*lines 7–7.*> Half typ\n$/s,
  );
  await page.waitForSelector('.ending.changes');
  assert.deepEqual(errors, []);
});

test('in Firefox a hostile document runs nothing and fetches nothing, and can be approved', async (t) => {
  const { text, contacts, diagrams } = await hostileDocument(t);
  const { page, done } = await open(t, text);
  await page.waitForFunction(
    (count) => document.querySelectorAll('.diagram :is(img, .error)').length === count,
    {},
    diagrams,
  );
  assert.deepEqual(await page.evaluate(provoke), HARMLESS);
  await page.click('.verdicts .primary');
  assert.match((await done).stdout, /^# Plan review: approved/);
  assert.deepEqual(contacts, []);
});
