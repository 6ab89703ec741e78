// With many comments, only those near the screen cost anything.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { halfType, requested, review, textbox } from '../support/browser.mjs';
import { commentedPlan, paste } from '../support/many-comments.mjs';

/** Runs in the page: whether a line's comment is painted, and its card shown. */
function isMarked(line) {
  const run = document.querySelector(`main .n[data-line="${line}"] + [data-at]`);
  const ranges = [...CSS.highlights.get('comment')];
  const cards = [...document.querySelectorAll('.card:not([data-far]) .where')];
  return (
    ranges.some(({ startContainer }) => run?.contains(startContainer)) &&
    cards.some(({ textContent }) => textContent === `Line ${line}`)
  );
}

test('marks and cards follow the screen, and a letter changes no other card', async (t) => {
  const { text, feedback } = commentedPlan({
    count: 300,
    perLine: 1,
    spacing: '\n\n\n\nAnd so.\n\n',
  });
  const session = await review(t, text, { args: ['plan', '--json'] });
  const { page } = session;
  await page.evaluate(paste, feedback);
  await page.waitForFunction(isMarked, 3);
  await page.getByText('t200x').scrollIntoViewIfNeeded();
  await page.waitForFunction(isMarked, 3 + 200 * 6);
  assert.ok((await page.evaluate(() => CSS.highlights.get('comment').size)) < 60);

  await halfType(page, 't200x', 'One');
  await page.evaluate(() => {
    window.added = 0;
    const count = (records) => {
      window.added += records.filter(
        ({ target }) => !target.parentElement?.closest('.editor'),
      ).length;
    };
    const changes = { childList: true, characterData: true, subtree: true };
    new MutationObserver(count).observe(document.getElementById('cards'), changes);
  });
  await page.keyboard.type(' more');
  assert.equal(await page.evaluate(() => window.added), 0);
  assert.equal(await textbox(page, 'Comment').inputValue(), 'One more');
  await page.keyboard.press('Escape');
  await page.locator('.card.active', { hasText: 'One more' }).waitFor();
  assert.equal((await requested(session)).comments.length, 301);
});
