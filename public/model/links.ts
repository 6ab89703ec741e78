// Which of a review's files a relative link leads to.
import type { Doc } from '../../lib/review/types.ts';

export interface Target {
  doc: number;
  /** Without its `#`. */
  fragment: string;
}

const ROOT = 'file:///project/';

/** A path as the URL that links to it would give. */
function addressOf(path: string): string {
  return new URL(path.split('/').map(encodeURIComponent).join('/'), ROOT).href;
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/** Gives a function that finds a link's target, from its own folder or else from the project. */
export function linkFinder(docs: Doc[]): (from: number, url: string) => Target | undefined {
  let indexes: Map<string, number> | undefined;
  return (from, url) => {
    const [, path, fragment = ''] = /^([^?#]*)[^#]*(?:#(.*))?$/s.exec(url) as string[];
    if (!path) return url.startsWith('#') ? { doc: from, fragment } : undefined;
    if (docs.length === 1 || !URL.canParse(path, ROOT)) return undefined;
    indexes ??= new Map(docs.map((doc, index) => [decoded(addressOf(doc.path ?? '')), index]));
    const candidates = [
      new URL(path, addressOf(docs[from].path ?? '')),
      new URL(path.replace(/^\/(?!\/)/, ''), ROOT),
    ];
    const doc = candidates
      .map(({ href }) => indexes?.get(decoded(href)))
      .find((at) => at !== undefined);
    return doc === undefined ? undefined : { doc, fragment };
  };
}
