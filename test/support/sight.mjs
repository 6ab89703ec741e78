// Checks by geometry, and by a printed PDF, that each word of a document can be seen. It trusts
// none of the page's offsets.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { review } from './browser.mjs';
import { scratch } from './command.mjs';

/** Entities, ticks, breaks in cells and the numbers of items are drawn, but not as text. */
const NOT_TEXT = /&#?\w+;|\[x\]|<br\s*\/?>|^(?:[\s>*+-]|\d+[.)](?=\s))+/gim;
const WORD = /[\p{L}\p{N}]+/gu;
/** What a sheet of Letter paper holds between its margins, in pixels. */
const PAPER_WIDTH = 740;
const MARGIN = { top: '1cm', right: '1cm', bottom: '1cm', left: '1cm' };

/**
 * Runs in the page: goes down it, and gives the words that can be seen, run together. A word counts
 * if it is large enough, stands out from its ground, and is neither covered nor cut off. One that
 * is cut off counts if its box scrolls, and has a sign at that edge.
 */
async function wordsInSight(pattern) {
  const pixel = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);

  function brightness(colours) {
    for (const colour of ['#fff', ...colours]) {
      pixel.fillStyle = colour;
      pixel.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
    return 0.299 * red + 0.587 * green + 0.114 * blue;
  }

  function isLegible(element) {
    const { color, fontSize } = getComputedStyle(element);
    const painted = ancestors(element).map((each) => getComputedStyle(each).backgroundColor);
    // A printer leaves out backgrounds.
    const ground = matchMedia('print').matches ? [] : painted.reverse();
    const contrast = Math.abs(brightness(ground) - brightness([...ground, color]));
    const isShown = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return isShown && Number.parseFloat(fontSize) >= 7 && contrast > 80;
  }

  function hasSign(box, side) {
    const sign = getComputedStyle(box.parentElement, side === 'left' ? '::before' : '::after');
    const isDrawn = sign.content !== 'none' && Number.parseFloat(sign.width) > 8;
    return getComputedStyle(box).overflowX === 'auto' && isDrawn && sign.justifySelf === side;
  }

  function canBeSeen(rect, element, clips) {
    if (rect.width === 0 || rect.height === 0) return false;
    for (const { box, edges } of clips) {
      if (rect.top < edges.top - 2 || rect.bottom > edges.bottom + 2) return false;
      if (rect.left < edges.left - 1) return hasSign(box, 'left');
      if (rect.right > edges.right + 1) return hasSign(box, 'right');
    }
    if (rect.left < 0 || rect.right > document.documentElement.clientWidth + 1) return false;
    const [x, y] = [rect.left + rect.width / 2, rect.top + rect.height / 2];
    // The page's own bars lie over its top and bottom, until it is scrolled.
    if (y < 200 || y > innerHeight - 200) return true;
    const onTop = document.elementFromPoint(x, y);
    return !!onTop?.closest('section') && (onTop.contains(element) || element.contains(onTop));
  }

  function wordsOf(node) {
    const element = node.parentElement;
    const words = [...node.data.matchAll(new RegExp(pattern, 'gu'))];
    if (words.length === 0 || !isLegible(element)) return [];
    const clips = ancestors(element)
      .filter((box) => box.matches('section') || getComputedStyle(box).overflow !== 'visible')
      .map((box) => ({ box, edges: box.getBoundingClientRect() }));
    const range = new Range();
    return words.filter(({ index, 0: word }) => {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const rects = [...range.getClientRects()].filter(({ width }) => width > 0);
      return rects.length > 0 && rects.every((rect) => canBeSeen(rect, element, clips));
    });
  }

  const sections = () => document.querySelectorAll('main section');
  let seen = '';
  for (let index = 0; index < sections().length; index++) {
    const { top, bottom } = sections()[index].getBoundingClientRect();
    if (index === 0 || bottom > innerHeight - 200) {
      scrollBy(0, top - 200);
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    }
    const walker = document.createTreeWalker(sections()[index], NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      for (const [word] of wordsOf(walker.currentNode)) seen += word;
    }
  }
  return seen;
}

const wordsIn = (source) => source.replace(NOT_TEXT, ' ').match(WORD) ?? [];

/** Where the words in sight stop following the source: at an unseen word, or a little after it. */
export async function firstUnseen(page, source) {
  const seen = await page.evaluate(wordsInSight, WORD.source);
  const words = wordsIn(source);
  let at = 0;
  for (const [index, word] of words.entries()) {
    at = seen.indexOf(word, at);
    if (at === -1) return words.slice(Math.max(0, index - 5), index + 1).join(' ');
    at += word.length;
  }
  return undefined;
}

/** Prints the page, and gives what one of Poppler's tools says of the PDF. */
export async function printed(t, page, [tool, ...options] = ['pdftotext', '-raw']) {
  const path = join(scratch(t), 'review.pdf');
  await page.pdf({ path, margin: MARGIN });
  const output = tool === 'pdftotext' ? ['-'] : [];
  const run = promisify(execFile)(tool, [...options, path, ...output], { maxBuffer: 1e8 });
  return (await run).stdout;
}

const lettersOf = (text) => text.normalize('NFKC').replace(/\P{L}/gu, '');

/** The words, and the single letters, that the paper has less often than the source. */
function unprinted(paper, source) {
  const letters = lettersOf(paper);
  const words = wordsIn(source).map(lettersOf).filter(Boolean);
  // Chinese has no spaces, and a PDF gives right-to-left text in either order.
  const spaced = words.filter((word) => /^[\p{sc=Latin}\p{sc=Cyrillic}]{2,}$/u.test(word));
  const wanted = new Map();
  for (const each of [...spaced, ...words.join('')]) wanted.set(each, (wanted.get(each) ?? 0) + 1);
  return [...wanted.keys()].filter((each) => letters.split(each).length <= wanted.get(each));
}

export const picturesDrawn = (page) =>
  page.waitForFunction(() => !document.querySelector('.waiting, .undrawn'));

/** Prints in both themes before any scroll, and then looks at the page: wide, narrow, as paper. */
export async function checkSight(t, source, options = {}) {
  const { page } = await review(t, source, options);
  await picturesDrawn(page);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const missing = unprinted(await printed(t, page), source);
    assert.deepEqual(missing, [], `printed from ${colorScheme}`);
  }
  for (const [width, colorScheme, media] of [
    [1440, 'light', 'screen'],
    [390, 'dark', 'screen'],
    [PAPER_WIDTH, 'dark', 'print'],
  ]) {
    await page.setViewportSize({ width, height: 4000 });
    await page.emulateMedia({ colorScheme, media });
    assert.equal(await firstUnseen(page, source), undefined, `${media}, ${width} px`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
}
