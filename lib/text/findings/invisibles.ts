// What a run of invisible characters may be up to.
import { invisibleRuns } from '../invisible.ts';
import type { Finding } from '../types.ts';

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

export function* invisibles(text: string): Generator<Finding> {
  for (const { start, end } of invisibleRuns(text)) {
    const run = text.slice(start, end);
    const { rule, message } = KINDS.find(({ holds }) => holds.test(run)) ?? ANY_OTHER;
    yield { group: 'hidden', rule, message, start, end };
  }
}
