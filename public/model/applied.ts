// Finds whether the new text has taken up a suggestion.
import type { Alignment } from '../../lib/text/compare.ts';
import type { Span } from '../../lib/text/types.ts';
import { offsetOf } from '../../lib/text/words.ts';
import { type Carried, carry } from './carry.ts';
import { type Passage, passageOf } from './passage.ts';

/** The diff may mark a change a few words from where it was made, so wider views are tried too. */
const REACHES = [1, 4, 16];

/** What stands between the same two kept words, in each text. */
interface Surroundings {
  old: Span;
  now: Span;
  /** Whether the old text has other words here than the selected ones. */
  isWider: boolean;
}

function surroundings(passage: Passage, reach: number): Surroundings {
  const { old, now, selected, gapAt, isKept, partner } = passage;
  let left = selected.from - reach;
  while (left >= 0 && !isKept(left)) left = gapAt(left).oldFrom - 1;
  let right = Math.min(old.ids.length, selected.to - 1 + reach);
  while (!isKept(right)) right = gapAt(right).oldTo;
  return {
    old: { start: old.ends[left] ?? 0, end: offsetOf(old, right) },
    now: { start: left < 0 ? 0 : now.ends[partner(left)], end: offsetOf(now, partner(right)) },
    isWider: left < selected.from - 1 || right > selected.to,
  };
}

const slice = (text: string, { start, end }: Span): string => text.slice(start, end);

/** With one space around each word, so that "3" is not found in "30". */
const wordByWord = (text: string): string =>
  ['', ...(text.match(/[A-Za-z\d]+|\S/gu) ?? []), ''].join(' ');

/** Gives the stretch of the new text in which the suggestion was applied. */
function findApplied(passage: Passage, replacement: string, carried: Carried): Span | undefined {
  const { old, now, span, selected } = passage;
  const quote = slice(old.text, span);
  if (quote === replacement) return undefined;
  const isCode = old.rows[old.rowOf[selected.from]].code;
  const spacingCounts = replacement && (isCode || wordByWord(quote) === wordByWord(replacement));
  const read = spacingCounts ? (text: string): string => text.trimEnd() : wordByWord;
  const reads = (place: Span, text: string): boolean => read(slice(now.text, place)) === read(text);

  const views = REACHES.map((reach) => surroundings(passage, reach));
  const exact = views.find(({ old: { start, end }, now: place }) =>
    reads(place, old.text.slice(start, span.start) + replacement + old.text.slice(span.end, end)),
  );
  if (exact) return exact.now;
  if (carried.status === 'unchanged') return undefined;
  if (carried.place && reads(carried.place, replacement)) return carried.place;

  // Its neighbours were edited too. Then the new words must be there, and the old ones gone.
  const [nearest] = views;
  const holds = (text: string, part: string): boolean => read(text).includes(read(part));
  const found = slice(now.text, nearest.now);
  const isGone = !holds(found, quote) || holds(replacement, quote);
  return nearest.isWider && isGone && holds(found, replacement) ? nearest.now : undefined;
}

/** As `carry`, for a suggestion. That of a Delete is the empty text. */
export function carrySuggestion(span: Span, replacement: string, alignment: Alignment): Carried {
  const carried = carry(span, alignment);
  const passage = passageOf(span, alignment);
  const words = replacement.trim();
  if (!words && carried.status === 'removed') return { ...carried, isApplied: true };
  const found = passage && findApplied(passage, replacement, carried);
  if (!found) return { ...carried, isApplied: false };

  const at = slice(alignment.now.text, found).indexOf(words);
  const exactly = { start: found.start + at, end: found.start + at + words.length };
  if (!words) return { status: 'removed', place: exactly, isApplied: true };
  const isPlaced = carried.status === 'changed';
  const place = isPlaced ? carried.place : at === -1 ? found : exactly;
  return { status: 'changed', place, isApplied: true };
}
