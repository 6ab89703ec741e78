import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, comment, requested, review, select, tap, textbox } from '../support/browser.mjs';

const PLAN = `# Title

First line of a paragraph
second line here
third line with target

| Name | Value |
| --- | --- |
| alpha | beta |
| gamma | delta |

\`\`\`js
const one = 1;
const two = 2;
\`\`\`

- item one
- item two

Last words.
`;

const open = (t, browser) => review(t, PLAN, { args: ['plan', '--json'], browser });

const places = async (session) =>
  (await requested(session)).comments.map((each) => [each.startLine, each.endLine, each.selected]);

async function save(page, body = 'x') {
  await textbox(page, 'Comment').fill(body);
  await button(page, 'Save').click();
}

async function boxOf(page, words) {
  const box = await select(page, words);
  await page.evaluate(() => getSelection().removeAllRanges());
  return { ...box, middle: box.top + box.height / 2 };
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 5 });
  await page.mouse.up();
}

const highlighted = (page, name) =>
  page.evaluate(async (layer) => {
    await new Promise(requestAnimationFrame);
    return [...(CSS.highlights.get(layer) ?? [])].map(
      ({ startContainer, startOffset, endOffset }) => [
        startOffset,
        startContainer.data.slice(startOffset, endOffset),
      ],
    );
  }, name);

test("a double-clicked word in a row, in code or on a paragraph's third line gives that one line", async (t) => {
  const session = await open(t);
  for (const word of ['target', 'delta', 'two']) {
    const { left, middle } = await boxOf(session.page, word);
    await session.page.mouse.dblclick(left + 5, middle);
    await button(session.page, 'Comment').click();
    await save(session.page);
  }
  assert.deepEqual(await places(session), [
    [5, 5, 'target'],
    [10, 10, 'delta'],
    [14, 14, 'two'],
  ]);
});

test('triple-click, a backward drag across blocks, a drag out of the column, and select all', async (t) => {
  const session = await open(t);
  const { page } = session;
  const [item, second, alpha, last] = [
    await boxOf(page, 'item one'),
    await boxOf(page, 'second'),
    await boxOf(page, 'alpha'),
    await boxOf(page, 'Last'),
  ];
  for (const act of [
    () => page.mouse.click(item.left + 5, item.middle, { clickCount: 3 }),
    () => drag(page, [alpha.right, alpha.middle], [second.left + 1, second.middle]),
    () => drag(page, [last.left + 1, last.middle], [1400, last.middle + 60]),
    () => page.keyboard.press('Control+a'),
  ]) {
    await act();
    await button(page, 'Comment').click();
    await save(page);
  }
  const found = await places(session);
  assert.deepEqual(
    found.map(([first, end]) => [first, end]),
    [
      [1, 20],
      [4, 9],
      [17, 17],
      [20, 20],
    ],
  );
  assert.deepEqual(
    found.slice(2).map(([, , words]) => words),
    ['item one', 'Last words.'],
  );
});

test('the gutter comments on whole lines, by click, drag and Shift-click', async (t) => {
  const session = await open(t);
  const { page } = session;
  const number = (line) => page.locator(`[data-line="${line}"]`);
  const centre = async (line) =>
    number(line)
      .boundingBox()
      .then(({ x, y, height }) => [x + 40, y + height / 2]);
  await number(9).click();
  await save(page);
  await drag(page, await centre(14), await centre(13));
  await save(page);
  await number(17).click();
  await number(18).click({ modifiers: ['Shift'] });
  await save(page);
  assert.deepEqual(await places(session), [
    [9, 9, '| alpha | beta |'],
    [13, 14, 'const one = 1;\nconst two = 2;'],
    [17, 18, '- item one\n- item two'],
  ]);
});

test('the second of two equal phrases is the one marked, level with its card, and the document DOM is untouched', async (t) => {
  const { page } = await review(t, '# T\n\n\n\nsame words, then same words\n');
  const before = await page.locator('main').innerHTML();
  await comment(page, 'same words', 'x', { nth: 2 });
  assert.deepEqual(await highlighted(page, 'comment'), [[17, 'same words']]);
  assert.equal(await page.locator('main').innerHTML(), before);
  const [card, text] = [
    await page.getByRole('article').boundingBox(),
    await page.locator('main p').boundingBox(),
  ];
  assert.ok(Math.abs(card.y - text.y) < 16 && card.x > text.x + text.width);
});

test('a comment inside another is painted in a second layer', async (t) => {
  const { page } = await open(t);
  await comment(page, 'second line here', 'Outer');
  await comment(page, 'here', 'Inner');
  assert.deepEqual(await highlighted(page, 'nested'), [[12, 'here']]);
});

test('a typed replacement outlasts a switch to an empty note, and an emptied comment can be brought back', async (t) => {
  const session = await open(t);
  const { page } = session;
  await select(page, 'alpha');
  await page.keyboard.press('c');
  await page.getByRole('radio', { name: 'Replace' }).check();
  await textbox(page, 'Replacement').fill('omega');
  await page.getByRole('radio', { name: 'Note' }).check();
  await page.keyboard.press('Escape');
  await comment(page, 'gamma', 'Keep me');
  for (const key of ['F2', 'Control+a', 'Backspace', 'Escape']) await page.keyboard.press(key);
  await button(page, 'Undo').click();
  assert.deepEqual(
    (await requested(session)).comments.map(({ kind, body, replacement }) => [
      kind,
      replacement ?? body,
    ]),
    [
      ['replace', 'omega'],
      ['comment', 'Keep me'],
    ],
  );
});

test('a drag within a link selects its text, and opens nothing', async (t) => {
  const session = await review(t, 'See http://127.0.0.1:1/first/api now.\n', {
    args: ['plan', '--json'],
  });
  const { page } = session;
  const { left, right, middle } = await boxOf(page, 'first/api');
  await drag(page, [left + 1, middle], [right - 1, middle]);
  await button(page, 'Comment').click();
  await save(page);
  assert.equal(page.context().pages().length, 1);
  assert.deepEqual(await places(session), [[1, 1, 'first/api']]);
});

test('on a touch screen the copy button covers no code', async (t) => {
  const browser = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
  const { page } = await review(t, '```\nrsync -av ./build/ prod:/srv/www --delete\n```\n', {
    browser,
  });
  const [copy, code] = [
    await button(page, 'Copy code').boundingBox(),
    await page.locator('.line').boundingBox(),
  ];
  assert.ok(copy.y + copy.height <= code.y);
});

test('a comment is painted over its words', async (t) => {
  const { page } = await review(t, '# T\n\n- some **marked** words\n');
  const before = await page.locator('main strong').screenshot();
  await comment(page, 'marked', 'x');
  assert.deepEqual(await highlighted(page, 'comment'), [[0, 'marked']]);
  assert.notDeepEqual(await page.locator('main strong').screenshot(), before);
});

test('typed text is kept through a click elsewhere, Esc, another selection and the Enter of an IME', async (t) => {
  const session = await open(t);
  const { page } = session;
  await select(page, 'alpha');
  await page.keyboard.press('c');
  await page.keyboard.type('one');
  for (const ime of [{ isComposing: true }, { keyCode: 229 }]) {
    await textbox(page, 'Comment').dispatchEvent('keydown', {
      key: 'Enter',
      ctrlKey: true,
      ...ime,
    });
  }
  await page.getByText('Last words.').click();
  assert.equal(await textbox(page, 'Comment').inputValue(), 'one');
  await select(page, 'gamma');
  await button(page, 'Comment').click();
  await page.keyboard.type('two');
  await page.keyboard.press('Escape');
  await select(page, 'Last');
  await page.keyboard.press('c');
  assert.deepEqual(
    (await requested(session)).comments.map(({ body }) => body),
    ['one', 'two'],
  );
});

test('copying keeps the selection and takes no line numbers, and the copy button takes the code', async (t) => {
  const { page } = await open(t, { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.locator('.keyword').first().waitFor();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  for (const [words, wanted] of [
    ['paragraphsecond line', 'paragraph\nsecond line'],
    ['1;const two', '1;\nconst two'],
  ]) {
    await select(page, words);
    await page.keyboard.press('Control+c');
    assert.equal(await copied(), wanted);
    assert.equal(await page.evaluate(() => String(getSelection())), wanted);
  }
  await button(page, 'Copy code').click();
  await page.getByText('Code copied.').waitFor();
  assert.equal(await copied(), 'const one = 1;\nconst two = 2;');
});

test('suggestions and questions show in the document and reach the agent', async (t) => {
  const session = await open(t);
  const { page } = session;
  await select(page, 'beta');
  await page.keyboard.press('c');
  await page.getByRole('radio', { name: 'Replace' }).check();
  assert.equal(await textbox(page, 'Replacement').inputValue(), 'beta');
  await page.keyboard.press('Control+a');
  await page.keyboard.type('<b>BETA</b>');
  await button(page, 'Save').click();
  await comment(page, 'item two', '', { kind: 'Delete' });
  await comment(page, 'Last', 'Why?', { kind: 'Question' });
  assert.equal(await page.locator('td .proposal').getAttribute('data-text'), '<b>BETA</b>');
  assert.deepEqual(
    (await highlighted(page, 'cut')).map(([, words]) => words),
    ['beta', 'item two'],
  );
  const { comments } = await requested(session);
  assert.deepEqual(
    comments.map(({ kind, replacement }) => [kind, replacement]),
    [
      ['replace', '<b>BETA</b>'],
      ['delete', undefined],
      ['question', undefined],
    ],
  );
});

test('overlapping comments can be stepped through, edited, deleted and restored', async (t) => {
  const session = await open(t);
  const { page } = session;
  await comment(page, 'First line of', 'outer');
  await comment(page, 'line', 'inner');
  const active = () => page.locator('.card.active .body').textContent();
  const { left, middle } = await boxOf(page, 'line');
  await page.mouse.click(left + 8, middle);
  assert.equal(await active(), 'outer');
  await button(page, 'Next comment').click();
  assert.equal(await active(), 'inner');
  await button(page, 'Previous comment').click();
  await page.locator('.card.active').getByRole('button', { name: 'Edit' }).click();
  await save(page, 'edited');
  await page.keyboard.press('F2');
  await page.keyboard.type(' by mistake');
  await button(page, 'Revert').click();
  // With nothing selected, these letters were meant as a comment.
  await page.keyboard.type('cxe');
  await page.getByText('edited').click();
  await page.locator('.card.active').getByRole('button', { name: 'Delete' }).click();
  assert.equal(await page.getByRole('article').count(), 1);
  await button(page, 'Undo').click();
  assert.equal(
    await page.getByRole('navigation').getByRole('img').getAttribute('aria-label'),
    '2 comments',
  );
  assert.deepEqual(
    (await requested(session)).comments.map(({ body }) => body),
    ['edited', 'inner'],
  );
});

test('a whole review by keyboard alone, in which no single key sends a verdict', async (t) => {
  const { page, done, child } = await open(t);
  const press = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };
  const write = async (body) => {
    await press('c');
    await page.keyboard.type(body);
    await press('Control+Enter');
  };
  await press('Enter a r y ?');
  await page.getByRole('dialog', { name: 'Keys' }).waitFor();
  await press('Escape j j j j');
  await write('row');
  assert.match(await page.getByRole('status').textContent(), /Saved the comment on line 9/);
  await press('j j j Shift+J');
  await write('code');
  await press('j j j j k');
  await write('item');
  await press('Delete Control+z Alt+g');
  await page.keyboard.type('general');
  await press('Escape Alt+v');
  assert.equal(child.exitCode, null);
  assert.equal(
    await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle),
    'solid',
  );
  await press('Enter');
  const { general, comments } = JSON.parse((await done).stdout);
  assert.deepEqual(
    [general, ...comments.map((each) => [each.body, each.startLine, each.endLine])],
    ['general', ['row', 9, 9], ['code', 13, 14], ['item', 18, 18]],
  );
});

test('by touch on a narrow screen, cards are in a sheet', async (t) => {
  const session = await open(t, {
    viewport: { width: 390, height: 800 },
    hasTouch: true,
    isMobile: true,
  });
  const { page } = session;
  await page.locator('[data-line="1"]').tap();
  await page.keyboard.type('tapped');
  await button(page, 'Save').tap();
  await select(page, 'gamma');
  await button(page, 'Comment').tap();
  await page.keyboard.type('selected');
  await button(page, 'Save').tap();
  assert.equal(await page.getByRole('article').count(), 0);
  await tap(button(page, '2 comments'));
  assert.equal(await page.getByRole('article').count(), 2);
  assert.deepEqual(await places(session), [
    [1, 1, '# Title'],
    [10, 10, 'gamma'],
  ]);
});

test('in print, the comments follow the document with their text', async (t) => {
  const { page } = await open(t);
  await comment(page, 'gamma', 'On paper');
  await textbox(page, 'General feedback').fill('Overall');
  await page.emulateMedia({ media: 'print' });
  assert.match(
    await page.locator('body').innerText(),
    /^Title.*Last words\.\s+Line 10\s+gamma\s+On paper\s+Overall/s,
  );
});

test('in print, a wide table fits the page', async (t) => {
  const row = (cell) => `|${` ${cell} |`.repeat(9)}\n`;
  const { page } = await review(t, row('File') + row('---') + row('lib/server/listener.ts'));
  await page.setViewportSize({ width: 700, height: 900 });
  await page.emulateMedia({ media: 'print' });
  const { x, width } = await page.locator('table').boundingBox();
  assert.ok(x + width <= 700);
});
