import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { blocks } from '../../public/markdown/blocks.ts';
import { tokenize } from '../../public/markdown/tokens.ts';
import { FUZZ } from '../support/fuzz.mjs';

const definitions = { link: () => undefined, footnote: () => false };
/** A paragraph that calls for every extension. */
const ALL = '@ |-\n\n';

const piece = fc.constantFrom(
  ...'\n\n\n  \t-:|*_.@[]>',
  ...[
    'a',
    'b.co',
    'www.',
    'WWW.',
    'http',
    'https://',
    '://',
    '**',
    '漢',
    'a\n',
    '---',
    ':-',
    '-:',
    '| ',
  ],
);

test('leaving out the extensions that a text has no use for changes nothing in its tree', () => {
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 16, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      const withAll = tokenize(ALL + text, -ALL.length).filter(({ start }) => start >= 0);
      assert.deepEqual(
        blocks(tokenize(text, 0), { text, definitions }),
        blocks(withAll, { text, definitions }),
      );
    }),
    FUZZ,
  );
});
