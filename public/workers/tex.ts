// The worker that turns TeX into a tree of MathML, with Temml. Forty characters of TeX can keep
// Temml busy until memory runs out, so it runs where the page can stop it.
import temml from 'temml';
import type { MathNode } from '../markdown/tree.ts';

/** Temml's own nodes: an element has a `type`, and a fragment has only children. */
interface Built {
  text?: string;
  type?: string;
  attributes?: Record<string, string>;
  classes?: string[];
  style?: Record<string, string>;
  children?: Built[];
}

const MOST_NODES = 10_000;
/** In ems, and in points. */
const LARGEST: [number, number] = [10, 100];

/** Unless it is told to trust the TeX, Temml makes no link or image. */
function typeset(tex: string): MathNode[] {
  let count = 0;
  function plain(built: Built): MathNode[] {
    if (++count > MOST_NODES) throw new RangeError('The formula is too large.');
    const { text, type, attributes = {}, classes = [], style = {} } = built;
    if (text !== undefined) return [text];
    const children = (built.children ?? []).flatMap(plain);
    return type ? [{ type, attributes, classes, style, children }] : children;
  }
  const options = { displayMode: true, throwOnError: true, maxSize: LARGEST };
  return plain(temml.__renderToMathMLTree(tex, options));
}

self.onmessage = ({ data }: MessageEvent<string>) => {
  try {
    postMessage(typeset(data));
  } catch {
    postMessage([]);
  }
};
postMessage('ready');
