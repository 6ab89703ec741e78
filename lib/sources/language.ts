// The language that a file's name and first line imply. Markdown hides marks such as `*`, so a file
// is drawn as markdown only if something says that it is.
import { basename, extname } from 'node:path';
import { isStreamName } from '../input.ts';
import type { Review } from '../review/types.ts';

const MARKDOWN = /^(md|markdown|mdx|mdc|mdown|mkd|plan|tmp)$/;
/** Names that need no extension: `README`, `PLAN`, and what `mktemp` gives. */
const PROSE = /^(readme|changelog|contributing|plan|notes|todo|spec|design)$|^te?mp/i;
/** `python` of "#!/usr/bin/env python3". */
const INTERPRETER = /^\uFEFF?#! ?(?:\S*\/)?(?:env +(?:-\S+ +)*)?([a-z]*)/;
const INTERPRETED: Record<string, string> = { node: 'js', deno: 'ts', bun: 'ts' };

function scriptLanguage(text: string): string | undefined {
  const program = INTERPRETER.exec(text.slice(0, 200))?.[1];
  if (program === undefined) return undefined;
  return Object.hasOwn(INTERPRETED, program) ? INTERPRETED[program] : program || 'text';
}

/** Gives nothing for markdown. */
export function languageOf(path: string, kind: Review['kind'], text: string): string | undefined {
  const name = basename(path);
  const named = /^(dockerfile|makefile)$/i.exec(name)?.[0];
  const extension = /^\.([a-z][a-z\d+]{0,9}|[A-Z]{1,4})$/.exec(extname(path))?.[1];
  const lang = (named ?? extension)?.toLowerCase() ?? scriptLanguage(text);
  // A plan saved as plan.txt is still markdown.
  if (kind === 'plan' && lang === 'txt') return undefined;
  if (lang) return MARKDOWN.test(lang) ? undefined : lang;
  if (name.startsWith('.')) return 'text';
  return kind === 'plan' || PROSE.test(name) || isStreamName(path) ? undefined : 'text';
}
