// Holds a page against WCAG 2.2 AA, with axe.
import assert from 'node:assert/strict';
import axe from 'axe-core';

const TAGS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

export async function assertAccessible(page, where) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const options = { runOnly: { type: 'tag', values: TAGS }, iframes: false, preload: false };
  const { violations } = await page.evaluate((given) => window.axe.run(given), options);
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${where}: ${id}: ${node.target} ${node.failureSummary}`),
  );
  assert.deepEqual(faults, []);
}
