// What changed between two rounds, as marks on the new text.

import { align, type Gap } from './align.ts';
import type { Span } from './types.ts';
import { firstOf, hasLetters, startsRow, type Words, wordsOf } from './words.ts';

/** Old text, and the offset in the new text at which it is shown. */
export interface Removal {
  at: number;
  text: string;
  /** Whole lines, and not words within a line. */
  lines: boolean;
}

/** The span is the new text, and is empty where text was only removed. */
export interface Change extends Span {
  removals: Removal[];
}

export interface Comparison {
  extent: 'identical' | 'edited' | 'rewritten';
  changes: Change[];
  alignment: Alignment;
}

export interface Alignment {
  old: Words;
  now: Words;
  gaps: Gap[];
  rewritten: boolean;
}

const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

const DELIMITER_ROW = /^(?=.*\|)(?=.*-)[\s>|:-]+$/;

/** Old and new words side by side would push a drawn box out of shape, so its lines change whole. */
function widenInBoxes(gaps: Gap[], old: Words, now: Words): Gap[] {
  const inBox = (words: Words, index: number): boolean =>
    words.rows[words.rowOf[index]]?.boxed && !startsRow(words, index);
  const wide: Gap[] = [];
  for (let index = 0; index < gaps.length; index++) {
    let [a0, a1, b0, b1] = gaps[index];
    while (inBox(old, a0) || inBox(now, b0)) {
      if (wide.at(-1)?.[1] === a0) [a0, , b0] = wide.pop() as Gap;
      else [a0, b0] = [a0 - 1, b0 - 1];
    }
    while (inBox(old, a1) || inBox(now, b1)) {
      if (gaps[index + 1]?.[0] === a1) [, a1, , b1] = gaps[++index];
      else [a1, b1] = [a1 + 1, b1 + 1];
    }
    wide.push([a0, a1, b0, b1]);
  }
  return wide;
}

/** What a gap removed: the end of one line, whole lines, and the start of another. */
function removals([a0, a1, b0, b1]: Gap, old: Words, now: Words): Removal[] {
  if (a0 === a1) return [];
  const wholeFrom = Math.min(a1, startsRow(old, a0) ? a0 : firstOf(old, old.rowOf[a0] + 1));
  const wholeTo = Math.max(wholeFrom, startsRow(old, a1) ? a1 : firstOf(old, old.rowOf[a1]));
  const [after, before] = [now.ends[b0 - 1] ?? 0, now.starts[b0] ?? now.text.length];
  const found: Removal[] = [];
  // The marker of a heading or an item, and the dashes under a table's head, are no text in the page.
  function words(from: number, to: number): string {
    const text = old.text.slice(old.starts[from], old.ends[to - 1]);
    const row = old.rowOf[from];
    if (old.rows[row].code) return text;
    if (
      DELIMITER_ROW.test(
        old.text.slice(old.starts[firstOf(old, row)], old.ends[firstOf(old, row + 1) - 1]),
      )
    )
      return '';
    return startsRow(old, from)
      ? text.replace(/^(?:[-+*]|#+|\d+[.)])(?: \[.\])?(?: +|$)/, '')
      : text;
  }

  if (a0 < wholeFrom) {
    const replaced = b0 < b1 && !startsRow(now, b0);
    const space = !replaced && old.starts[a0] > old.ends[a0 - 1] ? ' ' : '';
    found.push({ at: replaced ? before : after, text: space + words(a0, wholeFrom), lines: false });
  }
  if (wholeFrom < wholeTo) {
    const text = old.text.slice(lineStart(old.text, old.starts[wholeFrom]), old.ends[wholeTo - 1]);
    const next = startsRow(now, b0) ? b0 : firstOf(now, now.rowOf[b0] + 1);
    const at = lineStart(now.text, now.starts[next] ?? now.text.length);
    // The last rows of a table, or items of a list, stay with the rest of it.
    const follows =
      a0 > 0 &&
      b0 === b1 &&
      next === b0 &&
      !/\n\s*\n/.test(old.text.slice(old.ends[a0 - 1], old.starts[a0]));
    const apart = /\n\s*\n/.test(now.text.slice(after, before));
    found.push({
      at: next === now.ids.length ? (now.ends.at(-1) ?? 0) : follows && apart ? after : at,
      text,
      lines: true,
    });
  }
  if (wholeTo < a1) {
    const at =
      now.starts[Math.max(b0, firstOf(now, now.rowOf[b1] ?? now.rows.length))] ?? now.text.length;
    const space = b0 === b1 && old.starts[a1] > old.ends[a1 - 1] ? ' ' : '';
    found.push({ at, text: words(wholeTo, a1) + space, lines: false });
  }
  return found.filter(({ text }) => text.trim());
}

export function compareTexts({
  before,
  after,
  code,
}: {
  before: string;
  after: string;
  code: boolean;
}): Comparison {
  const ids = new Map<string, number>();
  const [old, now] = [wordsOf(before, code, ids), wordsOf(after, code, ids)];
  const gaps = align(old, now);
  const changes = widenInBoxes(gaps, old, now).map((gap): Change => {
    const [, , b0, b1] = gap;
    const gone = removals(gap, old, now);
    const start = b0 < b1 ? now.starts[b0] : (gone[0]?.at ?? now.starts[b0] ?? after.length);
    return { start, end: b0 < b1 ? now.ends[b1 - 1] : start, removals: gone };
  });

  const worded = [...ids.keys()].map(hasLetters);
  function count(words: Words, from: number, to: number): number {
    let found = 0;
    for (let at = from; at < to; at++) if (worded[words.ids[at]]) found++;
    return found;
  }
  const [had, has] = [count(old, 0, old.ids.length), count(now, 0, now.ids.length)];
  const kept = gaps.reduce((left, [a0, a1]) => left - count(old, a0, a1), had);
  const rewritten = kept < Math.min(had, has) * 0.2;
  return {
    extent: before.trimEnd() === after.trimEnd() ? 'identical' : rewritten ? 'rewritten' : 'edited',
    changes,
    alignment: { old, now, gaps, rewritten },
  };
}
