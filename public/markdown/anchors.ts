// Where a link within a document leads.

import type { Parsed } from './document.ts';
import { headingNamed } from './headings.ts';
import { normalizeIdentifier } from './micromark.ts';

/** As in `<a id="note">` or `<a name=note>`. */
const ANCHOR = /<[a-z][^<>]{0,200}?\s(?:id|name)=["']?([^\s"'<>]{1,200})/gi;
const FOOTNOTE_CALL = /\[\^([^\s[\]]{1,999})\]/g;

function anchorNamed(text: string, fragment: string): number | undefined {
  for (const { 1: name, index } of text.matchAll(ANCHOR)) {
    if (name === fragment || encodeURI(name.toWellFormed()) === fragment) return index;
  }
  return undefined;
}

/** The offset that `#fragment` names: a heading, an HTML anchor or, as in a browser, the top. */
export function offsetNamed(text: string, parsed: Parsed, fragment: string): number | undefined {
  if (!fragment) return 0;
  parsed.indexAt(text.length);
  const named = headingNamed(text, parsed.headings, fragment)?.start ?? anchorNamed(text, fragment);
  return named ?? (fragment.toLowerCase() === 'top' ? 0 : undefined);
}

/** Where the text first refers to a footnote. */
export function firstCallOf(text: string, parsed: Parsed, name: string): number | undefined {
  for (const { 1: label, index } of text.matchAll(FOOTNOTE_CALL)) {
    const isNamed = normalizeIdentifier(label) === name;
    if (isNamed && parsed.nodesAt(index).some(({ tag }) => tag === 'call')) return index;
  }
  return undefined;
}
