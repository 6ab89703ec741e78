// The names of headings, for the outline and for links within the page.

import { type Heading, headingWords } from '../../lib/text/headings.ts';
import { decodeString } from './micromark.ts';

export const titleOf = (text: string, heading: Heading): string =>
  headingWords(text, heading, decodeString);

const slugOf = (title: string): string =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

/** The heading that `#fragment` names. As on GitHub, the second "Next steps" is `next-steps-1`. */
export function headingNamed(
  text: string,
  headings: Heading[],
  fragment: string,
): Heading | undefined {
  const wanted = fragment.toLowerCase();
  const seen = new Map<string, number>();
  return headings.find((heading) => {
    const slug = slugOf(titleOf(text, heading));
    const before = seen.get(slug) ?? 0;
    seen.set(slug, before + 1);
    const name = before > 0 ? `${slug}-${before}` : slug;
    return name === wanted || encodeURIComponent(name).toLowerCase() === wanted;
  });
}
