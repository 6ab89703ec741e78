// Colours for code. Loaded after the first screen, and only if there is labelled code.
import { parse } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';
import { type Branch, textOf } from '../markdown/tree.ts';

const ALSO: Record<string, string> = {
  mjs: 'js',
  cjs: 'js',
  mts: 'ts',
  cts: 'ts',
  h: 'c',
  hpp: 'cpp',
  scss: 'css',
  xml: 'html',
  svg: 'html',
  console: 'sh',
  patch: 'diff',
};
const TONES = ['keyword', 'string', 'class', 'property', 'entity', 'comment'];
const DIFF: Record<string, string> = { '+': 'added', '-': 'dropped', '@': 'entity' };
/** Inside a hunk, `--- note` is a removed line of SQL. */
const FILE_HEADER =
  /^(?:diff |(?:---|\+\+\+) (?:"?[ab]\/|\/dev\/null)|(?:--- .*\n *)?\+\+\+ .*\n *@@)/;
/** Past this many characters, colouring a block would be felt. */
const LONGEST = 20_000;

/** Splits the runs in a block's lines by colour. Their offsets stay exact, so selection is not affected. */
export function colour(text: string, block: Branch): void {
  const name = block.name?.toLowerCase() ?? '';
  const wanted = lang(ALSO[name] ?? name);
  const language = languages.find(({ id }) => id === wanted);
  if (!language || language.id === 'plaintext' || block.end - block.start > LONGEST) return;
  const lines = block.children.filter((child) => child.tag === 'line') as Branch[];
  const code = lines.map((line) => textOf(text, line));
  const parsed = language.id === 'diff' ? undefined : parse(code.join('\n'), language.config).lines;
  lines.forEach((line, index) => {
    const [only, more] = line.children;
    if (only?.tag !== 'text' || more) return;
    if (!parsed)
      only.tone = FILE_HEADER.test(text.slice(only.start, only.start + 1000))
        ? 'file'
        : DIFF[code[index][0]];
    const tokens = parsed?.[index]?.tokens ?? [];
    if (tokens.map(({ value }) => value).join('') !== code[index]) return;
    const runs = [{ ...only, end: only.start }];
    for (const { type, value } of tokens) {
      const last = runs[runs.length - 1];
      const tone = TONES.includes(type) ? type : undefined;
      if (tone === last.tone) last.end += value.length;
      else runs.push({ tag: 'text', start: last.end, end: last.end + value.length, tone });
    }
    line.children = runs.filter(({ start, end }) => start < end);
  });
}
