// The language that a file's name implies.
import { basename, extname } from 'node:path';
import type { Review } from '../review/types.ts';

const MARKDOWN = /^(md|markdown|mdx|mdc|mdown|mkd|plan|tmp)$/;

/** Gives nothing for markdown. `tmp.X8kQ2m` and `README` imply nothing, and so are markdown too. */
export function languageOf(path: string, kind: Review['kind']): string | undefined {
  const named = /^(dockerfile|makefile)$/i.exec(basename(path))?.[0];
  const extension = /^\.([a-z][a-z\d+]{0,9}|[A-Z]{1,4})$/.exec(extname(path))?.[1];
  const lang = (named ?? extension)?.toLowerCase();
  // A plan saved as plan.txt is still markdown.
  if (kind === 'plan' && lang === 'txt') return undefined;
  return lang && !MARKDOWN.test(lang) ? lang : undefined;
}
