// Colours for code. Loaded after the first screen, and only if there is labelled code.
import { parse } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';
import { type PatchLine, readPatch } from '../../lib/text/patch.ts';
import { type CodeBlock, type Run, textOf } from '../markdown/tree.ts';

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
const DIFF_TONES: Partial<Record<PatchLine['kind'], string>> = {
  'file-header': 'file',
  'hunk-header': 'entity',
  added: 'added',
  removed: 'dropped',
};
/** How far above a piece of a diff the header of its first hunk is looked for. */
const HUNK_WITHIN = 100_000;
/** Past this many characters, colouring a block would be felt. */
const LONGEST = 20_000;

interface Token {
  type: string;
  value: string;
}

function runsOf(whole: Run, tokens: readonly Token[]): Run[] {
  const runs: Run[] = [];
  for (const { type, value } of tokens.filter((token) => token.value)) {
    const last = runs.at(-1);
    const tone = TONES.includes(type) ? type : undefined;
    const start = last?.end ?? whole.start;
    if (last && tone === last.tone) last.end += value.length;
    else runs.push({ tag: 'text', start, end: start + value.length, tone });
  }
  return runs;
}

/** The lines above a piece of a longer diff, from the last hunk's header on. */
function hunkAbove(text: string, { start, label }: CodeBlock): string {
  const above = label ? '' : text.slice(Math.max(0, start - HUNK_WITHIN), start);
  const header = `\n${above}`.lastIndexOf('\n@@ ');
  return header === -1 ? '' : above.slice(header);
}

function diffTones(text: string, block: CodeBlock, code: string[]): (string | undefined)[] {
  const lines = readPatch(hunkAbove(text, block) + code.join('\n'));
  return lines.slice(-code.length).map(({ kind }) => DIFF_TONES[kind]);
}

/** Splits the runs in a block's lines by colour. Their offsets stay exact. */
export function colour(text: string, block: CodeBlock): void {
  const name = block.language?.toLowerCase() ?? '';
  const wanted = lang(ALSO[name] ?? name);
  const language = languages.find(({ id }) => id === wanted);
  if (!language || language.id === 'plaintext' || block.end - block.start > LONGEST) return;
  const code = block.children.map((line) => textOf(text, line));
  const parsed = language.id === 'diff' ? undefined : parse(code.join('\n'), language.config).lines;
  const tones = parsed ? [] : diffTones(text, block, code);
  for (const [index, line] of block.children.entries()) {
    const [only, more] = line.children;
    if (!only || more) continue;
    only.tone = tones[index];
    const tokens = parsed?.[index]?.tokens ?? [];
    const isExact = tokens.map(({ value }) => value).join('') === code[index];
    if (isExact) line.children = runsOf(only, tokens);
  }
}
