// Colours for code. Loaded after the first screen, and only if there is labelled code.
import { parse, tokenize } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';
import { bisect } from '../../lib/text/lines.ts';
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

/** A piece of code that is further than this from any that was coloured stays plain. */
const FURTHEST = 500_000;
const BETWEEN_RESTARTS = 1000;

type Config = Parameters<typeof parse>[1];

/** For the code that starts at an offset: some lines that start in no string or comment. */
export type Restarts = Map<number, number[]>;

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

/** The length of a string in three quotes, which sugar-high would end at the first quote inside. */
function tripleQuoted(character: string, at: number, code: string): number {
  const quotes = character.repeat(3);
  if (!`"'`.includes(character) || !code.startsWith(quotes, at)) return 0;
  const closing = code.indexOf(quotes, at + quotes.length);
  return (closing === -1 ? code.length : closing + quotes.length) - at;
}

/** The offsets in `code` of the lines at which a token starts, a good way apart. */
function restartsIn(code: string, config: Config): number[] {
  const found: number[] = [];
  let at = 0;
  for (const [, value] of tokenize(code, config)) {
    // A template string is several tokens, but none after its first starts like this.
    const mayRestart = code[at - 1] === '\n' && /^[\w\s#/"]/.test(value);
    if (mayRestart && at - (found.at(-1) ?? 0) >= BETWEEN_RESTARTS) found.push(at);
    at += value.length;
  }
  return found;
}

/** As much of the code above a piece as tells whether it starts within a string or a comment. */
function codeAbove(text: string, block: CodeBlock, config: Config, restarts: Restarts) {
  const { start, codeStart = start } = block;
  const known = restarts.get(codeStart) ?? [codeStart];
  restarts.set(codeStart, known);
  const last = known[known.length - 1];
  if (start - last > FURTHEST) return undefined;
  known.push(...restartsIn(text.slice(last, start), config).map((at) => last + at));
  return text.slice(known[bisect(known.length, (index) => known[index] > start) - 1], start);
}

/** Splits the runs in a block's lines by colour. Their offsets stay exact. */
export function colour(text: string, block: CodeBlock, restarts: Restarts = new Map()): void {
  const name = block.language?.toLowerCase() ?? '';
  const wanted = lang(ALSO[name] ?? name);
  const language = languages.find(({ id }) => id === wanted);
  if (!language || language.id === 'plaintext' || block.end - block.start > LONGEST) return;
  const code = block.children.map((line) => textOf(text, line));
  const isPython = language.id === 'python';
  const config = isPython ? { ...language.config, onLiteral: tripleQuoted } : language.config;
  const isDiff = language.id === 'diff';
  const above = isDiff ? '' : codeAbove(text, block, config, restarts);
  if (above === undefined) return;
  const lines = isDiff ? undefined : parse(above + code.join('\n'), config).lines;
  const parsed = lines?.slice(above.split('\n').length - 1);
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
