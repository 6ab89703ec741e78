// Holds the tree that the page draws against a specification's examples.
import assert from 'node:assert/strict';
import { textOf } from '../../public/markdown/tree.ts';
import { inSections } from './markdown.mjs';

const escaped = (text) =>
  text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;');
const encoded = (url) => escaped(encodeURI(url).replace(/%25([\da-f]{2})/gi, '%$1'));

/** Writes the tree as the specifications do, without the page's targets, definitions and labels. */
function html(text, nodes, tight) {
  const one = (node) => {
    if (node.tag === 'text') return escaped(textOf(text, node));
    const inner = (within = false) => html(text, node.children, within);
    const wrap = (tag, attributes = '', content = inner()) =>
      `<${tag}${attributes}>${content}</${tag}>`;
    const plain = (each) =>
      each.tag === 'target' ? '' : (each.children?.map(plain).join('') ?? textOf(text, each));
    const number = node.children?.[0]?.number;
    const rows = (head) =>
      html(
        text,
        node.children.filter((row) => row.isHead === head),
        head,
      );
    const ways = {
      p: () => (tight ? inner() : wrap('p')),
      heading: () => wrap(`h${node.level}`),
      quote: () => wrap('blockquote'),
      list: () =>
        wrap(
          number === undefined ? 'ul' : 'ol',
          (number ?? 1) === 1 ? '' : ` start="${number}"`,
          inner(!node.loose),
        ),
      item: () => wrap('li', '', inner(tight)),
      table: () =>
        wrap(
          'table',
          '',
          wrap('thead', '', rows(true)) + (rows(false) && wrap('tbody', '', rows(false))),
        ),
      row: () => wrap('tr', '', inner(tight)),
      cell: () =>
        wrap(
          tight ? 'th' : 'td',
          node.align && node.align !== 'none' ? ` align="${node.align}"` : '',
        ),
      rule: () => '<hr />',
      block: () =>
        `<pre>${wrap('code', node.language ? ` class="language-${node.language}"` : '')}</pre>`,
      line: () => `${inner()}\n`,
      strike: () => wrap('del'),
      link: () => wrap('a', ` href="${encoded(node.url)}"`),
      image: () => `<img src="${encoded(node.url)}" alt="${escaped(plain(node))}" />`,
      check: () => `<input${node.checked ? ' checked=""' : ''} disabled="" type="checkbox">`,
      break: () => (node.hard ? '<br />\n' : '\n'),
      html: () => text.slice(node.start, node.end),
    };
    return ['target', 'definition'].includes(node.tag)
      ? ''
      : (ways[node.tag]?.() ?? wrap(node.tag));
  };
  return nodes.map(one).join('');
}

const BLOCK = '</?(?:p|h\\d|ul|ol|li|blockquote|pre|table|thead|tbody|tr|th|td|hr)\\b[^>]*>';
const normal = (markup) =>
  markup
    .replace(new RegExp(`\\n?(${BLOCK})\\n?`, 'g'), '$1')
    .replace(/ title="[^"]*"/g, '')
    .trim();

/**
 * An example is { number, markdown, html }. `departures` maps each reason to differ to a test of
 * the examples that it covers. docs/reviewing.md lists the same reasons.
 */
export function assertSpecified(t, examples, departures) {
  const differing = examples.filter(
    ({ markdown, html: wanted }) => normal(html(markdown, inSections(markdown))) !== normal(wanted),
  );
  const unexplained = differing.filter(
    (example) => !Object.values(departures).some((covers) => covers(example)),
  );
  assert.deepEqual(unexplained, []);
  for (const [departure, covers] of Object.entries(departures))
    assert.ok(differing.some(covers), departure);
  t.diagnostic(`${examples.length - differing.length} of ${examples.length} examples match`);
}
