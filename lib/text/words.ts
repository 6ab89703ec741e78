// Splits a text into the words that two rounds are compared by. Spacing in prose is no word, so
// re-wrapping changes nothing.
import { type LineKind, scanLines } from './scan.ts';

/** A line that holds a word. */
export interface Row {
  /** The index of its first word. */
  first: number;
  code: boolean;
  /** Whether it is in a box that is drawn with characters such as `│`. */
  boxed: boolean;
}

export interface Words {
  text: string;
  /** Equal words have equal ids, in both texts. */
  ids: number[];
  starts: number[];
  ends: number[];
  /** The index in `rows` of each word's line. */
  rowOf: number[];
  rows: Row[];
  /**
   * The index of the first word of each paragraph, item, heading, table row and line of code, and
   * then the number of words.
   */
  units: number[];
}

const WORD = new RegExp(
  [
    // The next form finds these too, but more slowly.
    String.raw`[A-Za-z]+(?![\p{L}\p{M}])`,
    // Chinese and Japanese go by character.
    String.raw`(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{M}])+`,
    String.raw`\d+`,
    // The lines of a drawn box.
    String.raw`[\u2500-\u257F][\u2500-\u257F ]*(?<! )`,
    // Any other character, with its accents and what is joined to it.
    String.raw`[^ \t]\p{M}*(?:\u200D[^ \t]\p{M}*)*`,
  ].join('|'),
  'gu',
);
/** In code, the indent counts as a word. */
const CODE_LEAD = /^[ \t]*/;
/** In prose, the marker of a heading or an item counts as one word, with its depth and its box. */
const PROSE_LEAD = /^[ \t>]*(?:(?:[-+*]|#{1,6}|\d{1,9}[.)])(?=[ \t])(?: \[[ xX]\](?= ))?)?/;

const isCode = (kind: LineKind): boolean => kind === 'fenced-code' || kind === 'indented-code';

const isFence = (kind: LineKind): boolean => kind === 'opening-fence' || kind === 'closing-fence';

/** A tree has such characters only at the start of its lines. */
const isBoxed = (line: string): boolean =>
  /[\u2500-\u257F]/.test(line.replace(/^[\s\u2500-\u257F]+/, ''));

/** `ids` gives each word its id, and is shared by the texts that are compared. */
export function wordsOf(text: string, allCode: boolean, ids: Map<string, number>): Words {
  const words: Words = { text, ids: [], starts: [], ends: [], rowOf: [], rows: [], units: [] };
  function add(word: string, start: number, end: number): void {
    let id = ids.get(word);
    if (id === undefined) {
      id = ids.size;
      ids.set(word, id);
    }
    words.ids.push(id);
    words.starts.push(start);
    words.ends.push(end);
    words.rowOf.push(words.rows.length);
  }

  let mayWrap = false;
  for (const { kind, start, end } of scanLines(text)) {
    const line = text.slice(start, end);
    const code = allCode || isCode(kind);
    const first = words.ids.length;

    const lead = (code ? CODE_LEAD : PROSE_LEAD).exec(line)?.[0] ?? '';
    const marker = code ? 0 : lead.search(/[^ \t>]/);
    if (lead && marker !== -1 && line.trim()) add(`\n${lead}`, start + marker, start + lead.length);
    WORD.lastIndex = lead.length;
    for (let word = WORD.exec(line); word; word = WORD.exec(line)) {
      add(word[0], start + word.index, start + WORD.lastIndex);
    }

    const hasWords = words.ids.length > first;
    const standsAlone = code || isFence(kind) || lead.endsWith('#') || line[lead.length] === '|';
    if (hasWords) {
      words.rows.push({ first, code, boxed: code && isBoxed(line) });
      if (standsAlone || !mayWrap || marker !== -1) words.units.push(first);
    }
    mayWrap = hasWords && !standsAlone;
  }
  words.units.push(words.ids.length);
  return words;
}

/** The index of the first word of a row. One past the last row, it is the number of words. */
export const firstOf = (words: Words, row: number): number =>
  words.rows[row]?.first ?? words.ids.length;

/** The index of the first word on a word's line. */
export const rowStart = (words: Words, index: number): number =>
  firstOf(words, words.rowOf[index] ?? words.rows.length);

/** The index after the last word on a word's line. */
export const rowEnd = (words: Words, index: number): number =>
  firstOf(words, words.rowOf[index] + 1);

export const startsRow = (words: Words, index: number): boolean =>
  index === 0 || words.rowOf[index] !== words.rowOf[index - 1];

/** The offset of a word. One past the last word, it is the text's end. */
export const offsetOf = (words: Words, index: number): number =>
  words.starts[index] ?? words.text.length;

/** The text of the words from one index up to another. */
export const textOf = (words: Words, from: number, to: number): string =>
  words.text.slice(words.starts[from], words.ends[to - 1]);

export const wordAt = (words: Words, index: number): string => textOf(words, index, index + 1);

export const hasLetters = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
