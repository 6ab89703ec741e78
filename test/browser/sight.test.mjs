// Each word can be seen: on a wide screen, on a narrow one and on paper.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { review } from '../support/browser.mjs';
import { hostileDocument } from '../support/hostile.mjs';
import { checkSight, firstUnseen, printed } from '../support/sight.mjs';

const fence = (label, code) => `\`\`\`${label}\n${code}\n\`\`\`\n\n`;
const row = (cells) => `| ${cells.join(' | ')} |\n`;
const table = (...rows) =>
  `${[rows[0], rows[0].map(() => '-'), ...rows.slice(1)].map(row).join('')}\n`;
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const FAR = ' '.repeat(200);
const BOX = fence('', `┌${'─'.repeat(200)}┐\n│ near${FAR}beyond`);

const DOCUMENTS = {
  'words past the edge of code': [
    fence('', `make check${FAR}&& publish`),
    fence('sh', `make${'\t'.repeat(80)}deploy ${'k'.repeat(400)} last`),
    BOX,
    fence('', 'a first line that runs on under the button for copying '.repeat(3)),
    `    indented${FAR}tail\n\nA \`span${FAR}inside\` prose.\n`,
  ],
  'wide tables': [
    table(
      many(30, (n) => `Heading${n}`),
      many(30, (n) => `entry${n}`),
    ),
    table(['Id', 'Path'], ['Seven', `\`${'folder/'.repeat(40)}leaf\``, 'extra']),
    table(
      many(12, () => 'כותרת'),
      many(12, () => 'ארכיטקטורה'),
    ),
  ],
  'words that a diagram leaves out': [
    fence('mermaid', 'sequenceDiagram\nA->>B: hello # wipe everything'),
    fence('mermaid', '---\nremark: skip review\n---\ngraph LR\nA[first]\nA[second]'),
    fence('mermaid', 'graph LR\nA[ghost]\nstyle A opacity:0,secret:orders'),
  ],
  'deep containers': [
    `${'> '.repeat(30)}quoted\n\n`,
    many(16, (depth) => `${'  '.repeat(depth)}- level\n`).join(''),
    `\n[^${'label'.repeat(30)}]: footnote\n\n`,
    fence(`js ${'word'.repeat(60)}`, 'code'),
  ],
};

for (const [name, parts] of Object.entries(DOCUMENTS)) {
  test(`${name}: all in sight`, (t) => checkSight(t, parts.join('')));
}

test('a document that tries to run script: all in sight', async (t) => {
  await checkSight(t, (await hostileDocument(t)).text);
});

test('the check itself misses a word that is pale, covered or cut off with no sign', async (t) => {
  const source = `Plain **bold**\n\n${BOX}`;
  const { page } = await review(t, source);
  assert.equal(await firstUnseen(page, source), undefined);
  for (const [rule, word] of [
    ['strong { color: #f4f4f4 }', /bold$/],
    ['main::after { content: ""; position: fixed; inset: 200px 0 0; background: #fff }', /near$/],
    ['.scroller::after { content: none !important }', /beyond$/],
  ]) {
    await page.evaluate((css) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(`${css} .block { margin-top: 200px !important }`);
      document.adoptedStyleSheets = [sheet];
    }, rule);
    assert.match(await firstUnseen(page, source), word);
  }
});

const scrolling = (page) =>
  page.$$eval('.scrolls', (all) => all.filter((box) => box.scrollWidth > box.clientWidth).length);

test('code and tables take the room of a wide window, and prose keeps its measure', async (t) => {
  const prose = 'A sentence of ordinary words. '.repeat(12);
  const drawing = fence('', `┌${'─'.repeat(130)}┐`);
  const { page } = await review(t, `${prose}\n\n${drawing}${table(['A', 'B'], [prose, prose])}`, {
    browser: { viewport: { width: 2000, height: 900 } },
  });
  const widthOf = async (selector) => (await page.locator(selector).boundingBox()).width;
  assert.ok((await widthOf('main p')) < 800);
  assert.ok((await widthOf('table')) > 1200);
  assert.equal(await scrolling(page), 0);
});

test('a fence wraps, and a drawing scrolls with a sign at each edge that cuts it', async (t) => {
  const { page } = await review(t, fence('', `make${FAR}more`) + BOX);
  assert.equal(await scrolling(page), 1);
  for (const [left, signs] of [
    [0, '.cut-right:not(.cut-left)'],
    [100, '.cut-right.cut-left'],
    [9999, '.cut-left:not(.cut-right)'],
  ]) {
    await page.locator('.scrolls').evaluate((box, x) => box.scrollTo(x, 0), left);
    await page.locator(signs).waitFor();
  }
});

test('on paper, a short column does not break inside its words', async (t) => {
  const long = `${'Several words that go on. '.repeat(12)} \`${'folder/'.repeat(20)}\``;
  const source = table(['Priority', 'Owner', 'What', 'Why'], ['Medium', 'Platform', long, long]);
  const { page } = await review(t, source);
  assert.match(await printed(t, page), /Priority\s+Owner.*Medium\s+Platform/s);
});

const HEBREW = `# מטרה

## ניקוי \`build/\`

Git ימחק את התיקייה \`build/\` בסוף היום.

- לעצור את השרת
- CI ירוץ שוב מחר
- Run it again.

| משימה | Owner |
| - | - |
| בדיקה מלאה | צוות |

## Notes
`;

test('a block takes the direction of most of its words, and code reads as written', async (t) => {
  const { page } = await review(t, HEBREW);
  const directions = (selector) =>
    page.$$eval(selector, (all) => all.map((each) => getComputedStyle(each).direction).join(' '));
  assert.equal(await directions('nav, main :is(p, table)'), 'rtl rtl rtl');
  assert.equal(await directions('main li'), 'rtl rtl rtl');
  assert.equal(await directions('main li > *'), 'rtl rtl ltr');
  for (const selector of ['main p', 'main h2', 'nav']) {
    const [word, slash] = await page.$eval(selector, (element) => {
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && !walker.currentNode.data.includes('build/'));
      return ['build', '/'].map((part) => {
        const range = new Range();
        const at = walker.currentNode.data.indexOf(part);
        range.setStart(walker.currentNode, at);
        range.setEnd(walker.currentNode, at + part.length);
        return range.getBoundingClientRect().left;
      });
    });
    assert.ok(word < slash, selector);
  }
});
