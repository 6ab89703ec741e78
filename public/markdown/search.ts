// Finds a phrase in a document as the page shows it, so that it may cross emphasis, code and line
// breaks, and lie in a section that is not drawn.
import { bisect } from '../../lib/text/lines.ts';
import type { Span } from '../../lib/text/types.ts';
import type { Parsed } from './document.ts';
import type { Section } from './sections.ts';
import { childNodes, type Node, type Run, run, textOf } from './tree.ts';

export interface Query {
  phrase: RegExp;
  /** Its letters, with anything but letters between them. Markup adds no letter to a phrase. */
  letters: RegExp;
}

/** A section's text as it is shown, and where in it each run begins. */
interface Shown {
  words: string;
  runs: { from: number; run: Run }[];
}

/** What stands between two runs, if it parts their words. */
const GAP = /[\s|<]/;
const ENTITY = /&#?\w+;|<br/i;

const literally = (text: string): string => text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&');

/** Case does not count, and any space stands for any other. */
export function queryFor(typed: string): Query | undefined {
  if (!typed.trim()) return undefined;
  const phrase = typed.trim().split(/\s+/).map(literally).join('\\s+');
  const letters = (typed.match(/\p{L}/gu) ?? []).join('\\P{L}*');
  return { phrase: new RegExp(phrase, 'giu'), letters: new RegExp(letters, 'iu') };
}

function runsIn(node: Node): Run[] {
  if (node.tag === 'text') return [node];
  const label = 'label' in node && node.label ? [node.label] : [];
  return [...label, ...childNodes(node).flatMap(runsIn)];
}

function shownBy(text: string, runs: Run[]): Shown {
  const shown: Shown = { words: '', runs: [] };
  for (const [index, run] of runs.entries()) {
    if (index > 0 && GAP.test(text.slice(runs[index - 1].end, run.start))) shown.words += ' ';
    shown.runs.push({ from: shown.words.length, run });
    shown.words += textOf(text, run);
  }
  return shown;
}

/** The source of the character at an index. A run such as `&amp;` is taken whole. */
function sourceAt({ runs }: Shown, index: number): Span {
  const { from, run } = runs[bisect(runs.length, (at) => runs[at].from > index) - 1];
  if (run.shown) return run;
  const start = run.start + index - from;
  return { start, end: start + 1 };
}

function matchesIn(shown: Shown, { phrase }: Query): Span[] {
  return Array.from(shown.words.matchAll(phrase), ({ index, 0: words }) => ({
    start: sourceAt(shown, index).start,
    end: sourceAt(shown, index + words.length - 1).end,
  }));
}

export const findInSource = (text: string, span: Span, query: Query): Span[] =>
  matchesIn(shownBy(text, [run(span)]), query);

/** A section that cannot be parsed is shown as source. */
function runsOf(parsed: Parsed, section: Section): Run[] {
  try {
    return parsed.tree(section).flatMap(runsIn);
  } catch {
    return [run(section)];
  }
}

/** Parsing is slow, and each key that is typed searches again. */
const known = new WeakMap<Section, Shown>();

export function findInSection(
  text: string,
  parsed: Parsed,
  section: Section,
  query: Query,
): Span[] {
  if (section.kind !== 'markdown') return findInSource(text, section, query);
  const source = text.slice(section.start, section.end);
  if (!query.letters.test(source) && !ENTITY.test(source)) return [];
  const shown = known.get(section) ?? shownBy(text, runsOf(parsed, section));
  known.set(section, shown);
  return matchesIn(shown, query);
}
