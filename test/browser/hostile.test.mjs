import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, comment, review } from '../support/browser.mjs';
import { HARMLESS, hostileDocument, provoke } from '../support/hostile.mjs';

test('a hostile document, and a hostile comment, run nothing and fetch nothing', async (t) => {
  const { text, contacts, diagrams } = await hostileDocument(t);
  const { page, done } = await review(t, text, {
    browser: { viewport: { width: 1440, height: 3000 } },
  });
  await page.waitForFunction(
    (count) => document.querySelectorAll('.diagram :is(img, .error)').length === count,
    diagrams,
  );
  await comment(page, 'remote', '<img src=x onerror="top.ran=1">');
  assert.deepEqual(await page.evaluate(provoke), HARMLESS);
  await assert.rejects(
    page.evaluate(() => Object.assign(document.createElement('p'), { innerHTML: 'x' })),
    /TrustedHTML/,
  );
  await button(page, 'Request changes').click();
  assert.equal((await done).code, 0);
  assert.deepEqual(contacts, []);
});
