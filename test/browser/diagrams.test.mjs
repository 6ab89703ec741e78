// Diagrams and images: legible in both themes, on paper, and across a change of view.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loaded, review } from '../support/browser.mjs';
import { sandbox, until } from '../support/command.mjs';
import { picturesDrawn, printed } from '../support/sight.mjs';

const diagram = (source) => `\`\`\`mermaid\n${source}\n\`\`\`\n\n`;
const filler = (lines) => 'A line that fills the page.\n\n'.repeat(lines);
const dark = { colorScheme: 'dark' };

const svgOf = async (image) => decodeURIComponent(await image.getAttribute('src'));
const labelsOf = (svg) => svg.replace(/^[^<]*|<style>.*?<\/style>|<[^>]*>/gs, '');
const groundOf = (element) => element.evaluate((each) => getComputedStyle(each).backgroundColor);

test('the source is shown until the reviewer folds it, and is printed even then', async (t) => {
  const { page } = await review(t, diagram('graph LR\nA-->B\n%% quiet remark'));
  await picturesDrawn(page);
  const remark = page.getByText('quiet remark');
  assert.ok(await remark.isVisible());
  await page.getByText('Source', { exact: true }).click();
  assert.match(await printed(t, page), /quiet remark/);
  await remark.waitFor({ state: 'hidden' });
});

test('in the dark theme, each kind of diagram is drawn legibly on a light card', async (t) => {
  const steps = Array.from({ length: 9 }, (_, n) => `P${n}->>P${n + 1}: a message of some length`);
  const sources = [
    'graph LR\nA["<b>Bold</b> step"]-->B[Night]\nstyle B fill:#111',
    'mindmap\n  root((Trunk))\n    Twig',
    `sequenceDiagram\n${steps.join('\n')}`,
  ];
  const { page } = await review(t, sources.map(diagram).join(''), { browser: dark });
  await picturesDrawn(page);
  const [flow, mindMap, wide] = await page.locator('.diagram img').all();
  assert.equal(labelsOf(await svgOf(flow)), 'Bold stepNight');
  assert.match(
    await svgOf(flow),
    /fill: rgb\(255, 255, 255\) !important;"[^>]*>(<tspan[^>]*>)*Night/,
  );
  assert.equal(labelsOf(await svgOf(mindMap)), 'TrunkTwig');
  assert.equal(await groundOf(flow), 'rgb(255, 255, 255)');
  assert.ok((await wide.boundingBox()).width > (await wide.getAttribute('width')) * 0.7);
  await page.locator('.cut-right', { has: page.locator('img') }).waitFor();
  const paper = await printed(t, page, ['pdftohtml', '-xml', '-i', '-stdout']);
  const [, height] = /height="(\d+)" font="\d+">P9</.exec(paper);
  assert.ok(height >= 13, 'on paper, its words are at least 7 points');
  assert.deepEqual(page.context().problems, []);
});

/** The second is so long that only what is near the screen is drawn. */
const BULK = { short: filler(100), long: `${'word '.repeat(180)}\n\n`.repeat(300) };

for (const [size, bulk] of Object.entries(BULK)) {
  test(`a ${size} plan is printed with its far diagram, image and colours`, async (t) => {
    const box = sandbox(t);
    const svg = '<svg xmlns="http://www.w3.org/2000/svg"><text y="20">Sketched</text></svg>';
    const far = `![a](a.svg)\n\n\`\`\`js\nconst a = 1;\n\`\`\`\n\n${diagram('graph LR\nA[Drawn]')}`;
    writeFileSync(join(box.cwd, 'a.svg'), svg);
    writeFileSync(join(box.cwd, 'plan.md'), bulk + far);
    const { page } = await review(t, '', { args: ['open', 'plan.md'], box, browser: dark });
    // Ctrl+P calls this once all has loaded, or leaves the key to the browser if it has already.
    await page.evaluate(
      () =>
        new Promise((resolve) => {
          window.print = resolve;
          const key = { key: 'p', ctrlKey: true, bubbles: true, cancelable: true };
          if (document.body.dispatchEvent(new KeyboardEvent('keydown', key))) resolve();
        }),
    );
    const paper = await printed(t, page, ['pdftohtml', '-xml', '-i', '-stdout']);
    assert.match(paper, />Sketched<.*>Drawn<.*A\[Drawn\]/s);
    const [, font] = /font="(\d+)">const ?</.exec(paper);
    const [, red, blue] = new RegExp(`<fontspec id="${font}".*color="#(..)..(..)"`).exec(paper);
    assert.ok(Number.parseInt(blue, 16) - Number.parseInt(red, 16) > 25, 'the keyword is violet');
  });
}

test('a transparent image has a white ground in the dark theme', async (t) => {
  const box = sandbox(t);
  writeFileSync(join(box.cwd, 'a.svg'), '<svg xmlns="http://www.w3.org/2000/svg"/>');
  const { page } = await review(t, '![a](a.svg)', { box, browser: dark });
  assert.equal(await groundOf(page.locator('main img')), 'rgb(255, 255, 255)');
});

test('s twice near the end of diagrams comes back, and a reload keeps the view', async (t) => {
  const part = (n) => `## Part ${n}\n\n${diagram(`graph TB\nA${n}-->B-->C-->D-->E`)}`;
  const { page } = await review(t, filler(30) + [1, 2, 3, 4].map(part).join(''));
  await picturesDrawn(page);
  const heading = page.getByRole('heading', { name: 'Part 3' });
  await heading.evaluate((element) => element.scrollIntoView());
  const before = (await heading.boundingBox()).y;
  await page.keyboard.press('s');
  await page.getByText('## Part 3').waitFor();
  await page.keyboard.press('s');
  await until(async () => Math.abs((await heading.boundingBox()).y - before) < 3);

  await page.keyboard.press('s');
  await page.reload();
  await loaded(page);
  await page.getByText('## Part 3').waitFor();
  const { y } = await page.getByText('## Part 3').boundingBox();
  assert.ok(y > 0 && y < 900);
  assert.equal(await page.locator('main h2').count(), 0);
});
