// Nothing of a review may be left in the browser's profile. Only a browser with a window saves its
// sessions and history, so this one has a window.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { button, findChromium, loaded, select, textbox } from '../support/browser.mjs';
import { filesIn, sandbox, start, until } from '../support/command.mjs';
import { startDisplay } from '../support/display.mjs';

/**
 * Compression, which LevelDB and the caches use, leaves the first copy of a word as it is if no
 * four bytes of it came before. So these share no part with each other, or with any language.
 */
const WORDS = {
  heading: 'qzvhkwjx',
  body: 'xjpfqgzb',
  fileName: 'wkqdzmvp',
  comment: 'zfwxnqkg',
  replacement: 'vqbjtxzw',
  general: 'jzgkpvqm',
  halfTyped: 'kxzqwfhj',
};

const PLAN = `# Move ${WORDS.heading}\n\nKeep ${WORDS.body} off.\n\nCut over on Friday.\n`;

/** Stored by the test itself, to show that the search finds what a page leaves behind. */
const CONTROL = 'pgxvzjqn';

const ENCODINGS = ['utf8', 'utf16le'];

/** The files under a folder that hold a word. A running browser may remove one meanwhile. */
function filesWith(folder, word) {
  return filesIn(folder).filter((path) => {
    try {
      const bytes = readFileSync(path);
      return ENCODINGS.some((encoding) => bytes.includes(Buffer.from(word, encoding)));
    } catch (error) {
      if (!['ENOENT', 'ENXIO'].includes(error.code)) throw error;
      return false;
    }
  });
}

const leaksIn = (folder) =>
  Object.entries(WORDS).flatMap(([source, word]) =>
    filesWith(folder, word).map((path) => `${source} in ${relative(folder, path)}`),
  );

/** Its profile, its cache and its temporary files are all under the `folder` that this gives. */
async function startChromium(t) {
  const display = await startDisplay();
  let browser;
  t.after(async () => {
    await browser?.close();
    await display.stop();
  });
  const { root, home, env } = sandbox(t);
  const profile = join(home, '.config/chromium');
  browser = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    headless: false,
    viewport: { width: 1440, height: 900 },
    args: ['--disable-quic', '--disable-gpu', '--disable-background-networking'],
    // A user's browser has neither.
    ignoreDefaultArgs: ['--enable-automation', '--disable-back-forward-cache'],
    env: { ...env, DISPLAY: display.name },
  });
  browser.on('dialog', (dialog) => dialog.accept());
  return { browser, folder: root, sessions: join(profile, 'Default/Sessions') };
}

async function beginComment(page, words) {
  await select(page, words);
  await page.keyboard.press('c');
}

/** Fills each kind of box, and leaves one comment half typed. */
async function writeFeedback(page) {
  await beginComment(page, WORDS.body);
  await textbox(page, 'Comment').pressSequentially(WORDS.comment);
  await page.keyboard.press('Control+Enter');
  await textbox(page, 'General feedback').pressSequentially(WORDS.general);
  await beginComment(page, 'Friday');
  await page.getByRole('radio', { name: 'Replace' }).check();
  await textbox(page, 'Replacement').fill(WORDS.replacement);
  await textbox(page, 'Comment').pressSequentially(WORDS.halfTyped);
}

/** Chromium saves a tab's state some seconds after it changes. A mark in that state shows when. */
async function sessionSaved(page, sessions, mark) {
  await page.evaluate((mark) => history.replaceState({ ...history.state, mark }, ''), mark);
  await until(() => filesWith(sessions, mark).length > 0, 'Chromium to save its session');
}

const ENDINGS = {
  async 'is answered'(page, { done }) {
    await page.keyboard.press('Control+Enter');
    await button(page, 'Request changes').click();
    const { stdout } = await done;
    for (const source of ['comment', 'replacement', 'general', 'halfTyped'])
      assert.ok(stdout.includes(WORDS[source]), `The feedback has no ${source}.`);
  },
  async 'is never answered'(page, { child, done }) {
    child.kill();
    await done;
    await page.getByRole('alert').waitFor();
  },
};

for (const [ending, end] of Object.entries(ENDINGS)) {
  test(`a review that ${ending} leaves none of its words in Chromium's profile`, async (t) => {
    const { browser, folder, sessions } = await startChromium(t);
    const box = sandbox(t);
    const file = `${WORDS.fileName}.md`;
    writeFileSync(join(box.cwd, file), PLAN);
    const command = start(t, ['plan', file], { box });
    const page = await browser.newPage();
    await page.goto(await command.link);
    await loaded(page);
    await page.evaluate((word) => localStorage.setItem('control', word), CONTROL);

    await writeFeedback(page);
    await sessionSaved(page, sessions, 'before-the-reload');
    await page.reload();
    await loaded(page);
    await textbox(page, 'Comment').pressSequentially(' and more ');
    await sessionSaved(page, sessions, 'after-the-reload');
    // Closing rewrites some files, which a crash would leave as they are now.
    const whileOpen = leaksIn(folder);

    await end(page, command);
    await browser.close();
    assert.deepEqual({ whileOpen, closed: leaksIn(folder) }, { whileOpen: [], closed: [] });
    assert.notDeepEqual(filesWith(folder, CONTROL), []);
  });
}
