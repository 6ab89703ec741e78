// What must go from the source when a selection of the rendered text is deleted. The selection may
// end inside bold text, a link, a table or a fence, and what is left must still be well formed.
import type { Span } from '../../lib/text/types.ts';
import type { Parsed } from './document.ts';
import type { Node } from './tree.ts';

/** The span goes, and the marks in `kept` stand in its place. */
export interface Deletion extends Span {
  kept: string;
}

/** Inline markup with its opening and closing marks, and between them its words. */
interface Wrapper extends Span {
  words: Span;
  /** Emphasis does not open before a space, or close after one. */
  hugs: boolean;
}

const EMPHASIS = ['em', 'strong', 'strike'];
const WRAPPING = [...EMPHASIS, 'code', 'link', 'image', 'call'];
const LETTER = /[\p{L}\p{N}]/u;
const MARKUP = /[*_~`[\]()|]/;

/** The wrappers among `nodes`, from the innermost out. A link's target is part of its end. */
function wrappersIn(nodes: Node[]): Wrapper[] {
  const wrappers = nodes.flatMap((node, index) => {
    if (!WRAPPING.includes(node.tag) || !('children' in node) || !node.children[0]) return [];
    const holder = nodes[index - 1];
    const siblings: Node[] = holder && 'children' in holder ? holder.children : [];
    const next = siblings[siblings.indexOf(node) + 1];
    return {
      start: node.start,
      end: next?.tag === 'target' ? next.end : node.end,
      words: { start: node.children[0].start, end: (node.children.at(-1) as Node).end },
      hugs: EMPHASIS.includes(node.tag),
    };
  });
  return wrappers.reverse();
}

/** Markup that loses all of its words goes with them, and emphasis keeps no space at its edge. */
function widen(text: string, selection: Span, wrappers: Wrapper[]): Span {
  let { start, end } = selection;
  for (let before = -1; before !== end - start; ) {
    before = end - start;
    for (const { words, hugs, ...whole } of wrappers) {
      const losesStart = start <= words.start && words.start < end;
      const losesEnd = start < words.end && words.end <= end;
      if (losesStart && losesEnd) {
        start = Math.min(start, whole.start);
        end = Math.max(end, whole.end);
      } else if (hugs && losesStart) while (/\s/.test(text[end])) end++;
      else if (hugs && losesEnd) while (/\s/.test(text[start - 1])) start--;
    }
  }
  return { start, end };
}

/** The marks in the span that belong to words which stay: those that close, and those that open. */
function marksToKeep(text: string, { start, end }: Span, first: Wrapper[], last: Wrapper[]) {
  const closing = first
    .filter((each) => each.start < start && each.words.end < end)
    .map((each) => text.slice(each.words.end, Math.min(end, each.end)));
  const opening = last
    .filter((each) => each.end > end && each.words.start > start)
    .map((each) => text.slice(Math.max(start, each.start), each.words.start));
  return { closing: closing.join(''), opening: opening.reverse().join('') };
}

/** The line that opens the fence in which a selection's end lies. */
function fenceAround(text: string, parsed: Parsed, nodes: Node[]): Span | undefined {
  const block = nodes.find((node) => node.tag === 'block' && !node.unparsed);
  if (!block) return undefined;
  const { lead, start: sectionStart } = parsed.sections[parsed.indexAt(block.start)];
  const start = lead && block.start === sectionStart ? lead.start : block.start;
  if (!/^ *(```|~~~)/.test(text.slice(start, start + 6))) return undefined;
  return { start: text.lastIndexOf('\n', start) + 1, end: text.indexOf('\n', start) };
}

/** The bars that keep the rest of a row in their columns. */
function barsIn(text: string, { start, end }: Span, row: Node | undefined): string {
  if (!row) return '';
  const lost = text.slice(Math.max(start, row.start), Math.min(end, row.end));
  const bars = ' |'.repeat(lost.match(/(?<!\\)\|/g)?.length ?? 0);
  if (end > row.end) return `${bars}\n`;
  return start < row.start ? `${bars.trimStart()} ` : bars && `${bars} `;
}

/** What keeps a fence or a table whole when only one end of the span lies in it. */
function frameToKeep(text: string, parsed: Parsed, span: Span, first: Node[], last: Node[]) {
  const [left, entered] = [first, last].map((nodes) => fenceAround(text, parsed, nodes));
  if (left && left.start === entered?.start) return '';
  const line = (fence: Span): string => text.slice(fence.start, fence.end);
  const closing =
    left &&
    line(left)
      .replace(/(`+|~+).*/, '$1')
      .replace(/[^`~>\t]/g, ' ');
  const [firstRow, lastRow] = [first, last].map((nodes) => nodes.find(({ tag }) => tag === 'row'));
  const sameRow = firstRow?.start === lastRow?.start;
  return [
    closing ? `\n${closing}\n` : barsIn(text, span, firstRow),
    entered ? `\n${line(entered)}\n` : '',
    sameRow ? '' : barsIn(text, span, lastRow),
  ].join('');
}

export function deletionOf(text: string, parsed: Parsed, selection: Span): Deletion {
  const { start, end } = selection;
  const withNeighbours = text.slice(Math.max(0, start - 1), end + 1);
  if (!MARKUP.test(withNeighbours)) return { start, end, kept: '' };

  const first = parsed.nodesAt(start);
  const last = parsed.nodesAt(end - 1);
  const [atStart, atEnd] = [first, last].map(wrappersIn);
  const span = widen(text, selection, [...atStart, ...atEnd]);
  const { closing, opening } = marksToKeep(text, span, atStart, atEnd);
  const frame = frameToKeep(text, parsed, span, first, last);
  // Marks that touch each other, or a word on their outer side, may stop being marks.
  const needsSpace =
    (closing && (opening || LETTER.test(text.charAt(span.end)))) ||
    (opening && LETTER.test(text.charAt(span.start - 1)));
  return { ...span, kept: closing + (frame || (needsSpace ? ' ' : '')) + opening };
}
