// What changed between two rounds, and where the earlier comments are now.
import type { Remark, Round } from '../../lib/review/types.ts';
import { type Comparison as Compared, compareTexts } from '../../lib/text/compare.ts';
import { carry, type Carried as Found } from '../model/carry.ts';

export interface Carried extends Remark, Found {
  /** The text that it was about. */
  quote: string;
}

export interface Comparison extends Omit<Compared, 'alignment'> {
  carried: Carried[];
}

export function compare({
  previous,
  text,
  code,
}: {
  previous: Round;
  text: string;
  code: boolean;
}): Comparison {
  const { extent, changes, alignment } = compareTexts({ before: previous.text, after: text, code });
  const placed = previous.comments.map(({ start, end, ...remark }) => ({
    ...remark,
    quote: previous.text.slice(start, end),
    ...carry({ start, end }, alignment),
  }));
  const unplaced = (previous.unplaced ?? []).map(
    (remark): Carried => ({ ...remark, quote: '', status: 'unplaced' }),
  );
  return { extent, changes, carried: [...placed, ...unplaced] };
}
