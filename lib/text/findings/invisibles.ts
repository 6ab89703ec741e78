// Characters that draw nothing, apart from those that emoji and ordinary writing need.
import type { Finding, Span } from '../types.ts';

const INVISIBLE =
  /(?:(?![\t\n])[\p{Default_Ignorable_Code_Point}\p{Cc}\u2028\u2029\uFFF9-\uFFFB]){1,1000}/gu;
const MOST_SHOWN = 2000;

const scripts = (names: string): string => `[${names.replace(/(\w+) ?/g, '\\p{scx=$1}')}]`;
const JOINING = scripts(
  'Arab Syrc Nkoo Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr Tibt Mong',
);
const PICTURE = '\\p{Extended_Pictographic}';
const UNSPACED = scripts('Thai Laoo Khmr Mymr');
const RIGHT_TO_LEFT = scripts('Hebr Arab Syrc Thaa Nkoo');

/** Each matches a whole run of invisible characters in its honest use. */
const ORDINARY = new RegExp(
  [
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
  ].join('|'),
  'uy',
);

/** The first that a run holds names it. */
const KINDS = [
  {
    rule: 'tag-characters',
    holds: /[\u{E0000}-\u{E007F}]/u,
    message: 'Invisible tag characters spell text that an agent can read.',
  },
  {
    rule: 'bidi',
    holds: /\p{Bidi_Control}/u,
    message: 'A direction control can show text in another order than it is read.',
  },
  {
    rule: 'control',
    holds: /[\p{Cc}\u2028\u2029]/u,
    message: 'A control character can hide or rewrite text.',
  },
];
const ANY_OTHER = { rule: 'zero-width', message: 'An invisible character is in the text.' };

function asTags(text: string): string {
  return String.fromCodePoint(...[...text].map((letter) => 0xe0000 + letter.charCodeAt(0)));
}

/** Tag characters as the ASCII that they mirror, and the others as `U+200B`. */
function draw(run: string): string {
  const drawn = [...run.slice(0, MOST_SHOWN * 2)].map((character) => {
    const code = character.codePointAt(0) ?? 0;
    if (code >= 0xe0020 && code < 0xe007f) return String.fromCharCode(code - 0xe0000);
    return `\nU+${code.toString(16).toUpperCase().padStart(4, '0')}\n`;
  });
  const shown = drawn.join('').replace(/\n+/g, ' ').trim() || 'U+E0020';
  return shown.length > MOST_SHOWN || run.length > MOST_SHOWN * 2
    ? `${shown.slice(0, MOST_SHOWN)}…`
    : shown;
}

export function* invisibles(text: string): Generator<Finding> {
  const runs: Span[] = [];
  for (const { 0: piece, index } of text.matchAll(INVISIBLE)) {
    const last = runs.at(-1);
    if (last?.end === index) last.end += piece.length;
    else runs.push({ start: index, end: index + piece.length });
  }
  for (const { start, end } of runs) {
    ORDINARY.lastIndex = start;
    if (ORDINARY.test(text) && ORDINARY.lastIndex === end) continue;
    const run = text.slice(start, end);
    const { rule, message } = KINDS.find(({ holds }) => holds.test(run)) ?? ANY_OTHER;
    yield { group: 'hidden', rule, message, start, end, shown: draw(run) };
  }
}
