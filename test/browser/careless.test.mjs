// A careless user: prose with any focus, double clicks and taps, reloads, Esc, Tab, resizing and a
// second tab, in a seeded order. FUZZ_RUNS=5000 plays ten times as many.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  button,
  comment,
  focusIsVisible,
  loaded,
  review,
  select,
  textbox,
} from '../support/browser.mjs';
import { FUZZ, seeded } from '../support/fuzz.mjs';

const GAMES = Math.ceil(FUZZ.numRuns / 100);
const MOVES = 40;
const WORDS = Array.from({ length: 40 }, (_, n) => `table${n}x`);
const PLAN = `# Plan\n\n${WORDS.map((word) => `Move ${word} to the new store.`).join('\n\n')}\n`;
const SIZES = [
  { width: 1440, height: 900 },
  { width: 1000, height: 600 },
  { width: 800, height: 900 },
  { width: 390, height: 844 },
  { width: 390, height: 420 },
];
/** None starts with Enter, which on a button that was tabbed to is a choice of that button. */
const PROSE = [
  'remove this step',
  ' fix this, and undo every vague log',
  'very nice\n',
  'next up, v\n\n',
  'Just check: is x good? \n',
  'delete [u] {e} g ',
];
const VERDICTS = '#verdicts button';

/** Runs in the page: the middle of each control that a pointer can reach, but the verdicts. */
function reachableControls(verdicts) {
  const controls = document.querySelectorAll('button, label, textarea, article, .n, main p');
  return [...controls].flatMap((control) => {
    const { left, top, width, height } = control.getBoundingClientRect();
    const point = [left + width / 2, top + height / 2];
    const hit = document.elementFromPoint(...point);
    if (!hit || !control.contains(hit) || hit.closest(verdicts)) return [];
    // There are many lines and few buttons.
    return control.matches('.n, p')
      ? [point]
      : Array(control.closest('aside') ? 12 : 3).fill(point);
  });
}

/** Runs in the page. Overwriting a selection in a box is meant, and the box's own undo has it. */
function dropSelectionInBox() {
  const box = document.activeElement;
  if (box instanceof HTMLTextAreaElement) box.selectionStart = box.selectionEnd = box.value.length;
}

function movesOf(game, random) {
  const pick = (list) => list[random(list.length)];
  const point = async () => pick(await game.page.evaluate(reachableControls, VERDICTS));
  async function closeDialog() {
    if (await game.page.getByRole('dialog').isVisible()) await game.page.keyboard.press('Escape');
  }
  return {
    async comment() {
      await closeDialog();
      const word = `saved${game.saved.length}q`;
      await comment(game.page, pick(WORDS), `${word} `);
      game.saved.push(word);
    },
    select: () => closeDialog().then(() => select(game.page, pick(WORDS))),
    async prose() {
      await game.page.evaluate(dropSelectionInBox);
      await game.page.keyboard.type(pick(PROSE));
    },
    click: async () => game.page.mouse.click(...(await point())),
    doubleClick: async () => game.page.mouse.dblclick(...(await point())),
    async doubleTap() {
      const at = await point();
      await game.page.touchscreen.tap(...at);
      await game.page.touchscreen.tap(...at);
    },
    escape: () => game.page.keyboard.press('Escape'),
    async tab() {
      const key = pick(['Tab', 'Shift+Tab']);
      for (let count = random(5); count >= 0; count--) await game.page.keyboard.press(key);
    },
    async onVerdict() {
      await closeDialog();
      await game.page.locator(VERDICTS).nth(random(3)).focus();
    },
    resize: () => game.page.setViewportSize(pick(SIZES)),
    async reload() {
      await game.page.reload();
      await loaded(game.page);
    },
    async otherTab() {
      if (!game.other) {
        game.other = await game.page.context().newPage();
        await game.other.goto(game.link);
        await loaded(game.other);
      }
      [game.page, game.other] = [game.other, game.page];
      await game.page.bringToFront();
    },
  };
}

/** Everything that the cards say, and say again as Undo and Redo are pressed to their ends. */
async function reachableWords(page) {
  await page.reload();
  await loaded(page);
  await page.setViewportSize(SIZES[0]);
  if (await button(page, 'Save').isVisible()) await button(page, 'Save').click();
  let words = await page.locator('aside').textContent();
  for (const name of ['Redo', 'Undo']) {
    while (await button(page, name).isVisible()) {
      await button(page, name).click();
      words += await page.locator('aside').textContent();
    }
  }
  return words;
}

for (let number = 0; number < GAMES; number++) {
  test(`a careless user sends nothing, loses nothing and sees the focus: game ${number}`, async (t) => {
    const random = seeded(FUZZ.seed * 1000 + number);
    const { page, link, child } = await review(t, PLAN, { browser: { hasTouch: true } });
    const posts = [];
    page.context().on('request', (request) => request.method() === 'POST' && posts.push(request));
    const game = { page, link: await link, saved: [] };
    await textbox(page, 'General feedback').fill('overall0q ');
    const moves = movesOf(game, random);
    const names = [...Object.keys(moves), 'prose', 'prose', 'comment', 'doubleClick', 'doubleTap'];
    const played = [];
    // A tab that has just loaded has the browser's own starting point, as does one left by Tab.
    let mayRest = false;
    for (let turn = 0; turn < MOVES; turn++) {
      const name = turn < 2 ? 'comment' : names[random(names.length)];
      played.push(name);
      await moves[name]();
      mayRest =
        ['reload', 'otherTab', 'tab'].includes(name) || (mayRest && /resize|select/.test(name));
      const isAtRest =
        mayRest && (await game.page.evaluate(() => !document.querySelector(':focus')));
      assert.deepEqual([posts.length, child.exitCode], [0, null], played.join(' '));
      if (isAtRest || (await focusIsVisible(game.page))) continue;
      const focused = await game.page.evaluate(() => document.activeElement.cloneNode().outerHTML);
      assert.fail(`The focus is on ${focused} after: ${played.join(' ')}`);
    }
    const words = await reachableWords(game.page);
    const lost = ['overall0q', ...game.saved].filter((word) => !words.includes(word));
    assert.deepEqual(lost, [], played.join(' '));
    assert.deepEqual(page.context().problems, []);
  });
}
