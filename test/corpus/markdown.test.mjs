// GFM's examples and real plans, against the tree that the page draws.
import { test } from 'node:test';
import { clean } from '../../lib/text/lines.ts';
import { gfmExamples, plans } from '../support/corpus.mjs';
import { assertCutsChangeNothing } from '../support/markdown.mjs';
import { assertScannedAsParsed } from '../support/scanned.mjs';
import { assertSpecified } from '../support/specification.mjs';

const DEPARTURES = {
  'an HTML block is paragraph text': ({ number }) => number === 653,
  'ftp is no link': ({ number }) => number === 628,
  'extra cells are shown': ({ number }) => number === 204,
};

test("GFM's examples have the specified structure, but for the listed departures", (t) => {
  assertSpecified(t, gfmExamples(), DEPARTURES);
});

test("in sections, GFM's examples and every plan parse as they do whole", () => {
  for (const { number, markdown } of gfmExamples())
    assertCutsChangeNothing(markdown, `example ${number}`);
  for (const { id, markdown } of plans()) assertCutsChangeNothing(markdown, id);
});

test("the scanner reads GFM's examples and every plan as micromark does", () => {
  for (const { number, markdown } of gfmExamples())
    assertScannedAsParsed(markdown, `example ${number}`);
  for (const { id, markdown } of plans()) assertScannedAsParsed(clean(markdown), id);
});
