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

/** Source that is drawn, and marked when it changes. */
interface Drawn extends Span {
  isCode: boolean;
}

function drawnIn(node: Node, isCode = false): Drawn[] {
  const { start, end } = node;
  if (node.tag === 'text' || node.tag === 'check') return [{ start, end, isCode }];
  const inside = childNodes(node).flatMap((child) => drawnIn(child, node.tag === 'line'));
  if ('label' in node && node.label) inside.push(...drawnIn(node.label));
  const isNumbered = node.tag === 'item' && node.number !== undefined;
  if (isNumbered) inside.push({ start, end: start + 1, isCode });
  return inside;
}

function isDrawn(change: Span, drawn: Drawn[], text: string): boolean {
  const from = bisect(drawn.length, (index) => drawn[index].end > change.start);
  const to = bisect(drawn.length, (index) => drawn[index].start >= change.end);
  return drawn.slice(from, to).some((run) => {
    const start = Math.max(run.start, change.start);
    const shown = text.slice(start, Math.min(run.end, change.end));
    // Code keeps its spaces, so an indent or a run of them is wide enough to underline.
    const isWide = run.isCode && (start === run.start || shown.length > 1) && change.end < run.end;
    return isWide || /\S/.test(shown);
  });
}

export function signsFor({ changes, section, view: { text } }: Pen, tree: Node[]): Insert[] {
  const added = changes.filter(
    ({ start, end }) => start < end && section.start <= start && start < section.end,
  );
  if (added.length === 0) return [];
  const drawn = inOrder(tree.flatMap((node) => drawnIn(node)));
  return added
    .filter((change) => !isDrawn(change, drawn, text))
    .map(({ start, end }) => ({ at: start, sign: signOf(text.slice(start, end)) }));
}
