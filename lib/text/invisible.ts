// Characters that draw nothing, apart from those that emoji and ordinary writing need.
import type { Span } from './types.ts';

/** Bounded, since a longer match would overflow the stack. */
const INVISIBLE =
  /(?:(?![\t\n])[\p{Default_Ignorable_Code_Point}\p{Cc}\u2028\u2029\uFFF9-\uFFFB]){1,1000}/gu;
const TAGS = 0xe0000;
/** From this many in a row, a character is counted instead of repeated. */
const MANY = 4;

const scripts = (names: string): string => `[${names.replace(/(\w+) ?/g, '\\p{scx=$1}')}]`;
const JOINING = scripts(
  'Arab Syrc Nkoo Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr Tibt Mong',
);
const PICTURE = '\\p{Extended_Pictographic}';
const UNSPACED = scripts('Thai Laoo Khmr Mymr');
const RIGHT_TO_LEFT = scripts('Hebr Arab Syrc Thaa Nkoo');

/** Each matches a whole run of invisible characters in its honest use. */
const ORDINARY = [
  `(?<=[${PICTURE}\\p{Emoji_Modifier}])\\uFE0F?\\u200D(?=${PICTURE})`,
  `(?<=[${PICTURE}\\p{So}\\p{Sm}])[\\uFE0E\\uFE0F]`,
  '(?<=[\\d#*])\\uFE0F(?=\\u20E3)',
  // The flags of England, Scotland and Wales are the only emoji spelled in tag characters.
  `(?<=\\u{1F3F4})(?:${['gbeng', 'gbsct', 'gbwls'].map(asTags).join('|')})\\u{E007F}`,
  `(?<=${JOINING})[\\u200C\\u200D]`,
  `[\\u200C\\u200D](?=${JOINING})`,
  `(?<=${UNSPACED})\\u200B`,
  `(?<=${RIGHT_TO_LEFT}.{0,40})[\\u200E\\u200F\\u061C]`,
  `[\\u200E\\u200F\\u061C](?=.{0,40}${RIGHT_TO_LEFT})`,
  '(?<=\\p{sc=Han})[\\uFE00-\\uFE02\\u{E0100}-\\u{E011F}]',
  '(?<=\\p{sc=Mong})[\\u180B-\\u180F]',
].join('|');

function asTags(text: string): string {
  return String.fromCodePoint(...[...text].map((letter) => TAGS + letter.charCodeAt(0)));
}

/** Built when first needed, since that is slow, and most texts have no invisible character. */
let ordinary: RegExp | undefined;

function isOrdinary(text: string, { start, end }: Span): boolean {
  ordinary ??= new RegExp(ORDINARY, 'uy');
  ordinary.lastIndex = start;
  return ordinary.test(text) && ordinary.lastIndex === end;
}

/** In order. Each is as long as it can be. */
export function* invisibleRuns(text: string): Generator<Span> {
  let run: Span | undefined;
  for (const { 0: piece, index } of text.matchAll(INVISIBLE)) {
    if (run?.end === index) {
      run.end += piece.length;
      continue;
    }
    if (run && !isOrdinary(text, run)) yield run;
    run = { start: index, end: index + piece.length };
  }
  if (run && !isOrdinary(text, run)) yield run;
}

const nameOf = (code: number): string => `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;

/** A line break parts a name from its neighbours. */
function spellRepeated(repeated: string, character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const count = repeated.length / character.length;
  const isLetter = code > TAGS + 0x20 && code < TAGS + 0x7f;
  const isSpace = code === TAGS + 0x20 && count < MANY;
  if (isLetter || isSpace) return String.fromCharCode(code - TAGS).repeat(count);
  return count < MANY ? `\n${nameOf(code)}\n`.repeat(count) : `\n${nameOf(code)}×${count}\n`;
}

/** All of a run: tag characters as the ASCII that they mirror, and the others as `U+200B`. */
export function spell(run: string): string {
  const spelled = run.replace(/(.)\1{0,9999}/gsu, spellRepeated);
  return spelled.replace(/\n+/g, ' ').trim() || nameOf(TAGS + 0x20);
}
