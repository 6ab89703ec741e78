// Checks the page against the source without trusting the page's own offsets: the page must show the source's letters,
// all of them and in order, and then its nth letter is the source's nth letter.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, review } from './browser.mjs';
import { seeded } from './fuzz.mjs';

/** An entity is matched so that its letters are passed over on both sides. */
const LETTERS = String.raw`&#?\w+;|([\p{L}\p{Extended_Pictographic}])`;

/** Runs in the page. A ticked box and a break in a cell stand for the letters that they are written with. */
function readLetters([pattern, index]) {
  const walker = document.createTreeWalker(document.querySelectorAll('main .viewer')[index]);
  const places = [];
  let text = '';
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const written =
      node instanceof Text
        ? node.data
        : node.matches?.(':checked')
          ? ' x '
          : node.matches?.('td br, th br')
            ? ' br '
            : '';
    if (node.parentElement.closest('summary, .error')) continue;
    for (let at = 0; at < written.length; at++)
      places.push(node instanceof Text ? [node, at] : undefined);
    text += written;
  }
  const found = [...text.matchAll(new RegExp(pattern, 'gu'))].filter((match) => match[1]);
  window.letters = found.map(
    (match) => places[match.index] && [...places[match.index], match[1].length],
  );
  const numbers = [...document.querySelectorAll('main li[value]')].map((item) => item.value);
  return {
    letters: found.map((match) => match[1]).join(''),
    selectable: window.letters.map(Boolean),
    digits: `${text} ${numbers.join(' ')}`,
  };
}

const cleaned = (text) => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** Checks that nothing of the page's document number `index` is missing, and gives its letters. */
async function assertAllShown(page, text, index) {
  const source = [...text.matchAll(new RegExp(LETTERS, 'gu'))].filter((match) => match[1]);
  const shown = await page.evaluate(readLetters, [LETTERS, index]);
  const written = source.map((match) => match[1]).join('');
  assert.equal(shown.letters.toLowerCase(), written.toLowerCase());
  for (const number of new Set(text.replace(/&#\w+;/g, ' ').match(/\d+/g))) {
    assert.ok(shown.digits.includes(number), `${number} is missing`);
  }
  return { source, selectable: shown.selectable };
}

/** The files in the order of the page, read from disk by the names that it shows. */
async function filesShown(page, { cwd }) {
  const named = (frames) => frames.map((frame) => frame.ariaLabel);
  const paths = await page.locator('main > [role=group]').evaluateAll(named);
  return paths.map((path) => ({ path, text: cleaned(readFileSync(join(cwd, path), 'utf8')) }));
}

/**
 * Opens `given`, a text or `{ box, folder }`, checks that nothing is missing, and comments on
 * `count` random stretches.
 */
export async function checkExactness(t, given, count, seed) {
  const { box, folder } = given;
  const args = folder ? ['plan', folder, '--json'] : ['plan', '--json'];
  const { page, done } = await review(t, folder ? '' : given, { args, box });
  await page.waitForFunction(() => !document.querySelector('.waiting'));
  const files = folder ? await filesShown(page, box) : [{ text: cleaned(given) }];
  const letters = [];
  for (const [index, { text }] of files.entries())
    letters.push(await assertAllShown(page, text, index));

  const random = seeded(seed);
  const wanted = [];
  while (wanted.length < count) {
    const index = wanted.length % files.length;
    const { source, selectable } = letters[index];
    const first = random(source.length);
    const last = Math.min(source.length - 1, first + random([4, 30, 300][random(3)]));
    if (!selectable[first] || !selectable[last]) continue;
    // Colours may have arrived, and with them new text nodes.
    await page.evaluate(`{
      (${readLetters})(${JSON.stringify([LETTERS, index])});
      const [from, to] = [letters[${first}], letters[${last}]];
      const ends = [[from[0], from[1]], [to[0], to[1] + to[2]]];
      from[0].parentElement.closest('details')?.setAttribute('open', '');
      to[0].parentElement.closest('details')?.setAttribute('open', '');
      from[0].parentElement.scrollIntoView();
      getSelection().setBaseAndExtent(...(${random(2)} ? ends : ends.reverse()).flat());
    }`);
    await page.keyboard.press('c');
    await page.keyboard.insertText(String(wanted.length));
    await page.keyboard.press('Control+Enter');
    const end = source[last].index + source[last][1].length;
    wanted.push({ ...files[index], start: source[first].index, end });
  }
  await button(page, 'Request changes').click();
  const { comments } = JSON.parse((await done).stdout);
  assert.equal(comments.length, count);
  for (const { path: named, body, selected, startLine, endLine, startColumn } of comments) {
    const { path, text, start, end } = wanted[Number(body)];
    // The marks of emphasis or code that is selected whole may come along.
    const [, marks, words] = /^([*_~`[\]]*)(.*?)[*_~`[\]]*$/su.exec(selected);
    const lineOf = (offset) => text.slice(0, offset).split('\n').length;
    const column = start - text.slice(0, start).lastIndexOf('\n');
    assert.deepEqual(
      [named, words, startLine, endLine, startColumn + marks.length],
      [path, text.slice(start, end), lineOf(start), lineOf(end), column],
    );
  }
  assert.deepEqual(page.context().problems, []);
}
