// A display formula: from a line that starts with `$$` or `\[` to one that ends with `$$` or `\]`.
// As in TeX it holds no blank line, so one that is never closed takes no more than a paragraph.

const OPENINGS = [
  // "$$a$$ and $$b$$" is a sentence.
  { closer: '$$', pattern: /^\$\$(?:[^$]*|[^$]+\$\$[ \t]*)$/ },
  // "\[draft\]" is a pair of brackets.
  { closer: '\\]', pattern: /^\\\[(?:[ \t]*|[ \t](?!.*\\\][ \t]*[^ \t]).*)$/s },
];

/** What will close the formula that a line opens, if it opens one. */
export const openingFormula = (line: string): string | undefined =>
  OPENINGS.find(({ pattern }) => pattern.test(line))?.closer;

export function closesFormula(line: string, closer: string, isFirst: boolean): boolean {
  const afterOpener = isFirst ? line.slice(closer.length) : line;
  return afterOpener.trimEnd().endsWith(closer);
}

/** The TeX between the marks of a whole formula, unless it is never closed. */
export const texOf = (formula: string): string | undefined =>
  /^(?:\$\$(.*)\$\$|\\\[(.*)\\\])$/s.exec(formula.trim())?.slice(1).join('');
