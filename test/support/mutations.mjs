// Small edits to real plans, and what a later round must make of them. Which edits are no change is
// judged from the page's own tree, and not by the comparison under test.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { compareTexts } from '../../lib/text/compare.ts';
import { linesOf } from '../../lib/text/lines.ts';
import { parseDocument } from '../../public/markdown/document.ts';
import { carry } from '../../public/model/carry.ts';

const example = readFileSync(new URL('../../docs/example-plan.md', import.meta.url), 'utf8');

/** The project's example, with front matter, labels and a quote. */
export const OWN_PLAN = `---
name: Move sessions
todos:
  - id: copy rows
    status: pending
---
${example}
**Status:** Draft
**Owner:** the platform team

> Run \`rm -rf build/*\` first, and
> then build again.

- Modify: \`src/store/session.ts\`
- Modify: \`src/store/index.ts\`
`;

const PLACES = ['prose', 'code', 'table', 'front matter'];

/** Gives where each offset of a text is: one of `PLACES`. */
function placeFinder(text) {
  const parsed = parseDocument(text);
  const trees = new Map();
  const holding = (nodes, at) => {
    const node = nodes.find(({ start, end }) => start <= at && at < end);
    return node ? [node, ...holding(node.children ?? [], at)] : [];
  };
  return (at) => {
    const section = parsed.sections[parsed.indexAt(at)];
    if (!trees.has(section)) trees.set(section, parsed.tree(section));
    const nodes = holding(trees.get(section), at);
    const tags = nodes.map(({ tag }) => tag);
    const isCode = tags.includes('block') || tags.includes('code');
    const isInTable = tags.includes('table');
    const kind = isCode ? 'code' : isInTable ? 'table' : 'prose';
    const block = nodes.findLast(({ tag }) => ['p', 'definition', 'heading'].includes(tag));
    return { place: section.kind === 'front' ? 'front matter' : kind, block, isInTable };
  };
}

/** Each edit replaces a match of its pattern with one of its texts. */
const EDITS = [
  ['a space', /(?<=\S)(?=\S)/gu, [' ']],
  ['a space', / /g, ['', '  ', '\t']],
  ['a space', /(?<=\S)$/gm, [' ', '  ']],
  ['an indent', /^(?=.)/gm, [' ', '  ', '    ', '\t']],
  ['an indent', /^ {1,2}/gm, ['']],
  ['a marker', /^(?=.)/gm, ['> ', '- ', '# ', '1. ']],
  ['a marker', /(?<=^ *)(?:[-*>]|#+|\d+\.)(?= )/gm, ['', '+', '#####', '77.']],
  ['a marker', /\*\*|[`|:]|\[[ x]\]/g, ['', '_', '~~']],
  ['a line break', / /g, ['\n', '\n\n']],
  ['a line break', /\n(?=.)/g, ['', ' ', '\n\n']],
  ['a word', /\p{L}+/gu, ['', 'zebra']],
  ['a word', / /g, [' zebra ']],
];

/** Gives up to `count` edits of a text, spread over the kinds of edit and of place that it has. */
export function mutationsOf(text, count, random) {
  const placeAt = placeFinder(text);
  const choices = EDITS.flatMap(([kind, pattern, texts]) => {
    const all = [...text.matchAll(pattern)].filter(({ index }) => index < text.trimEnd().length);
    const places = all.map(({ index }) => placeAt(index).place);
    const matchesIn = (place) => all.filter((_, index) => places[index] === place);
    return PLACES.map((place) => ({ kind, place, texts, matches: matchesIn(place) }));
  }).filter(({ matches }) => matches.length > 0);

  return Array.from({ length: count }, () => {
    const { kind, place, texts, matches } = choices[random(choices.length)];
    const { 0: removed, index: at } = matches[random(matches.length)];
    const added = texts[random(texts.length)];
    const after = text.slice(0, at) + added + text.slice(at + removed.length);
    const mutation = { kind, place, at, removed, added, after };
    return { ...mutation, isHarmless: isHarmless(text, placeAt, mutation) };
  }).filter(({ removed, added }) => removed !== added);
}

/** Whether an edit only re-wraps a paragraph, or pads a table. */
function isHarmless(text, placeAt, { at, removed, added, after }) {
  if (/\S/.test(removed + added)) return false;
  const start = text.slice(0, at).trimEnd().length;
  if (start === 0) return false;
  const spacing = (source) => /^\s*/.exec(source.slice(start))[0];
  const [was, is] = [spacing(text), spacing(after)];
  const placeAfter = placeFinder(after);
  const sides = [
    [placeAt(start - 1), placeAt(start + was.length), placeAt(start)],
    [placeAfter(start - 1), placeAfter(start + is.length), placeAfter(start)],
  ];
  const breaks = (spaces) => spaces.split('\n').length - 1;

  const isRow = sides.every(([left]) => left.isInTable);
  const isAtEdge = `${text[start - 1]}${text[start + was.length]}`.includes('|') || breaks(was) > 0;
  const keepsLines = was.replace(/^[ \t]+/, '') === is.replace(/^[ \t]+/, '');
  if (isRow && isAtEdge && keepsLines && sides[0][2].place !== 'code') return true;

  const isInParagraph = ([left, right, between]) =>
    between.place === 'prose' && !!left.block && left.block === right.block;
  const isBeforeQuote = text[start + was.length] === '>';
  return (
    !isBeforeQuote &&
    sides.every(isInParagraph) &&
    breaks(was) + breaks(is) === 1 &&
    [was, is].includes(' ')
  );
}

/** Gives the comparison's changes, once it has checked that the edit is among them. */
export function assertNoticed(before, { kind, place, at, removed, added, after, isHarmless }) {
  const { changes } = compareTexts({ before, after, code: false });
  const lines = linesOf(after);
  const line = lines.lineOf(at);
  const isNear = ({ start, end }) =>
    lines.lineOf(start) <= line + 2 && lines.lineOf(end) >= line - 2;
  const edit = JSON.stringify([before.slice(Math.max(0, at - 40), at), removed, added]);
  const rest = JSON.stringify(before.slice(at, at + 30));
  const about = `${kind} in ${place}, line ${line}: ${edit}${rest}`;
  assert.ok(isHarmless || changes.some(isNear), `No mark for ${about}`);
  for (const { start, end, removals } of changes) {
    assert.ok(start < end || removals.length > 0, `Nothing to show for ${about}`);
  }
  return changes;
}

const LABEL = /^[ \t>*+-]*(?:\*\*[^*\n]+(?::\*\*|\*\*:)|[A-Z][\w ]{0,30}:) +(\S.*?) *$/dgm;

/** The value of each label, as in "**Status:** Draft". */
export const labelValues = (text) =>
  [...text.matchAll(LABEL)].map(({ indices: [, [start, end]] }) => ({ start, end }));

/** Phrases of one to three words. */
export function phrasesOf(text, count, random) {
  const words = [...text.matchAll(/[\p{L}\p{N}]+/gu)].filter(
    ({ 0: word, index }) => !/^\d+[.)] |^x\]/.test(text.substr(index, word.length + 2)),
  );
  return Array.from({ length: count }, () => {
    const first = random(words.length);
    const start = words[first].index;
    const inLine = words
      .slice(first, first + 1 + random(3))
      .filter(({ index }) => !/[\n|]/.test(text.slice(start, index)));
    const last = inLine.at(-1);
    return { start, end: last.index + last[0].length };
  });
}

const NEW_WORDS = ['zebra', 'in progress', 'the other plan', '42', 'Done'];

/**
 * Replaces all the spans at once, and counts the comments on them that are placed on their own
 * line, on another, or nowhere.
 */
export function followReplaced(before, spans, random, tally) {
  let after = before;
  for (const { start, end } of spans.toReversed()) {
    after = after.slice(0, start) + NEW_WORDS[random(NEW_WORDS.length)] + after.slice(end);
  }
  const { alignment } = compareTexts({ before, after, code: false });
  const [old, now] = [linesOf(before), linesOf(after)];
  for (const span of spans) {
    const { status, place } = carry(span, alignment);
    const line = old.lineOf(span.start);
    const isOnLine = place && [place.start, place.end].every((at) => now.lineOf(at) === line);
    const fate = status === 'removed' || !place ? 'unplaced' : isOnLine ? 'placed' : 'wrong';
    tally[fate]++;
  }
}
