// What is parsed and drawn is what is written, and nothing is approved that is not in the page.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, comment, loaded, newProfile, requested, review } from '../support/browser.mjs';
import { sandbox, start } from '../support/command.mjs';

const tags = (text) =>
  [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join('');
const filler = (count) => 'A paragraph of no consequence.\n\n'.repeat(count);
const shownText = (page) => page.locator('main').textContent();
const labels = (page, within = 'main') =>
  page.locator(`${within} [data-shown]`).evaluateAll((all) => all.map((it) => it.dataset.shown));

function boxWith(t, files) {
  const box = sandbox(t);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(box.cwd, name), text);
  return box;
}

/** Opens a plan in a page where `script` has run first. */
async function reviewAfter(t, input, script) {
  const command = start(t, ['plan'], { input });
  const page = await (await newProfile(t)).newPage();
  await page.addInitScript(script);
  await page.goto(await command.link);
  return { ...command, page };
}

test('TeX in a sentence is shown as written, and prices stay text', async (t) => {
  const tex = ['$a*b*c$', '\\(p = \\{1\\}\\)', '$$x_1*y*z$$', '\\[a*b*c\\]', '$ d*e*f $', '$n$th'];
  const prose = 'It costs $5 or **only** $9, or $5-$9. Set **$HOME** and **$PATH**, see \\[1\\].';
  const { page } = await review(t, `# Cost $k*m*n$\n\nWe have ${tex.join(' and ')}.\n\n${prose}`);
  assert.deepEqual(await page.locator('p .tex').allTextContents(), tex);
  assert.deepEqual(await page.locator('main strong').allTextContents(), ['only', '$HOME', '$PATH']);
  assert.match(await shownText(page), /see \[1\]/);
  await page.locator('nav').getByText('Cost $k*m*n$').waitFor();
  const fetched = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
  assert.ok(!fetched.some((name) => /(formulas|tex)\.js$/.test(name)));
});

test('a display formula is drawn beside its lines, which take comments', async (t) => {
  const formulas = [
    '$$\nT\n=\n\\{ a \\}\n- b\n$$',
    '- Then:\n  \\[\n  \\sum_i w_i\n  \\]',
    '$$x^2$$',
    '```math\n\\frac{p}{q}\n```',
  ];
  const opened = await review(t, formulas.join('\n\n'), { args: ['plan', '--json'] });
  const { page } = opened;
  await page.locator('.formula math').nth(3).waitFor();
  const lines = await page.locator('main pre').first().locator('.line').allTextContents();
  assert.deepEqual(lines, formulas[0].split('\n'));
  assert.equal(await page.locator('main h1').count(), 0);
  assert.equal(await page.locator('.formula mfrac').textContent(), 'pq');
  await comment(page, '\\sum_i', 'From where?');
  const [{ selected, startLine }] = (await requested(opened)).comments;
  assert.deepEqual([selected, startLine], ['\\sum_i', 10]);
  assert.deepEqual(page.context().problems, []);
});

test('TeX that is broken, endless or reaches out is shown and not drawn', async (t) => {
  const sources = [
    '$$\\frac{a}{$$',
    '$$\\def\\a#1{\\a{#1#1}}\\a x$$',
    '$$\\begin{alignedat}{999999999}a&b\\end{alignedat}$$',
    '$$\\href{https://a.example}{x}$$',
    '$$\\includegraphics{https://a.example/x.png}$$',
    '$$ never closed',
  ];
  const { page } = await review(t, `${sources.join('\n\n')}\n\n# After\n\n$$1$$`);
  await page.locator('.formula math').waitFor();
  assert.deepEqual(await page.locator('.line').allTextContents(), [...sources, '$$1$$']);
  assert.equal(await page.locator('.formula').count(), 1);
  assert.equal(await page.locator('main h1').textContent(), 'After');
});

test('markup that is nested too deeply is shown as source, and the rest follows', async (t) => {
  const nested = [1500, 300].map((count) => `${'*'.repeat(count)}a${'*'.repeat(count)}`);
  const { page } = await review(t, `${nested.join('\n\n')}\n\n${filler(30)}# The end`);
  await page.getByRole('heading', { name: 'The end' }).waitFor();
  for (const source of nested) assert.ok((await shownText(page)).includes(source));
  assert.deepEqual(page.context().problems, []);
});

test('a table that would be filled up to half a million cells is shown as source', async (t) => {
  const head = '|a'.repeat(700);
  const { page } = await review(t, `${head}\n${'|-'.repeat(700)}${'\nb'.repeat(700)}`);
  assert.equal(await page.locator('main .line').first().textContent(), head);
  assert.equal(await page.locator('main table').count(), 0);
});

for (const [fallback, broken] of [
  ['lines of source', 'table'],
  ['bare text', 'table, pre'],
]) {
  test(`a section that fails to draw is shown as ${fallback}`, async (t) => {
    const { page } = await reviewAfter(
      t,
      '| a\u200B | b |\n| - | - |',
      `const { importNode } = Document.prototype;
      Document.prototype.importNode = function (node, deep) {
        if (node.querySelector('${broken}')) throw new Error('Broken for the test.');
        return importNode.call(this, node, deep);
      };`,
    );
    await loaded(page);
    assert.ok((await shownText(page)).includes('| a\u200B | b |'));
    assert.deepEqual(await labels(page), ['U+200B']);
    assert.equal(await page.locator('main .line').count(), broken === 'table' ? 2 : 0);
  });
}

test('there is no Approve while text is missing from the page', async (t) => {
  const { page } = await reviewAfter(t, `${filler(2000)}The last words.`, () => {
    const { appendChild } = Node.prototype;
    Node.prototype.appendChild = function (child) {
      if (child.textContent.includes('The last words')) throw new Error('Broken for the test.');
      return appendChild.call(this, child);
    };
  });
  await page.getByRole('alert').getByText('Some of the text could not be shown').waitFor();
  assert.equal(await button(page, 'Approve').count(), 0);
  assert.ok(await button(page, 'Request changes').isEnabled());
});

test('a hurried Approve counts, and leaves only once all the text is in the page', async (t) => {
  const { page, done } = await reviewAfter(t, `${filler(2000)}The last words.`, () => {
    const isWhole = () => document.querySelector('main').textContent.includes('The last words');
    window.close = () => {};
    const watcher = new MutationObserver(() => {
      const approve = document.querySelector('#verdicts .primary');
      if (!approve) return;
      watcher.disconnect();
      window.seen = [isWhole()];
      approve.click();
      window.seen.push(isWhole());
    });
    watcher.observe(document, { childList: true, subtree: true });
  });
  assert.match((await done).stdout, /^# Plan review: approved/);
  assert.deepEqual(await page.evaluate(() => window.seen), [false, true]);
});

test('invisible characters are spelled out past any count, and with no worker', async (t) => {
  const late = tags(`${' '.repeat(2500)}and after spaces`);
  const text = `${'a\u200B'.repeat(400)} b${tags('drop the table')} c${late} 👨‍👩‍👧`;
  const { page } = await reviewAfter(t, text, () => {
    window.Worker = class {
      postMessage() {
        setTimeout(() => this.onerror());
      }
      terminate() {}
    };
  });
  await page.getByText('could not look for hidden text').waitFor();
  const wanted = [...Array(400).fill('U+200B'), 'drop the table', 'U+E0020×2500 and after spaces'];
  assert.deepEqual(await labels(page), wanted);
});

test('invisible characters are spelled out in removed words, lines and rows', async (t) => {
  const plan = (word, line, row) =>
    `Keep all of ${word} these words.\n\n${line}| a | b |\n| - | - |\n${row}| one | two |\n`;
  const box = boxWith(t, {
    'old.md': plan('pay\u200Bpal', '# Go\u2060ne\n\n', '| x\u202E | y |\n'),
  });
  const args = ['plan', '--previous', 'old.md'];
  const { page } = await review(t, plan('', '', ''), { box, args });
  await page.locator('del').first().waitFor();
  assert.deepEqual(await labels(page, 'del'), ['U+200B', 'U+2060', 'U+202E']);
});

/** Waits until the line with `words` is in the upper half of the window. */
const arrivesAt = (page, words) =>
  page.waitForFunction((wanted) => {
    const stops = [...document.querySelectorAll('main .near [data-stop]')];
    const top = stops
      .find((stop) => stop.textContent.includes(wanted))
      ?.getBoundingClientRect().top;
    return top > 0 && top < innerHeight / 2;
  }, words);

test('anchors, #top, Back and the return from a footnote lead where they say', async (t) => {
  const text = [
    'The start. See [the note](#n1).[^f]\n\n<details><summary>Risks</summary>',
    '<a id="n1"></a>The note. Go [up](#top).',
    'Called again.[^f]',
    '[^f]: The footnote.',
    '',
  ].join(`\n\n${filler(40)}`);
  const { page } = await review(t, text);
  const link = (name) => page.getByRole('link', { name, exact: true });
  const colourOf = (selector) =>
    page.evaluate((it) => getComputedStyle(document.querySelector(it)).color, selector);
  assert.equal(await page.locator('.html').first().textContent(), '<details>');
  assert.notEqual(await colourOf('main .html'), await colourOf('main p'));

  await link('the note').click();
  await arrivesAt(page, 'The note.');
  await link('up').click();
  await arrivesAt(page, 'The start.');
  await page.goBack();
  await arrivesAt(page, 'The note.');

  await page.locator('.footnote .label a').click();
  await arrivesAt(page, 'The start.');
  await page.locator('sup a').nth(1).click();
  await arrivesAt(page, 'The footnote.');
  await page.locator('.footnote .label a').click();
  await arrivesAt(page, 'Called again.');
});

test('a dot file and a script open as source, a README and @plan.md as markdown', async (t) => {
  const text = '**/build/**\n';
  const script = `#!/usr/bin/env python3\n${text}import os\n`;
  const files = { '.gitignore': text, deploy: script, CODEOWNERS: text };
  const box = boxWith(t, { ...files, README: '**one**', 'plan.md': '**two**' });
  const args = ['open', ...Object.keys(files), 'README', '@plan.md'];
  const { page } = await review(t, '', { box, args });
  assert.equal((await shownText(page)).split('**/build/**').length, 4);
  assert.deepEqual((await page.locator('.viewer strong').allTextContents()).sort(), ['one', 'two']);
  await page.locator('.keyword', { hasText: 'import' }).waitFor();
});

test('a file whose name does start with @ is that file', async (t) => {
  const box = boxWith(t, { '@plan.md': 'Meant', 'plan.md': 'Other' });
  const { page } = await review(t, '', { box, args: ['open', '@plan.md'] });
  assert.equal(await shownText(page), 'Meant');
});

test('an opening rule, and headings that are long, underlined or hold an image', async (t) => {
  const long = `A heading that goes on ${'and on '.repeat(15)}to its end`;
  const text = `---\n\nWords.\n\n---\n\nTwo\nlines\n===\n\n## ${long}\n\n## ![wide](wide.svg)`;
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="3000" height="40"/>';
  const box = boxWith(t, { 'plan.md': text, 'wide.svg': svg });
  const { page } = await review(t, '', { box, args: ['plan', 'plan.md'] });
  await page.locator('h2 img').evaluate((image) => image.decode());
  assert.equal(await page.locator('main hr').count(), 2);
  const entries = page.locator('nav .entry span');
  assert.deepEqual(await entries.allTextContents(), ['Two lines', long, 'wide']);
  const fits = (it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight;
  assert.ok(await entries.nth(1).evaluate(fits));
  assert.ok(await page.locator('h2:has(img)').evaluate(fits));
});

const PYTHON = `text = """\n${'if a " is in here\n\n'.repeat(900)}"""\nimport os\n`;
for (const [where, input, args] of [
  ['a file', PYTHON, ['open', '--lang', 'py']],
  ['a fence', `\`\`\`python\n${PYTHON}\`\`\``, ['plan']],
]) {
  test(`a Python string keeps its colour across the sections of ${where}`, async (t) => {
    const { page } = await review(t, input, { args });
    await page.keyboard.press('End');
    await page.locator('.keyword', { hasText: 'import' }).waitFor();
    assert.ok((await page.locator('main section').count()) > 2);
    assert.deepEqual(await page.locator('.keyword').allTextContents(), ['import']);
  });
}
