// YAML between two lines of dashes at the top. A text may also just open with a rule.

const LONGEST = 32_000;
const FENCED = /^---[ \t]*\n([\s\S]*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
/** "title: Plan", but not "**Status:** draft" or "- Note: this". */
const KEY = /^(?!- )[^\s*`>|].*?:(?:[ \t]|$)/s;
const BLANK_OR_REMARK = /^[ \t]*(?:#|$)/;
/** An indented line, an entry of a sequence, or the bracket that ends one. */
const PART_OF_VALUE = /^(?:[ \t\]}]|-(?: |$))/;

/** The offset after the front matter, or 0 if the text has none. */
export function frontMatterEnd(text: string): number {
  const fenced = FENCED.exec(text.slice(0, LONGEST));
  if (!fenced) return 0;
  const [first, ...others] = fenced[1].split('\n').filter((line) => !BLANK_OR_REMARK.test(line));
  const isYaml =
    KEY.test(first?.trimStart() ?? '') &&
    others.every((line) => PART_OF_VALUE.test(line) || KEY.test(line));
  return isYaml ? fenced[0].length : 0;
}
