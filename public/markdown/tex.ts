// Teaches micromark to leave TeX alone, since it would read `$a*b*c$` as emphasis and `\{` as `{`.
// Whatever is taken for TeX is shown as written, so a wrong guess hides nothing.
import type { Code, Construct, Extension, State, Tokenizer } from 'micromark-util-types';
import { closesFormula, openingFormula } from '../../lib/text/scan/formula.ts';

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    formula: 'formula';
    tex: 'tex';
    texData: 'texData';
  }
}

/** The codes that are needed here. micromark gives tabs and line endings codes below zero. */
const codes = { horizontalTab: -2, space: 32, dollarSign: 36, backslash: 92, graveAccent: 96 };

const isLineEnding = (code: Code): boolean => code !== null && code < codes.horizontalTab;

const endsLine = (code: Code): boolean => code === null || isLineEnding(code);

const characterOf = (code: Code): string =>
  code === null ? '' : String.fromCharCode(code < 0 ? codes.space : code);

/** Looks past a line ending: a formula ends at a blank line, and with the blocks around it. */
const nextLineGoesOn: Construct = {
  partial: true,
  tokenize(effects, ok, nok) {
    const indent: State = (code) => {
      if (endsLine(code) || this.parser.lazy[this.now().line]) return nok(code);
      if (characterOf(code) !== ' ') return ok(code);
      effects.consume(code);
      return indent;
    };
    return (code) => {
      if (code === null) return nok(code);
      // Nothing is kept of a check, so this token need not end.
      effects.enter('lineEnding');
      effects.consume(code);
      return indent;
    };
  },
};

/** The lines of a display formula are tokens as those of fenced code are. */
const tokenizeFormula: Tokenizer = function (effects, ok, nok) {
  let closer: string | undefined;

  const lineStart: State = (code) => {
    effects.enter('codeFlowValue');
    return inLine(code);
  };
  const inLine: State = (code) => {
    if (!endsLine(code)) {
      effects.consume(code);
      return inLine;
    }
    const line = this.sliceSerialize(effects.exit('codeFlowValue'));
    const isFirst = closer === undefined;
    closer ??= openingFormula(line);
    if (!closer) return nok(code);
    if (this.interrupt || closesFormula(line, closer, isFirst)) return end(code);
    return effects.check(nextLineGoesOn, lineEnding, end)(code);
  };
  const lineEnding: State = (code) => {
    effects.enter('lineEnding');
    effects.consume(code);
    effects.exit('lineEnding');
    return lineStart;
  };
  const end: State = (code) => {
    effects.exit('formula');
    return ok(code);
  };

  return (code) => {
    effects.enter('formula');
    return lineStart(code);
  };
};

const CLOSERS: Record<string, string> = { $$: '$$', '\\(': '\\)', '\\[': '\\]' };

/** Whether what stands between two marks is TeX. `next` is the character after them. */
function isTex(inner: string, closer: string, next: string): boolean {
  // `\[1\]` and `\[draft\]` are escaped brackets.
  if (closer === '\\]') return /[^\p{L}\p{N} ,.-]/u.test(inner);
  if (closer !== '$') return inner !== '';
  // Prices: "$5 or $9", "$5-$9". Variables: "**$HOME** and **$PATH**".
  const isBalanced = inner.startsWith(' ') === inner.endsWith(' ');
  return isBalanced && !/\d/.test(next) && !(/\w/.test(next) && inner.includes(' '));
}

/** TeX within a line of text. It ends at the first closing mark, and never enters a code span. */
const tokenizeTex: Tokenizer = (effects, ok, nok) => {
  let opener = '';
  let closer = '$';
  let inner = '';
  /** The last two characters, or nothing where they are an escape that closes nothing. */
  let tail = '';

  const second: State = (code) => {
    const pair = opener + characterOf(code);
    if (!(pair in CLOSERS)) return opener === '$' ? inside(code) : nok(code);
    closer = CLOSERS[pair];
    effects.consume(code);
    return inside;
  };
  const inside: State = (code) => {
    if (code === null || code === codes.graveAccent) return nok(code);
    if (isLineEnding(code)) {
      effects.exit('texData');
      effects.enter('lineEnding');
      effects.consume(code);
      effects.exit('lineEnding');
      inner += ' ';
      tail = '';
      return nextLine;
    }
    effects.consume(code);
    inner += characterOf(code);
    tail = tail.slice(-1) + characterOf(code);
    if (tail === '\\$' || tail === '\\\\') tail = '';
    return tail.endsWith(closer) ? closed : inside;
  };
  const nextLine: State = (code) => {
    if (endsLine(code)) return nok(code);
    effects.enter('texData');
    return inside(code);
  };
  const closed: State = (code) =>
    isTex(inner.slice(0, -closer.length), closer, characterOf(code)) ? suffix(code) : nok(code);
  /** `$n$th` and `$HOME/$USER` are each one word. */
  const suffix: State = (code) => {
    if (/[a-z]/i.test(characterOf(code))) {
      effects.consume(code);
      return suffix;
    }
    effects.exit('texData');
    effects.exit('tex');
    return ok(code);
  };

  return (code) => {
    opener = characterOf(code);
    effects.enter('tex');
    effects.enter('texData');
    effects.consume(code);
    return second;
  };
};

const formula: Construct = { name: 'formula', concrete: true, tokenize: tokenizeFormula };
const tex: Construct = { name: 'tex', tokenize: tokenizeTex };

export const texExtension: Extension = {
  flow: { [codes.dollarSign]: formula, [codes.backslash]: formula },
  text: { [codes.dollarSign]: tex, [codes.backslash]: tex },
};
