// CommonMark's examples, against the tree that the page draws.
import { test } from 'node:test';
import specification from 'commonmark-spec';
import { assertCutsChangeNothing } from '../support/markdown.mjs';
import { assertSpecified } from '../support/specification.mjs';

/** The specification writes a tab as an arrow. */
const withTabs = (text) => text.replaceAll('→', '\t');

const EXAMPLES = specification.tests.map((example) => ({
  ...example,
  markdown: withTabs(example.markdown),
  html: withTabs(example.html),
}));

const DEPARTURES = {
  'an HTML block is paragraph text': ({ section, number }) =>
    section === 'HTML blocks' || [21, 31, 308, 309].includes(number),
  'a reference to a character that draws nothing stays as written': ({ number }) =>
    [26, 39, 40].includes(number),
  'what may be TeX stays as written': ({ number }) => number === 12,
  'a bare address is a link, as in GFM': ({ number }) => [602, 608, 611, 612].includes(number),
};

test("CommonMark's examples have the specified structure, but for the listed departures", (t) => {
  assertSpecified(t, EXAMPLES, DEPARTURES);
});

test("in sections, CommonMark's examples parse as they do whole", () => {
  for (const { number, markdown } of EXAMPLES)
    assertCutsChangeNothing(markdown, `example ${number}`);
});
