// Which way a block reads: the way of most of its words. `dir="auto"` goes by the first letter,
// and so turns a Hebrew sentence round if it opens with "Redis".
import { nothing } from 'lit-html';
import { childNodes, type Node, textOf } from '../markdown/tree.ts';
import type { Pen } from './pen.ts';

export type Direction = 'ltr' | 'rtl';

/** Hebrew, Arabic and the other scripts that run from the right. */
const FROM_RIGHT = /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]|[\uD802\uD803\uD83A\uD83B]/;
const LETTER = /\p{L}/u;
/** These are in Latin letters, whatever the language around them. */
const NOT_PROSE = ['code', 'html', 'target', 'block'];

/** Text with no letters has no direction of its own. */
export function directionOfText(text: string): Direction | undefined {
  if (!FROM_RIGHT.test(text)) return LETTER.test(text) ? 'ltr' : undefined;
  const words = text.split(/\s+/).filter((word) => LETTER.test(word));
  const fromRight = words.filter((word) => FROM_RIGHT.test(word));
  return fromRight.length * 2 >= words.length ? 'rtl' : 'ltr';
}

function proseOf(text: string, node: Node): string {
  if (NOT_PROSE.includes(node.tag)) return '';
  if (node.tag === 'text') return textOf(text, node);
  const parts = childNodes(node).map((child) => proseOf(text, child));
  return ` ${parts.join('')} `;
}

/** The value of a block's `dir`. */
export function dirOf({ view: { text } }: Pen, node: Node): Direction | typeof nothing {
  const source = text.slice(node.start, node.end);
  return directionOfText(FROM_RIGHT.test(source) ? proseOf(text, node) : source) ?? nothing;
}
