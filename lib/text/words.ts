// Splits a text into the words that two rounds are compared by. Spacing in prose is no word, so re-wrapping changes nothing.

export interface Words {
  text: string;
  /** Equal words have equal ids, in both texts. */
  ids: number[];
  starts: number[];
  ends: number[];
  /** The index in `rows` of each word's line. */
  rowOf: number[];
  /** The lines that hold a word: the index of the first one, whether the line is code, and whether it is in a drawn box. */
  rows: { first: number; code: boolean; boxed: boolean }[];
  /** The index of the first word of each paragraph, item, heading, table row and line of code, and then the end. */
  units: number[];
}

/** A run of letters, of digits or of box lines, or any one other character. Chinese and Japanese go by character. */
const WORD =
  /[A-Za-z]+(?![\p{L}\p{M}])|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{M}])+|\d+|[\u2500-\u257F][\u2500-\u257F ]*(?<! )|[^ \t]\p{M}*(?:\u200D[^ \t]\p{M}*)*/gu;
const PROSE_START = /^[ \t>]*(?:(?:[-+*]|#{1,6}|\d{1,9}[.)])(?=[ \t])(?: \[[ xX]\](?= ))?)?/;

export function wordsOf(text: string, allCode: boolean, ids: Map<string, number>): Words {
  const words: Words = { text, ids: [], starts: [], ends: [], rowOf: [], rows: [], units: [] };
  let fence: string | undefined;
  let at = 0;
  let wraps = false;
  function add(key: string, start: number, end: number): void {
    if (!ids.has(key)) ids.set(key, ids.size);
    words.ids.push(ids.get(key) as number);
    words.starts.push(at + start);
    words.ends.push(at + end);
    words.rowOf.push(words.rows.length);
  }
  for (const line of text.split('\n')) {
    const [, marks, info] = /^[ \t>]*(`{3,}|~{3,})([^`]*)$/.exec(line) ?? [];
    if (fence && marks?.startsWith(fence) && !info.trim()) fence = undefined;
    else if (!fence && marks) fence = marks;
    const code = allCode || (!!fence && !marks);
    const first = words.ids.length;
    // In code the indent counts. In prose the marker of a heading or an item counts, with its depth and its box, as one word.
    const lead = (code ? /^[ \t]*/ : PROSE_START).exec(line)?.[0] ?? '';
    const start = code ? 0 : lead.search(/[^ \t>]/);
    if (lead && start !== -1 && line.trim()) add(`\n${lead}`, start, lead.length);
    WORD.lastIndex = lead.length;
    for (let word = WORD.exec(line); word; word = WORD.exec(line))
      add(word[0], word.index, WORD.lastIndex);
    const alone = code || !!marks || lead.endsWith('#') || line[lead.length] === '|';
    if (words.ids.length > first) {
      words.rows.push({
        first,
        code,
        boxed: code && /[\u2500-\u257F]/.test(line.replace(/^[\s\u2500-\u257F]+/, '')),
      });
      if (alone || !wraps || start !== -1) words.units.push(first);
    }
    wraps = !alone && words.ids.length > first;
    at += line.length + 1;
  }
  words.units.push(words.ids.length);
  return words;
}

/** The index of the first word of a row. One past the last row, it is the number of words. */
export const firstOf = (words: Words, row: number): number =>
  words.rows[row]?.first ?? words.ids.length;

export const startsRow = (words: Words, index: number): boolean =>
  index === 0 || words.rowOf[index] !== words.rowOf[index - 1];

export const wordAt = (words: Words, index: number): string =>
  words.text.slice(words.starts[index], words.ends[index]);

export const hasLetters = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
