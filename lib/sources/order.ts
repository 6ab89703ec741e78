// The order in which the files of a review are shown.

/**
 * What spec-kit, OpenSpec and Kiro call the files of a spec, in the order in which they are read.
 */
const SPEC = ['proposal.md', 'requirements.md', 'spec.md', 'design.md', 'plan.md', 'tasks.md'];

function rank(name: string): number {
  const index = SPEC.indexOf(name.toLowerCase());
  return index === -1 ? SPEC.length : index;
}

export const specFirst = (a: string, b: string): number => rank(a) - rank(b);

/** Puts `2.md` before `10.md`. `Intl.Collator` would too, but is slow to start. */
const sortKey = (name: string): string =>
  name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'));

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

export const inReadingOrder = (a: string, b: string): number =>
  specFirst(a, b) || compare(sortKey(a), sortKey(b)) || compare(a, b);
