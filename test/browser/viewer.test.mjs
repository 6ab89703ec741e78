// The viewer by itself, on a page that has no store.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { newProfile, select } from '../support/browser.mjs';

const PAGE = '<!doctype html><main><div id="one"></div><div id="two"></div></main>';

async function pageWithViewer(t) {
  const { outputFiles } = await build({
    entryPoints: ['public/viewer/viewer.ts'],
    bundle: true,
    write: false,
    globalName: 'library',
    conditions: ['worker'],
  });
  const page = await (await newProfile(t)).newPage();
  await page.setContent(PAGE);
  await page.addScriptTag({ content: outputFiles[0].text });
  return page;
}

/** Runs in the page. */
function showTwo() {
  const texts = { one: '# One\n\nthe **same** words\n', two: 'Two: the same words\n' };
  window.events = [];
  window.viewers = Object.entries(texts).map(([id, text]) => {
    const onEvent = (event) => event.type === 'text' && window.events.push(id);
    const viewer = window.library.createViewer({ text }, document.getElementById(id), { onEvent });
    const start = text.indexOf('words');
    viewer.setMarks({ highlights: { comment: [{ start, end: start + 5 }] } });
    viewer.refresh();
    return viewer;
  });
}

test('two viewers share a page, and one goes on working when the other is destroyed', async (t) => {
  const page = await pageWithViewer(t);
  await page.evaluate(showTwo);
  const spans = () => page.evaluate(() => window.viewers.map((each) => each.selection()?.span));
  const painted = () =>
    page.evaluate(() =>
      [...CSS.highlights.get('comment')].map(
        ({ startContainer }) => startContainer.parentElement.closest('[id]').id,
      ),
    );

  await select(page, 'same', 1);
  assert.deepEqual(await spans(), [{ start: 13, end: 17 }, undefined]);
  await select(page, 'same', 2);
  assert.deepEqual(await spans(), [undefined, { start: 9, end: 13 }]);
  assert.deepEqual((await painted()).sort(), ['one', 'two']);
  await page.getByText('same', { exact: true }).click();

  await page.evaluate(() => {
    window.viewers[0].destroy();
    window.viewers[1].setMarks({ changes: [{ start: 0, end: 3, removals: [] }] });
    window.viewers[1].reveal(0);
  });
  assert.equal(await page.locator('#one').innerHTML(), '');
  assert.equal(await page.locator('#two ins').textContent(), 'Two');
  await page.locator('#two ins').click();
  await select(page, 'same', 1);
  assert.deepEqual(await spans(), [undefined, { start: 9, end: 13 }]);
  assert.deepEqual(await painted(), ['two']);
  assert.deepEqual(await page.evaluate(() => window.events), ['one', 'two']);
  assert.deepEqual(page.context().problems, []);
});
