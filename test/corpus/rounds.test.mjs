import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { diffLines } from 'diff';
import { compareTexts } from '../../lib/text/compare.ts';
import { clean, linesOf } from '../../lib/text/lines.ts';
import { carry } from '../../public/model/carry.ts';
import { review } from '../support/browser.mjs';
import { sandbox } from '../support/command.mjs';
import { pairs, plans } from '../support/corpus.mjs';
import { FUZZ, seeded } from '../support/fuzz.mjs';
import {
  assertNoticed,
  followReplaced,
  labelValues,
  mutationsOf,
  phrasesOf,
} from '../support/mutations.mjs';
import { assertAccounted } from '../support/rounds.mjs';
import { assertChangesSeen, mutated } from '../support/signs.mjs';

const wordsIn = (text) => text.match(/[a-z]+|\p{L}/giu) ?? [];

for (const pair of pairs()) {
  const [before, after] = [clean(pair.before), clean(pair.after)];

  test(`${pair.id}: the marks account for every word, and a comment on each line stays on its own text`, (t) => {
    const [old, now] = [linesOf(before), linesOf(after)];
    const numbers = Array.from({ length: old.count }, (_, index) => index + 1).filter(
      (line) => wordsIn(before.split('\n')[line - 1]).length > 0,
    );
    const comparison = compareTexts({ before, after, code: false });
    assertAccounted(before, after, comparison);

    // A plain line diff gives a second opinion on where the untouched lines went.
    const went = new Map();
    let [from, to] = [1, 1];
    for (const { added, removed, count } of diffLines(before, after)) {
      for (let n = 0; n < count && !added && !removed; n++) went.set(from + n, to + n);
      [from, to] = [from + (added ? 0 : count), to + (removed ? 0 : count)];
    }
    const seen = { unchanged: 0, changed: 0, removed: 0, unplaced: 0 };
    numbers.forEach((line) => {
      const span = old.span(line);
      const { status, place } = carry(span, comparison.alignment);
      const quote = before.slice(span.start, span.end);
      seen[status]++;
      const found = place && wordsIn(after.slice(place.start, place.end));
      if (status === 'unchanged') assert.deepEqual(found, wordsIn(quote));
      // A line is also known by its label, as in "Phase 1:".
      const label = /^.*?:/.exec(quote)?.[0].trim();
      if (status === 'changed' && !(label && after.startsWith(label, place.start)))
        assert.ok(
          wordsIn(quote).filter((word) => found.includes(word)).length >= wordsIn(quote).length / 3,
          quote,
        );
      const once = [before, after].every((text) => text.split(quote.trim()).length === 2);
      if (once && status !== 'unplaced' && went.has(line))
        assert.deepEqual([status, now.lineOf(place.start)], ['unchanged', went.get(line)], quote);
    });
    t.diagnostic(JSON.stringify(seen));
  });

  test(`${pair.id}: each counted change can be seen`, async (t) => {
    t.diagnostic(`${await assertChangesSeen(t, before, after)} changes`);
  });

  test(`${pair.id}: the page without its <del> is the new text, and without its <ins> the old one`, async (t) => {
    const box = sandbox(t);
    writeFileSync(join(box.cwd, 'old.md'), before);
    const { page } = await review(t, after, { args: ['plan', '--previous', 'old.md'], box });
    await page.getByText(/changes? since|rewritten/).waitFor();
    if (await page.getByText('rewritten since').count()) await page.keyboard.press('d');
    const without = (tag) =>
      page.evaluate((dropped) => {
        dispatchEvent(new Event('beforeprint'));
        const copy = document.querySelector('main').cloneNode(true);
        for (const element of copy.querySelectorAll(`${dropped}, summary, .error`))
          element.remove();
        return copy.textContent;
      }, tag);
    const letters = (text) => wordsIn(text.replace(/\[x\]|&\w+;|<br>/gi, '')).join('');
    assert.equal(letters(await without('del')), letters(after));
    // Removed lines stand before the line that replaced them, so the letters are compared in any order.
    assert.equal(
      [...letters(await without('ins'))].sort().join(''),
      [...letters(before)].sort().join(''),
    );
    assert.deepEqual(page.context().problems, []);
  });
}

const texts = plans().map(({ id, markdown }) => ({ id, text: clean(markdown) }));

test('in real plans, every edit but re-wrapping and padding is marked', (t) => {
  const random = seeded(FUZZ.seed);
  let count = 0;
  for (const { text } of texts) {
    for (const mutation of mutationsOf(text, FUZZ.numRuns / 10, random)) {
      assertNoticed(text, mutation);
      count++;
    }
  }
  t.diagnostic(`${count} edits`);
});

for (const { id, text } of texts.filter((_, index) => index % 6 === FUZZ.seed % 6)) {
  test(`${id}: each change of a mutated plan can be seen`, async (t) => {
    const after = mutated(text, 60, seeded(FUZZ.seed));
    t.diagnostic(`${await assertChangesSeen(t, text, after)} changes`);
  });
}

const oneByOne = (spans) => spans.map((span) => [span]);
for (const [name, edits] of [
  ["a label's value", (text) => oneByOne(labelValues(text))],
  ["all labels' values at once", (text) => [labelValues(text)]],
  ['a short phrase', (text, random) => oneByOne(phrasesOf(text, FUZZ.numRuns / 10, random))],
]) {
  test(`replacing ${name} leaves 99% of comments placed, and none on a wrong line`, (t) => {
    const random = seeded(FUZZ.seed);
    const tally = { placed: 0, wrong: 0, unplaced: 0 };
    for (const { text } of texts) {
      for (const spans of edits(text, random)) followReplaced(text, spans, random, tally);
    }
    t.diagnostic(JSON.stringify(tally));
    assert.equal(tally.wrong, 0);
    assert.ok(tally.unplaced < tally.placed / 100);
  });
}

test('in real revisions, a comment on a status that was changed is on the new status', () => {
  const statusOf = (text) => /^\*\*Status:\*\* (.*?) *$/dm.exec(text)?.indices[1];
  const revised = pairs()
    .map(({ before, after }) => ({ before: clean(before), after: clean(after), code: false }))
    .filter(({ before }) => statusOf(before));
  assert.ok(revised.length > 0);
  for (const revision of revised) {
    const [start, end] = statusOf(revision.before);
    const { status, place } = carry({ start, end }, compareTexts(revision).alignment);
    assert.deepEqual([status, place.start, place.end], ['changed', ...statusOf(revision.after)]);
  }
});
