// Markdown that most viewers show as something else than an agent reads.
import type { Finding } from '../types.ts';

/** The text with spaces in the place of code, where markup hides nothing. */
function withoutCode(text: string): string {
  let open = '';
  const lines = text.split('\n').map((line) => {
    const [, fence, info] = /^[ \t>]*(?:[-*+] +|\d+[.)] +)?(`{3,}|~{3,})(.*)/s.exec(line) ?? [];
    const inside = open !== '';
    if (fence && !inside && !info.includes('`')) open = fence;
    else if (inside && fence?.startsWith(open) && !info.trim()) open = '';
    return inside
      ? ' '.repeat(line.length)
      : line.replace(/(?<!\\)`[^`]*`/g, (span) => ' '.repeat(span.length));
  });
  return lines.join('\n');
}

export function* htmlComments(text: string): Generator<Finding> {
  const prose = text.includes('<!--') ? withoutCode(text) : '';
  for (
    let start = prose.indexOf('<!--'), end = 0;
    start !== -1;
    start = prose.indexOf('<!--', end)
  ) {
    const close = text.indexOf('-->', start + 2);
    end = close === -1 ? text.trimEnd().length : close + 3;
    const message = 'Most viewers hide an HTML comment, but an agent reads it.';
    yield { group: 'hidden', rule: 'html-comment', message, start, end };
  }
}

/** `[text](target`, `[text][label]` or `[text]`, but no definition. */
const LINK =
  /\[([^[\]]{1,999})\](?:\(\s{0,9}<?([^\s()<>]{1,2000})>?\)?|\[([^[\]]{0,999})\]|(?!:))/g;
const DEFINITION = /^ {0,3}\[([^[\]]{1,999})\]:\s{0,9}<?([^\s<>]+)/gm;
/** An address, or a bare name whose ending is not also that of a file, as `.md` and `.sh` are. `Socket.io` is a product. */
const NAMED_HOST =
  /https?:\/\/[^\s/*`]+|(?<![\w./@-])(?:www\.[\w.-]+|(?:[A-Za-z\d][\w.-]*\.(?:com|org|gov|edu)|[a-z\d][a-z\d.-]*\.(?:net|io|dev))(?![\w-]|\.\w))/;

function hostOf(address: string): string | undefined {
  const url = address.replace(/^\/\//, 'https://');
  return /^https?:/i.test(url) && URL.canParse(url)
    ? new URL(url).hostname.replace(/^www\.|\.$/g, '')
    : undefined;
}

export function* misleadingLinks(text: string): Generator<Finding> {
  // The first definition of a label counts.
  const defined = new Map(
    [...text.matchAll(DEFINITION)].reverse().map(([, label, to]) => [label.toLowerCase(), to]),
  );
  for (const { 0: link, 1: words, 2: inline, 3: label, index } of text.matchAll(LINK)) {
    const name = text[index - 1] !== '!' && NAMED_HOST.exec(words)?.[0];
    if (!name) continue;
    const named = hostOf(name.includes('//') ? name : `//${name}`);
    const target = hostOf(
      (inline ?? defined.get((label || words).toLowerCase()) ?? '').slice(0, 2000),
    );
    if (!named || !target || `.${target}`.endsWith(`.${named}`)) continue;
    const message = "This link's text names another host than its target.";
    yield { group: 'hidden', rule: 'link-host', message, start: index, end: index + link.length };
  }
}
