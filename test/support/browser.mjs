// Opens reviews in a real browser.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { start } from './command.mjs';

export const onPath = (names) =>
  names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

/** CHROME_PATH, else an installed Chromium or Chrome, else Playwright's own, which is fetched if need be. */
export function findChromium() {
  const installed = [
    process.env.CHROME_PATH,
    onPath(['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
  if (installed) return installed;
  const cli = join(
    dirname(createRequire(import.meta.url).resolve('playwright-core/package.json')),
    'cli.js',
  );
  try {
    execFileSync(process.execPath, [cli, 'install', 'chromium'], { stdio: ['ignore', 2, 2] });
    return chromium.executablePath();
  } catch {
    throw new Error(
      'The tests need Chromium or Chrome. Install one (apt-get install chromium), or set CHROME_PATH.',
    );
  }
}

export const launch = (args = []) =>
  chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-quic', '--disable-gpu', ...args],
  });

let shared;
if (process.env.NODE_TEST_CONTEXT || process.argv[1]?.endsWith('.test.mjs'))
  after(async () => (await shared)?.close());

/** A browser profile of its own. `context.problems` collects console errors, CSP violations among them. */
export async function newProfile(t, options = {}) {
  shared ??= launch();
  const context = await (await shared).newContext({
    viewport: { width: 1440, height: 900 },
    ...options,
  });
  t.after(() => context.close());
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  context.problems = [];
  context.on(
    'console',
    (message) => message.type() === 'error' && context.problems.push(message.text()),
  );
  context.on('weberror', (error) => context.problems.push(error.error().stack));
  return context;
}

export const loaded = (page) => page.locator('main[aria-busy="false"]').waitFor();

/** Opens a link, and waits until all the text is in the page. */
export async function openPage(t, link, options) {
  const page = await (await newProfile(t, options)).newPage();
  await page.goto(link);
  await loaded(page);
  return page;
}

/** Starts `plan` (or `args`) on a text and opens it. Gives what `start` gives, with `page`. */
export async function review(t, text, { args = ['plan'], browser, ...options } = {}) {
  const command = start(t, args, { input: text, ...options });
  return { ...command, page: await openPage(t, await command.link, browser) };
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const textbox = (page, name) => page.getByRole('textbox', { name, exact: true });

/** Runs in the page: selects the nth place where the document shows `words`, and gives its box. */
export function selectWords([words, nth]) {
  const walker = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
  const nodes = [];
  let all = '';
  while (walker.nextNode()) {
    nodes.push([walker.currentNode, all.length]);
    all += walker.currentNode.data;
  }
  let at = -1;
  for (let seen = 0; seen < nth; seen++) at = all.indexOf(words, at + 1);
  if (at === -1) throw new Error(`The page does not show "${words}".`);
  const [first, last] = [
    nodes.findLast(([, from]) => from <= at),
    nodes.findLast(([, from]) => from < at + words.length),
  ];
  document.activeElement.blur();
  first[0].parentElement.scrollIntoView({ block: 'nearest' });
  getSelection().setBaseAndExtent(first[0], at - first[1], last[0], at + words.length - last[1]);
  return getSelection().getRangeAt(0).getBoundingClientRect().toJSON();
}

export const select = (page, words, nth = 1) => page.evaluate(selectWords, [words, nth]);

/** Selects words and saves a comment on them. `kind` is Note, Question, Replace or Delete. */
export async function comment(page, words, body, { nth, kind, replacement } = {}) {
  await select(page, words, nth);
  await button(page, 'Comment').click();
  if (kind) await page.getByRole('radio', { name: kind }).check();
  if (replacement !== undefined) await textbox(page, 'Replacement').fill(replacement);
  await textbox(page, 'Comment').fill(body);
  await textbox(page, 'Comment').press('Control+Enter');
}

/** Selects words, and leaves a comment on them open. */
export async function halfType(page, words, body) {
  await select(page, words);
  await page.keyboard.press('c');
  await page.keyboard.type(body);
}

/** Presses Request changes in a review that was started with `--json`, and gives the result. */
export async function requested({ page, done }) {
  await button(page, 'Request changes').click();
  return JSON.parse((await done).stdout);
}

/** What the page says that the agent gets after Approve, once there is feedback. */
export async function previewIfApproved(page) {
  await button(page, 'Preview what the agent gets').click();
  await page.getByRole('radio', { name: 'If approved' }).check();
  const text = await page.locator('dialog pre').textContent();
  await page.keyboard.press('Escape');
  return text;
}

/** Whether, once the page has had a frame or two, the focus is on something that can be seen. */
export const focusIsVisible = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < 3; frame++) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const focused = document.activeElement;
      const { top, bottom, width } = focused.getBoundingClientRect();
      const isInView = width > 0 && bottom > 0 && top < innerHeight;
      if (focused !== document.body && focused.checkVisibility() && isInView) return true;
    }
    return false;
  });

/** Taps after long enough not to be the second half of a double tap. */
export async function tap(locator) {
  await locator.page().waitForTimeout(450);
  await locator.tap();
}
