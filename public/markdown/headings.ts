// The words of a heading, for the outline and for links within the page. No parse is needed, so thousands are cheap.
import { decodeString } from 'micromark-util-decode-string';
import type { Heading } from './boundaries.ts';

export function titleOf(text: string, { start, end }: Heading): string {
  const written = text
    .slice(start, Math.min(end, start + 300))
    .replace(/^ *#+(?:[ \t]+|$)|[ \t]+#+[ \t]*$/g, '');
  const plain = (words: string): string =>
    decodeString(words.replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1'));
  return written
    .replace(
      /(`+)(.+?)\1|(\*{1,3}|~~|\b_{1,3})(\S.*?)\3|[^`*~_]+/g,
      (all, _, code, __, marked) => code ?? plain(marked?.replaceAll('`', '') ?? all),
    )
    .trim();
}

/** The heading that `#fragment` names, by GitHub's rule: the second "Next steps" is `next-steps-1`. */
export function headingNamed(
  text: string,
  headings: Heading[],
  fragment: string,
): Heading | undefined {
  const seen = new Map<string, number>();
  return headings.find((heading) => {
    const slug = titleOf(text, heading)
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    const before = seen.get(slug) ?? 0;
    seen.set(slug, before + 1);
    const name = before > 0 ? `${slug}-${before}` : slug;
    return [name, encodeURIComponent(name).toLowerCase()].includes(fragment.toLowerCase());
  });
}
