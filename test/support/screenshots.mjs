// Takes the manual's pictures again: node test/support/screenshots.mjs
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, comment, review } from './browser.mjs';
import { sandbox, scoped } from './command.mjs';

const plan = readFileSync('docs/example-plan.md', 'utf8');
const revised = plan
  .replace('then keep the flag off until', 'then turn the flag on for internal tenants until')
  .replace(', and drop the in-memory store in the same release', '')
  .replace('| Medium |', '| High |')
  .replace('4. Read from Redis.', '4. Read from Redis.\n5. Remove the old map a month later.');

await scoped(async (t) => {
  const box = sandbox(t);
  box.cwd = join(box.root, 'shop');
  mkdirSync(box.cwd);
  const browser = { viewport: { width: 1360, height: 900 } };
  const open = (text) => {
    writeFileSync(join(box.cwd, 'plan.md'), text);
    return review(t, '', {
      args: ['plan', 'plan.md'],
      box,
      browser,
      env: { CONTEXTBRIDGE_HISTORY: join(box.home, 'rounds') },
    });
  };
  async function shoot(page, name) {
    await page.mouse.move(0, 400);
    await page.evaluate(() => document.activeElement.blur() ?? scrollTo(0, 0));
    await page.waitForTimeout(1500);
    await page.screenshot({ path: `docs/images/${name}.png` });
  }

  const { page, done } = await open(plan);
  await comment(
    page,
    ', and drop the in-memory store in the same release',
    'Not in this release.',
    { kind: 'Delete' },
  );
  await comment(page, '30 days', '', { kind: 'Replace', replacement: '14 days' });
  await comment(page, 'Await the store', 'How much latency does this add?', { kind: 'Question' });
  await comment(page, 'the flag off', 'Turn it on for internal tenants here.', { nth: 2 });
  await shoot(page, 'review');
  await page.setViewportSize({ width: 390, height: 800 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await button(page, '4 comments').click();
  await shoot(page, 'narrow');
  await button(page, 'Request changes').click();
  await done;
  await shoot((await open(revised)).page, 'round-two');
});
process.exit(0);
