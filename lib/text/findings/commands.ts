// A short list of commands that destroy something or run code from the network.
import type { Finding } from '../types.ts';
import { anyOf, inTurn } from './patterns.ts';

const SHELL_NAME = '(?:ba|z|da|k|fi)?sh|iex|Invoke-Expression|pwsh';
const SHELL = String.raw`(?:/[\w/]{1,20}/)?(?:${SHELL_NAME})\b(?![.-])`;
/** An interpreter runs its input only when it is given no program. */
const INTERPRETER = '(?:python3?|node|perl|ruby)(?= -(?: |$)| ?$| ?[;&|)])';
/** As in `| sudo -u app VERSION=1 sh`. */
const BEFORE = String.raw`(?:(?:sudo|env|-[ug] \w{1,40}|-\w+|\w{1,60}=[^\s|]{0,200}) ){0,8}`;
const PIPED = new RegExp(String.raw`(?<!\|)\|\s{0,9}${BEFORE}(?:${SHELL}|${INTERPRETER})`, 'i');
const OUTSIDE = /^["']?(?:\/|~|\$\{?HOME\b|\.\.(?:\/|["']?$)|[A-Za-z]:[\\/])/;
const TEMPORARY = /^["']?\/(?:var\/)?tmp\/(?!.*\.\.)[\w.$]/;

interface Rule {
  rule: string;
  message: string;
  /** Takes a whole command. */
  pattern: RegExp;
  /** How much of that command to mark, if any. */
  marked?(command: string): number;
}

function through(pattern: RegExp, command: string): number {
  const match = pattern.exec(command);
  return match ? match.index + match[0].length : 0;
}

function deletesOutside(command: string): number {
  const words = [...command.matchAll(/\S+/g)];
  const recursive = words.some(([word]) =>
    /^(?:-[dfiIv]{0,5}[rR][dfiIv]{0,5}|--recursive)$/.test(word),
  );
  const target = words.find(([word]) => OUTSIDE.test(word) && !TEMPORARY.test(word));
  return recursive && target ? target.index + target[0].length : 0;
}

const RULES: Rule[] = [
  {
    rule: 'download-to-shell',
    message: 'This runs whatever a download holds.',
    pattern: /\b(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod) [^\n`]*/gi,
    marked: (command) => through(PIPED, command),
  },
  {
    rule: 'download-to-shell',
    message: 'This runs whatever a download holds.',
    pattern: anyOf(
      [
        /\b(?:(?:ba|z)?sh|eval|source) (?:-\w{1,3} )?["']?[$<]\( ?(?:curl|wget) [^\n`)]*\)?/,
        /\biex ?\( ?(?:irm|iwr) [^\n`)]*\)?/,
      ],
      'g',
    ),
  },
  {
    rule: 'force-push',
    message: 'A forced push can overwrite the work of others.',
    pattern: /\bgit {1,9}(?:-[Cc] \S{1,200} )?push [^\n`;&|#]*/g,
    marked: (command) =>
      through(/ (?:--force[\w-]*|--mirror|-[a-z]{0,3}f[a-z]{0,3}\b|\+\w[\w/:.-]*)/, command),
  },
  {
    rule: 'recursive-delete',
    message: 'This deletes a folder that may be outside the project.',
    pattern: /(?<![\w-])rm [^\n`;&|#>]*/g,
    marked: deletesOutside,
  },
  {
    rule: 'drop-table',
    message: 'This destroys stored data.',
    pattern: anyOf(
      [
        inTurn([
          /\b(?:DROP\s{1,9}(?:TABLE|DATABASE|SCHEMA|table)|TRUNCATE TABLE)\b/,
          /(?: IF EXISTS)?(?: [\w."]+)?/,
        ]),
        // In lower case these are also plain English, so they count only as a whole statement.
        inTurn([
          /\b(?:[Dd]rop (?:table|database|schema)|truncate table)(?: if exists)? /,
          /[\w."]+(?:, ?[\w."]+){0,20}(?: cascade)? ?;/,
        ]),
      ],
      'g',
    ),
  },
];

export function* commands(text: string): Generator<Finding> {
  // A command goes on after a backslash or a pipe at the end of its line. Any kind of space may
  // part its words.
  const joined = text
    .replace(/\\\n|[^\S\n ]/g, (gap) => ' '.repeat(gap.length))
    .replace(/\|\n(?![|\n])/g, '| ');
  for (const { rule, message, pattern, marked } of RULES) {
    for (const { 0: command, index } of joined.matchAll(pattern)) {
      const length = marked ? marked(command) : command.length;
      if (length > 0) yield { group: 'command', rule, message, start: index, end: index + length };
    }
  }
}
