// A change to spacing or markup has no drawn text to underline. Whichever change the tree would not
// show gets a sign, which spells out its source.
import { bisect, inOrder, shortened } from '../../lib/text/lines.ts';
import type { Span } from '../../lib/text/types.ts';
import { childNodes, type Node } from '../markdown/tree.ts';
import type { Insert, Pen } from './pen.ts';

const LONGEST_SIGN = 24;
const SYMBOLS: Record<string, string> = { ' ': '·', '\t': '→', '\n': '↵' };

const codePoint = (character: string): string =>
  `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;

export const signOf = (text: string): string =>
  shortened(text, LONGEST_SIGN).replace(/\s/g, (space) => SYMBOLS[space] ?? codePoint(space));

/** The source that is drawn, and marked when it changes. An item's number stands for its marker. */
function drawnIn(node: Node): Span[] {
  if (node.tag === 'text' || node.tag === 'check') return [node];
  const inside = childNodes(node).flatMap(drawnIn);
  if ('label' in node && node.label) inside.push(node.label);
  const isNumbered = node.tag === 'item' && node.number !== undefined;
  if (isNumbered) inside.push({ start: node.start, end: node.start + 1 });
  return inside;
}

/** Spaces that are a change of their own are drawn as dots. */
export const isOnlySpaces = (text: string, { start, end }: Span): boolean =>
  /^[ \t]+$/.test(text.slice(start, end));

function isDrawn(change: Span, drawn: Span[], text: string): boolean {
  const from = bisect(drawn.length, (index) => drawn[index].end > change.start);
  const to = bisect(drawn.length, (index) => drawn[index].start >= change.end);
  return drawn.slice(from, to).some(({ start, end }) => {
    const shown = text.slice(Math.max(start, change.start), Math.min(end, change.end));
    return /\S/.test(shown) || isOnlySpaces(text, change);
  });
}

export function signsFor({ changes, section, view: { text } }: Pen, tree: Node[]): Insert[] {
  const added = changes.filter(
    ({ start, end }) => start < end && section.start <= start && start < section.end,
  );
  if (added.length === 0) return [];
  const drawn = inOrder(tree.flatMap(drawnIn));
  return added
    .filter((change) => !isDrawn(change, drawn, text))
    .map(({ start, end }) => ({ at: start, sign: signOf(text.slice(start, end)) }));
}
