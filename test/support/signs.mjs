// Checks in the real page that each counted change can be seen.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareTexts } from '../../lib/text/compare.ts';
import { review } from './browser.mjs';
import { sandbox } from './command.mjs';
import { assertNoticed, mutationsOf } from './mutations.mjs';

/** Runs in the page. Gives each mark that takes up room, with the source offsets around it. */
function visibleMarks() {
  dispatchEvent(new Event('beforeprint'));
  const marks = [];
  let reached = 0;
  let waiting = [];
  for (const element of document.querySelectorAll('main :is([data-at], ins, del, li.marked)')) {
    if (element.dataset.at) {
      const at = Number(element.dataset.at);
      for (const mark of waiting) mark.end = at;
      waiting = [];
      reached = Number(element.dataset.end ?? at + element.textContent.length);
      continue;
    }
    const shown = element.closest('details.removed') ?? element;
    const { width, height } = shown.getBoundingClientRect();
    if (width < 2 || height < 2 || !shown.checkVisibility()) continue;
    const mark = { start: reached, end: Number.MAX_SAFE_INTEGER };
    marks.push(mark);
    waiting.push(mark);
  }
  return marks;
}

export async function assertChangesSeen(t, before, after) {
  const box = sandbox(t);
  writeFileSync(join(box.cwd, 'old.md'), before);
  const { page } = await review(t, after, { args: ['plan', '--previous', 'old.md'], box });
  const { changes, extent } = compareTexts({ before, after, code: false });
  await page.locator('.stepper.change', { hasText: `${changes.length} change` }).waitFor();
  if (extent === 'rewritten') await page.keyboard.press('d');
  const marks = await page.evaluate(visibleMarks);
  const unseen = changes.filter(({ start, end, removals }) => {
    const places = [{ start, end }, ...removals.map(({ at }) => ({ start: at, end: at }))];
    return !places.some((at) => marks.some((mark) => mark.start <= at.end && at.start <= mark.end));
  });
  const around = ({ start, end }) => [
    after.slice(Math.max(0, start - 30), start),
    after.slice(start, end),
  ];
  assert.deepEqual(unseen.map(around), []);
  return changes.length;
}

/** Makes up to `count` edits to a text, far enough apart to be separate changes. */
export function mutated(before, count, random) {
  let after = before;
  let limit = Number.POSITIVE_INFINITY;
  for (const mutation of mutationsOf(before, count, random).sort((a, b) => b.at - a.at)) {
    const { at, removed, added } = mutation;
    if (at > limit) continue;
    assertNoticed(before, mutation);
    after = after.slice(0, at) + added + after.slice(at + removed.length);
    limit = at - 40;
  }
  return after;
}
