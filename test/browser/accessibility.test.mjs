import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAccessible } from '../support/accessibility.mjs';
import { button, comment, review, select } from '../support/browser.mjs';
import { sandbox } from '../support/command.mjs';

const example = readFileSync(new URL('../../docs/example-plan.md', import.meta.url), 'utf8');
const PLAN = `---\nname: a\n---\n${example}\nSee [this](https://example.com)[^1], <b> and \`git push -f\`.\n\n\`\`\`\n${'wide '.repeat(60)}\n\`\`\`\n\n[^1]: Note.\n`;

for (const colorScheme of ['light', 'dark']) {
  for (const width of [390, 1440]) {
    test(`axe finds nothing at WCAG 2.2 AA: ${colorScheme}, ${width} px`, async (t) => {
      const box = sandbox(t);
      writeFileSync(
        join(box.cwd, 'old.md'),
        PLAN.replace('no downtime', 'little downtime').replace('## Rollback', 'Gone.\n\n## Undo'),
      );
      const { page } = await review(t, PLAN, {
        args: ['plan', '--previous', 'old.md'],
        box,
        browser: { colorScheme, viewport: { width, height: 900 } },
      });
      const check = (where) => assertAccessible(page, where);
      await page.locator('ins').first().waitFor();
      await page.locator('.keyword').first().waitFor();
      await comment(page, 'Redis behind', 'A note.');
      await comment(page, 'measure', '', { kind: 'Replace', replacement: 'time it' });
      await select(page, 'Sessions live');
      await page.keyboard.press('c');
      await page.keyboard.type('Half typed');
      await check('with a comment open');
      await page.keyboard.press('Escape');
      if (width === 390) await button(page, '3 comments').click();
      await check('with cards');
      for (const name of ['Preview what the agent gets', '1 to check']) {
        await button(page, name).click();
        await check(name);
        await page.keyboard.press('Escape');
      }
      await page.keyboard.press('?');
      await check('keys');
      await page.keyboard.press('Escape');
      await button(page, 'Approve with notes').click();
      await page.getByRole('heading', { name: 'Approved' }).waitFor();
      await check('after the verdict');
    });
  }
}
