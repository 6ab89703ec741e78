// The specifications' examples and real plans, against the tree that the page draws.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clean } from '../../lib/review/lines.ts';
import { textOf } from '../../public/markdown/tree.ts';
import { examples, plans } from '../support/corpus.mjs';
import { comparable, inSections, SMALLEST, whole } from '../support/markdown.mjs';

const escaped = (text) =>
  text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;');
const encoded = (url) => escaped(encodeURI(url).replace(/%25([\da-f]{2})/gi, '%$1'));

/** Writes the tree as the specifications do. What the page adds (targets, definitions, labels) is left out. */
function html(text, nodes, tight) {
  const one = (node) => {
    if (node.tag === 'text') return escaped(textOf(text, node));
    const inner = (within = false) => html(text, node.children, within);
    const wrap = (tag, attributes = '', content = inner()) =>
      `<${tag}${attributes}>${content}</${tag}>`;
    const plain = (each) =>
      each.tag === 'target' ? '' : (each.children?.map(plain).join('') ?? textOf(text, each));
    const number = node.children[0]?.number;
    const rows = (head) =>
      html(
        text,
        node.children.filter((row) => row.on === head),
        head,
      );
    const ways = {
      p: () => (tight ? inner() : wrap('p')),
      heading: () => wrap(`h${node.number}`),
      quote: () => wrap('blockquote'),
      list: () =>
        wrap(
          number === undefined ? 'ul' : 'ol',
          (number ?? 1) === 1 ? '' : ` start="${number}"`,
          inner(!node.on),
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
        wrap(tight ? 'th' : 'td', node.name && node.name !== 'none' ? ` align="${node.name}"` : ''),
      rule: () => '<hr />',
      block: () => `<pre>${wrap('code', node.name ? ` class="language-${node.name}"` : '')}</pre>`,
      line: () => `${inner()}\n`,
      strike: () => wrap('del'),
      link: () => wrap('a', ` href="${encoded(node.url)}"`),
      image: () => `<img src="${encoded(node.url)}" alt="${escaped(plain(node))}" />`,
      check: () => `<input${node.on ? ' checked=""' : ''} disabled="" type="checkbox">`,
      break: () => (node.on ? '<br />\n' : '\n'),
      html: () => text.slice(node.start, node.end),
    };
    return ['target', 'definition', 'label'].includes(node.tag)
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

/** Why an example differs. docs/reviewing.md lists the same departures. */
const DEPARTURES = {
  'an HTML block is paragraph text': ({ section, id }) =>
    section === 'HTML blocks' || /^(commonmark (21|31|308|309)|gfm 653)$/.test(id),
  'a reference to a character that draws nothing stays as written': ({ id }) =>
    /^commonmark (26|39|40)$/.test(id),
  'a bare address is a link, as in GFM': ({ id }) => /^commonmark (602|608|611|612)$/.test(id),
  'ftp is no link': ({ id }) => id === 'gfm 628',
  'extra cells are shown': ({ id }) => id === 'gfm 204',
};

test('the examples of CommonMark and GFM have the specified structure, but for the listed departures', (t) => {
  const differing = examples().filter(
    ({ markdown, html: wanted }) => normal(html(markdown, inSections(markdown))) !== normal(wanted),
  );
  const unexplained = differing.filter(
    (example) => !Object.values(DEPARTURES).some((covers) => covers(example)),
  );
  assert.deepEqual(unexplained, []);
  for (const [departure, covers] of Object.entries(DEPARTURES))
    assert.ok(differing.some(covers), departure);
  t.diagnostic(`${examples().length - differing.length} of ${examples().length} examples match`);
});

test('in sections, every example and every plan parses as it does whole', () => {
  for (const { id, markdown } of [...examples(), ...plans()]) {
    const text = clean(markdown);
    const wanted = whole(text);
    assert.deepEqual(
      comparable(inSections(text, { section: 1, block: Number.POSITIVE_INFINITY })),
      comparable(wanted),
      id,
    );
    for (const sizes of [SMALLEST, undefined])
      assert.deepEqual(comparable(inSections(text, sizes), false), comparable(wanted, false), id);
  }
});
