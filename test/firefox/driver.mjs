// Playwright drives only its own build of Firefox, so Puppeteer drives the installed one.
import assert from 'node:assert/strict';
import puppeteer from 'puppeteer-core';
import { onPath } from '../support/browser.mjs';

/** Gives the tab that other-browsers.mjs describes, and Puppeteer's own `page`. */
export async function openTab(t) {
  const executablePath = process.env.FIREFOX_PATH ?? onPath(['firefox', 'firefox-esr']);
  assert.ok(executablePath, 'These tests need Firefox on the PATH, or FIREFOX_PATH.');
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: { width: 1440, height: 2400 },
    timeout: 120_000,
  });
  const page = await browser.newPage();
  const errors = [];
  t.after(() => browser.close());
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('dialog', (dialog) => dialog.accept());
  const { keyboard, mouse } = page;
  return {
    page,
    errors,
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (code, argument) => page.evaluate(code, argument),
    type: (text) => keyboard.type(text),
    async pressWithControl(key) {
      await keyboard.down('Control');
      await keyboard.press(key);
      await keyboard.up('Control');
    },
    async drag(from, to) {
      await mouse.move(from.x, from.y);
      await mouse.down();
      await mouse.move(to.x, to.y, { steps: 4 });
      await mouse.up();
    },
  };
}
