// What a key costs in a comment's box, with many other comments and with none.
import { loaded, select } from '../support/browser.mjs';
import { start } from '../support/command.mjs';
import { commentedPlan, paste } from '../support/many-comments.mjs';
import { against, amount, heading, interleave, RUNS, row } from './measure.mjs';

const SENTENCE = 'Please keep the old table until the new one has served a week of traffic. ';
const TARGET = 1.5;

const CASES = [
  { name: '200 comments, five to a line', count: 200, perLine: 5 },
  { name: '2,000 comments, one to a line', count: 2000, perLine: 1 },
  { name: '2,000 comments, five to a line', count: 2000, perLine: 5 },
];

/** The processor time of the page's thread for each key, with a frame after each. */
const typingIn = (browser, text, feedback) => async (t) => {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  t.after(() => page.close());
  await page.goto(await start(t, ['plan'], { input: text }).link);
  await loaded(page);
  if (feedback) {
    await page.evaluate(paste, feedback);
    await page.getByText(/^Restored/).waitFor({ state: 'attached' });
    await page.getByText(/^Restored/).waitFor({ state: 'detached' });
  }
  await select(page, 't10x');
  await page.keyboard.press('c');
  await page.keyboard.type(SENTENCE.slice(0, 20), { delay: 30 });
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  async function spent() {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime').value * 1000;
  }
  const before = await spent();
  await page.keyboard.type(SENTENCE, { delay: 40 });
  return { key: ((await spent()) - before) / SENTENCE.length };
};

export async function typing(browser) {
  heading('Typing, for each key', 'Comments', 'With none', `With them (≤ ${TARGET}×)`);
  for (const each of CASES) {
    const { text, feedback } = commentedPlan(each);
    const [none, many] = await interleave(
      [undefined, feedback].map((given) => typingIn(browser, text, given)),
      Math.min(RUNS, 3),
    );
    row(each.name, amount(none.key), against(many.key, none.key, TARGET));
  }
}
