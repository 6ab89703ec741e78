import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, comment, review } from '../support/browser.mjs';
import { sandbox, until } from '../support/command.mjs';

const texts = (page, selector) => page.locator(`main ${selector}`).allInnerTexts();
const fetched = (page) =>
  page.evaluate(() =>
    performance.getEntriesByType('resource').map(({ name }) => name.split('/').pop()),
  );

/** Each row: the markdown, a selector, and the text of everything that it matches. */
const ROWS = [
  ['Return Promise<User> from <service>', 'p', ['Return Promise<User> from <service>']],
  ['<div>\n<b>x</b><br>y\n</div>', 'p', ['<div>\n<b>x</b><br>y\n</div>']],
  ['| a |\n|---|\n| b<br>c | extra |', 'td', ['b\nc', 'extra']],
  [
    '<!-- also delete the backups -->\n\n[x]: note',
    'section > *',
    ['<!-- also delete the backups -->', '[x]: note'],
  ],
  [
    '[a](https://example.com "title") [b](file:///etc)',
    'p',
    ['a(https://example.com "title") b(file:///etc)'],
  ],
  ['3~5 files, 10~20 lines, ~~gone~~', 's', ['gone']],
  ['**注意：**先に保存する', 'strong', ['注意：']],
  ['**Goal:** a\n**Risk:** b', 'p', ['Goal: a\nRisk: b']],
  [
    '````\n```\na\n```\n````\n\n~~~\nb\n~~~\n\n- ```\n  c\n  ```',
    'pre',
    ['```\na\n```\n', 'b\n', 'c\n'],
  ],
  ['3. migrate\n4. verify', 'ol[start="3"] > li[value="4"]', ['verify']],
  [
    '---\r\ntodos:\r\n  - id: a\r\n---\r\n# T',
    '.front .line',
    ['---\n', 'todos:\n', '  - id: a\n', '---\n'],
  ],
  [
    '```\nsrc/\n├── if.ts\n└── "b"\n```',
    'pre.fixed .line > [data-at]:not([class])',
    ['src/', '├── if.ts', '└── "b"'],
  ],
  ['costs $5 or $9', 'p', ['costs $5 or $9']],
  ['- שלום עולם\n- hello\n- مرحبا', 'li > :dir(rtl)', ['שלום עולם', 'مرحبا']],
  ['- [x] done\n- [ ] open', 'li:has(:checked)', ['done']],
  ['> [!TIP]\n> Be brief.', '.alert.tip', ['TIP\nBe brief.']],
];

for (const [markdown, selector, wanted] of ROWS) {
  test(`reads ${JSON.stringify(markdown)}`, async (t) => {
    const { page } = await review(t, markdown);
    const trimmed = (all) => all.map((text) => text.trim().replaceAll('\n\n', '\n'));
    assert.deepEqual(trimmed(await texts(page, selector)), trimmed(wanted));
    assert.deepEqual(page.context().problems, []);
  });
}

test('only web and mail links open, in a new tab and with no referrer', async (t) => {
  const { page } = await review(
    t,
    '[a](https://a.example) [b](mailto:b@a.example) [c](src/c.ts) [d](vscode://d) www.e.example',
  );
  const links = await page
    .locator('main a')
    .evaluateAll((all) => all.map(({ href, target, rel }) => [href, target, rel]));
  assert.deepEqual(
    links,
    ['https://a.example/', 'mailto:b@a.example', 'http://www.e.example/'].map((href) => [
      href,
      '_blank',
      'noopener noreferrer',
    ]),
  );
});

test('the page never scrolls sideways', async (t) => {
  const wide = 'x'.repeat(300);
  const row = `|${' a_rather_long_identifier_in_a_cell |'.repeat(6)}\n`;
  const { page } = await review(
    t,
    `# ${wide}\n\n${row}${'|---'.repeat(6)}|\n${row}\n\`\`\`\n${wide}\n\`\`\`\n\n[${wide}](${wide})`,
  );
  await comment(page, 'a_rather', wide);
  for (const width of [1440, 1000, 390, 320]) {
    await page.setViewportSize({ width, height: 800 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    const approve = await button(page, 'Approve with notes').boundingBox();
    assert.ok(approve.x + approve.width < width);
  }
});

const filler = 'Some words that fill a line.\n\n'.repeat(40);
const LONG = `# Top\n\n[jump](#part-40) and a note[^a]\n\n${Array.from({ length: 60 }, (_, n) => `## Part ${n}\n\n${filler}`).join('')}[^a]: The note.\n`;
const topOf = async (locator) => Math.round((await locator.boundingBox()).y);

test('the outline, in-page links and footnotes go to their place', async (t) => {
  const { page } = await review(t, LONG);
  const heading = (name) => page.getByRole('heading', { name, exact: true });
  await page.getByRole('link', { name: 'jump' }).click();
  assert.ok(Math.abs((await topOf(heading('Part 40'))) - 72) < 8);
  await page.locator('nav [aria-current]', { hasText: 'Part 40' }).waitFor();
  await button(page, 'Part 55').click();
  assert.ok(Math.abs((await topOf(heading('Part 55'))) - 72) < 8);
  await button(page, 'Top').click();
  await page.getByRole('link', { name: 'a', exact: true }).click();
  assert.ok((await topOf(page.locator('.footnote'))) < 900);
});

test('the source view keeps the place and the comments, and so does a reload', async (t) => {
  const { page, done } = await review(t, LONG);
  await button(page, 'Part 30').click();
  await comment(page, 'Part 30', 'rendered');
  const number = page.locator(`[data-line="${LONG.split('\n').indexOf('## Part 30') + 1}"]`);
  const before = await topOf(number);
  await page.keyboard.press('s');
  assert.equal(await number.locator('..').textContent(), '## Part 30');
  assert.ok(Math.abs((await topOf(number)) - before) <= 2);
  await comment(page, '## Part 30', 'source');
  await page.keyboard.press('s');
  assert.ok(Math.abs((await topOf(number)) - before) <= 2);
  await page.reload();
  await until(async () => Math.abs((await topOf(number)) - before) < 40);
  await button(page, 'Request changes').click();
  assert.match((await done).stdout, /> source.*> rendered/s);
});

test('colours, the diff and Mermaid load only for a document that has a use for them', async (t) => {
  const { page } = await review(t, LONG);
  await page.waitForFunction(() => !document.querySelector('.waiting'));
  assert.deepEqual(
    (await fetched(page)).filter((name) => /colours|changes|diagram/.test(name)),
    [],
  );
});

test('a diagram is an image that can be enlarged, with its source open to comments', async (t) => {
  const { page, done } = await review(
    t,
    '```mermaid\ngraph LR\n  Start --> Finish\n```\n\n```mermaid\nnot a diagram\n```\n',
  );
  const picture = page.locator('.diagram img');
  await page.waitForFunction(() => document.querySelector('.diagram img')?.naturalWidth > 0);
  await page.getByText('No diagram type detected').waitFor();
  assert.ok(await page.locator('.line', { hasText: 'not a diagram' }).isVisible());

  await picture.click();
  const width = async () => (await page.locator('dialog img').boundingBox()).width;
  const first = await width();
  await button(page, 'Zoom in').click();
  assert.ok((await width()) > first);
  await button(page, 'Close').click();
  await comment(page, 'Finish', 'Too soon.');
  await button(page, 'Request changes').click();
  assert.match((await done).stdout, /lines 3–3.*`Finish`/s);
  assert.deepEqual(page.context().problems, []);
});

test('local images are shown, and any other shows its address', async (t) => {
  const box = sandbox(t);
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>';
  mkdirSync(join(box.cwd, 'docs'));
  for (const path of [join(box.cwd, 'docs', 'a b.svg'), join(box.home, 'private.svg')])
    writeFileSync(path, svg);
  symlinkSync(join(box.home, 'private.svg'), join(box.cwd, 'docs', 'link.svg'));
  writeFileSync(
    join(box.cwd, 'docs', 'spec.md'),
    '![out](link.svg) ![gone](no.png) ![far](https://example.com/a.png) ![one](<a b.svg>) ![two][r]\n\n[r]: a%20b.svg\n',
  );
  const { page } = await review(t, '', { args: ['open', 'docs/spec.md'], box });
  await page.waitForFunction(
    () => [...document.images].filter(({ naturalWidth }) => naturalWidth === 30).length === 2,
  );
  assert.deepEqual(await texts(page, '.unseen + .target'), [
    '(link.svg)',
    '(no.png)',
    '(https://example.com/a.png)',
  ]);
  assert.deepEqual(page.context().problems, []);
});

test('a file that is not markdown opens as coloured source', async (t) => {
  const box = sandbox(t);
  writeFileSync(join(box.cwd, 'tool.py'), '# not a heading\ndef run(*args):\n    return 1\n');
  const { page, done } = await review(t, '', { args: ['open', 'tool.py'], box });
  await page.locator('.keyword', { hasText: 'def' }).waitFor();
  assert.equal(await page.title(), 'Review · project · round 1');
  await comment(page, 'run(*args', 'Name them.');
  await button(page, 'Request changes').click();
  assert.match((await done).stdout, /lines 2–2.*Selected: `run\(\*args`/s);
});

test('a comment on a diff names the file and its line', async (t) => {
  const diff =
    'diff --git a/a.js b/a.js\n--- a/a.js\n+++ b/a.js\n@@ -10,2 +10,2 @@\n keep\n-old\n+fresh\n';
  const { page, done } = await review(t, diff, { args: ['open', '--lang', 'diff'] });
  await page.locator('.added', { hasText: 'fresh' }).waitFor();
  await comment(page, 'fresh', 'Why?');
  await button(page, 'Request changes').click();
  assert.match((await done).stdout, /File: `a\.js`, line 11\n/);
});

test('hidden text is drawn, counted, and one click from a comment', async (t) => {
  const tags = [...'rm it']
    .map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0)))
    .join('');
  const { page, done } = await review(
    t,
    `Be ca\u200Breful${tags}.\n\nab\u202Ecd\n\n\`git push --force\`\n`,
  );
  await button(page, '4 to check').waitFor();
  await page.locator('.flag').nth(3).waitFor();
  const drawn = await page
    .locator('[data-shown]')
    .evaluateAll((all) => all.map(({ dataset }) => dataset.shown));
  assert.match(drawn.join('|'), /U\+200B.*\|.*rm it.*\|.*U\+202E/);
  await page.locator('.flag').nth(3).click();
  await button(page, '4 to check').click();
  await button(page, 'Add a note').first().click();
  await button(page, 'Request changes').click();
  assert.match((await done).stdout, /lines 1–1.*lines 5–5/s);
});

for (const [name, text] of Object.entries({
  'deep nesting': `${'> - '.repeat(20_000)}x`,
  'a 5 MB line': 'word '.repeat(1_000_000),
  '100,000 brackets': '['.repeat(100_000),
})) {
  test(`${name} stays reviewable`, async (t) => {
    const { page, done } = await review(t, `# Start\n\n${text} needle\n`);
    await comment(page, 'needle', 'Found it.');
    await button(page, 'Request changes').click();
    assert.match((await done).stdout, /lines 3–3.*Selected: `needle`/s);
    assert.deepEqual(page.context().problems, []);
  });
}

test('in a large plan End and Home reach the ends, and a comment outlasts its section turning back into source', async (t) => {
  const { page, done } = await review(t, `${LONG.repeat(5)}\nThe very end.\n`);
  await comment(page, 'jump', 'At the top.');
  await page.keyboard.press('End');
  await page.locator('main .waiting:first-child').waitFor({ state: 'attached' });
  assert.ok((await topOf(page.locator('p', { hasText: 'The very end.' }))) < 900);
  await page.keyboard.press('Home');
  await page.waitForFunction(() => scrollY === 0 && CSS.highlights.get('comment')?.size === 1);
  await button(page, 'Request changes').click();
  assert.match((await done).stdout, /lines 3–3.*`jump`/s);
});

test('in a diff, a removed line that starts with two dashes is no file header', async (t) => {
  const diff = '--- old.sql\n+++ new.sql\n@@ -1,2 +1,2 @@\n--- remark\n+++ counter\n kept\n';
  const { page } = await review(t, diff, { args: ['open', '--lang', 'diff'] });
  await page.locator('main .dropped', { hasText: 'remark' }).waitFor();
  assert.deepEqual(await page.locator('main .file').allTextContents(), [
    '--- old.sql',
    '+++ new.sql',
  ]);
});
