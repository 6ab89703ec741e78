// Turns an edited passage into the smallest suggestions that make the same change.
//
// Lines are compared first, and then the words of those that differ. Feedback can name only some
// places, so a change that has none of its own, such as an insertion, takes in the word beside it.
import { diffArrays } from 'diff';
import { type Edit, isWholeLines, remainder } from '../../lib/review/edits.ts';
import type { Comment, Place } from '../../lib/review/types.ts';

/** The diff takes the square of the edits in time. Past this, a stretch is replaced whole. */
const MOST_EDITS = { lines: 2000, words: 400 };
const LINE = /[^\n]*\n/g;
/** Chinese and Japanese go by character. */
const LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{N}]`;
/** A task's box, a word, a run of spaces, or any other character with its accents. */
const TOKEN = new RegExp(String.raw`\[[ xX]\]|(?:${LETTER}\p{M}*)+|[ \t]+|\n|[^\n]\p{M}*`, 'gu');
const WORD_OR_BREAK = /[\p{L}\p{N}\n]/u;
const LAST_WORD = /\S{1,40}[ \t]{0,40}$|\s$/u;
const FIRST_WORD = /^[ \t]*\S{1,40}|^\s/u;
/** Longer than any match of `LAST_WORD`. */
const TAIL = 200;

/** A change, which is a `delete` only where whole lines go together with their line break. */
interface Hunk extends Edit {
  isLines?: boolean;
}

/** The differences between two texts that are cut by `unit`. The first begins at `offset`. */
function differences(before: string, after: string, unit: RegExp, offset: number): Hunk[] {
  const [old, now] = [before, after].map((text): string[] => text.match(unit) ?? []);
  const maxEditLength = unit === LINE ? MOST_EDITS.lines : MOST_EDITS.words;
  const parts = diffArrays(old, now, { maxEditLength });
  if (!parts) return [{ start: offset, end: offset + before.length, replacement: after }];
  const hunks: Hunk[] = [];
  let at = offset;
  for (const { added, removed, value } of parts) {
    const words = value.join('');
    if (added || removed) {
      if (hunks.at(-1)?.end !== at) hunks.push({ start: at, end: at, replacement: '' });
      const hunk = hunks[hunks.length - 1];
      if (added) hunk.replacement += words;
      else hunk.end += words.length;
    }
    if (!added) at += words.length;
  }
  return hunks;
}

/** `source` ends with a line break, and so does each side of a hunk of lines that has any text. */
function inWords(source: string, { start, end, replacement }: Hunk): Hunk[] {
  if (!replacement) return [{ start, end, replacement, isLines: true }];
  if (start === end) {
    // New lines hang on the end of the line before them.
    const hung = { start: start - 1, end: end - 1, replacement: `\n${replacement.slice(0, -1)}` };
    return [start === 0 ? { start, end, replacement } : hung];
  }
  return differences(source.slice(start, end - 1), replacement.slice(0, -1), TOKEN, start);
}

const joined = (source: string, first: Hunk, second: Hunk): Hunk => ({
  start: first.start,
  end: second.end,
  replacement: first.replacement + source.slice(first.end, second.start) + second.replacement,
});

/** Changes with only spaces and marks between them read better as one. */
function inPhrases(source: string, hunks: Hunk[]): Hunk[] {
  const phrases: Hunk[] = [];
  for (const hunk of hunks) {
    const before = phrases.at(-1);
    const isNext = before && !WORD_OR_BREAK.test(source.slice(before.end, hunk.start));
    if (isNext) phrases[phrases.length - 1] = joined(source, before, hunk);
    else phrases.push(hunk);
  }
  return phrases;
}

/** A place can be named if it holds more than spaces, and no edge of it is a line break. */
function sideToGrow(source: string, { start, end, isLines }: Hunk): 'left' | 'right' | undefined {
  const words = source.slice(start, end);
  if (isLines) return undefined;
  if (words.startsWith('\n')) return 'left';
  if (words.endsWith('\n')) return 'right';
  if (words.trim()) return undefined;
  const isAtLineStart = start === 0 || source[start - 1] === '\n';
  return isAtLineStart && source[end] !== '\n' ? 'right' : 'left';
}

/** Grows each hunk until it can be named. Gives nothing if one would have to leave the passage. */
function nameable(source: string, hunks: Hunk[]): Hunk[] | undefined {
  const done: Hunk[] = [];
  const waiting = hunks.toReversed();

  function grownLeft(hunk: Hunk): Hunk | undefined {
    const limit = done.at(-1)?.end;
    if (limit === hunk.start) return joined(source, done.pop() as Hunk, hunk);
    const room = source.slice(Math.max(limit ?? 0, hunk.start - TAIL), hunk.start);
    const word = LAST_WORD.exec(room)?.[0];
    if (!word) return undefined;
    return { ...hunk, start: hunk.start - word.length, replacement: word + hunk.replacement };
  }

  function grownRight(hunk: Hunk): Hunk | undefined {
    const limit = waiting.at(-1)?.start;
    if (limit === hunk.end) return joined(source, hunk, waiting.pop() as Hunk);
    const word = FIRST_WORD.exec(source.slice(hunk.end, limit ?? -1))?.[0];
    if (!word) return undefined;
    return { ...hunk, end: hunk.end + word.length, replacement: hunk.replacement + word };
  }

  for (let hunk = waiting.pop(); hunk; ) {
    const side = sideToGrow(source, hunk);
    if (side) {
      hunk = side === 'left' ? grownLeft(hunk) : grownRight(hunk);
      if (!hunk) return undefined;
    } else {
      done.push(hunk);
      hunk = waiting.pop();
    }
  }
  return done;
}

function suggestionOf(text: string, passage: Place, hunk: Hunk): Comment {
  const { replacement, isLines } = hunk;
  const start = passage.start + hunk.start;
  const end = passage.start + hunk.end - (isLines ? 1 : 0);
  const place = { doc: passage.doc, start, end };
  // To delete all the words of a line would take the line too.
  const isDelete = isLines || (!replacement && !isWholeLines(text, place));
  if (isDelete) return { kind: 'delete', body: '', ...place };
  return { kind: 'replace', body: '', replacement, ...place };
}

/** Whole lines of a text, after the suggestions. */
export function linesAfter(text: string, { doc, start, end }: Place, comments: Comment[]): string {
  const own = comments.filter((comment) => comment.doc === doc);
  const result = remainder(text, { start, end: end + 1 }, own);
  return text[end] === '\n' ? result.replace(/\n$/, '') : result;
}

/** `passage` is whole lines of `text`. To empty it is to delete them. */
export function suggestionsFor(text: string, passage: Place, edited: string): Comment[] {
  const { doc, start, end } = passage;
  if (text.slice(start, end) === edited) return [];
  if (!edited) return [{ kind: 'delete', body: '', doc, start, end }];
  const source = `${text.slice(start, end)}\n`;
  const hunks = differences(source, `${edited}\n`, LINE, 0).flatMap((hunk) =>
    inPhrases(source, inWords(source, hunk)),
  );
  const smallest = nameable(source, hunks)?.map((hunk) => suggestionOf(text, passage, hunk));
  // The last line of a text that has no final line break cannot be deleted exactly.
  if (smallest && linesAfter(text, passage, smallest) === edited) return smallest;
  return [{ kind: 'replace', body: '', replacement: edited, doc, start, end }];
}
