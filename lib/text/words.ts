// Splits a text into the words that two rounds are compared by. All that is between them is
// compared afterwards, in spacing.ts.
import { type Line, type LineKind, scanLines } from './scan.ts';
import type { Span } from './types.ts';
import { verbatimSpans } from './verbatim.ts';

/** A line that holds a word. */
export interface Row {
  /** The index of its first word. */
  first: number;
  code: boolean;
  table: boolean;
  /** Whether it goes on with the paragraph of the line above. */
  continues: boolean;
  /** Whether it is in a box that is drawn with characters such as `│`. */
  boxed: boolean;
  /** Whether it is the dashes under a table's head. */
  delimiter: boolean;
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
  /** The code within prose, in order. */
  verbatim: Span[];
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

/** Under a table's head, the number of dashes is padding, so a run of them is one word. */
const DELIMITER_WORD = /-+|[^ \t]/g;

/** Any other line is code of some form. */
const PROSE: LineKind[] = [
  'blank',
  'paragraph',
  'heading',
  'underline',
  'rule',
  'delimiter-row',
  'table-row',
];

/** A tree has such characters only at the start of its lines. */
const isBoxed = (line: string): boolean =>
  /[\u2500-\u257F]/.test(line.replace(/^[\s\u2500-\u257F]+/, ''));

function* withNext(lines: Iterable<Line>): Generator<[Line, Line | undefined]> {
  let line: Line | undefined;
  for (const next of lines) {
    if (line) yield [line, next];
    line = next;
  }
  if (line) yield [line, undefined];
}

function leadOf(line: Line, written: string, { code, continues }: Row): string {
  if (continues) return written.slice(0, line.content - line.start);
  return (code ? CODE_LEAD : PROSE_LEAD).exec(written)?.[0] ?? '';
}

/** `ids` gives each word its id, and is shared by the texts that are compared. */
export function wordsOf(text: string, allCode: boolean, ids: Map<string, number>): Words {
  const words: Words = {
    text,
    ids: [],
    starts: [],
    ends: [],
    rowOf: [],
    rows: [],
    units: [],
    verbatim: [],
  };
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

  function addWords(line: Line, row: Row): void {
    const { start } = line;
    const written = text.slice(start, line.end);
    const lead = leadOf(line, written, row);
    const marker = row.code ? 0 : lead.search(/[^ \t>]/);
    const isBlankCode = row.code && lead === written;
    if (lead && marker !== -1 && !isBlankCode) {
      add(`\n${lead}`, start + marker, start + lead.length);
    }
    const pattern = row.delimiter ? DELIMITER_WORD : WORD;
    pattern.lastIndex = lead.length;
    for (let word = pattern.exec(written); word; word = pattern.exec(written)) {
      add(row.delimiter ? word[0][0] : word[0], start + word.index, start + pattern.lastIndex);
    }
  }

  const prose: Span[] = [];
  for (const [line, next] of withNext(scanLines(text))) {
    const { kind, start, end } = line;
    const code = allCode || !PROSE.includes(kind);
    const isHead = next?.kind === 'delimiter-row';
    const delimiter = !code && kind === 'delimiter-row';
    const table = !code && (isHead || delimiter || kind === 'table-row');
    const continues = !code && !table && kind === 'paragraph' && line.blockStart < start;
    const boxed = code && isBoxed(text.slice(start, end));
    const row = { first: words.ids.length, code, table, continues, boxed, delimiter };
    addWords(line, row);
    if (words.ids.length === row.first) continue;

    words.rows.push(row);
    const paragraph = continues ? prose.at(-1) : undefined;
    if (paragraph) paragraph.end = end;
    else words.units.push(row.first);
    if (!paragraph && !code) prose.push({ start, end });
  }
  words.units.push(words.ids.length);
  words.verbatim = verbatimSpans(text, prose);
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
