// What is drawn over a section's text: changes since the last round, findings, and suggested replacements.

import type { Finding, Span } from '../../lib/review/types.ts';
import type { Change, Removal } from '../../lib/text/compare.ts';
import { bisect } from '../../lib/text/lines.ts';
import { type Note, state } from '../state.ts';

/** Something shown at an offset that is not part of the text. */
export type Point = { at: number } & (
  | { removal: Removal }
  | { finding: Finding }
  | { proposal: Note }
);

export interface Marks {
  changes: Change[];
  findings: Finding[];
  /** In order. Drawing takes them from the front. */
  points: Point[];
}

/** More than this in one section would help nobody, and would be slow to draw. */
const MOST_FINDINGS = 300;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const shownChanges = (): Change[] => (state.showChanges && state.comparison?.changes) || [];

export const proposalsIn = ({ start, end }: Span): Note[] =>
  state.notes.filter(
    (note) =>
      note.kind === 'replace' && note.id !== state.editing && note.end > start && note.end <= end,
  );

export function marksOf(section: Span): Marks {
  const all = shownChanges();
  // A change's removed lines may stand a little before or after it, so its neighbours are looked at too.
  const from = bisect(all.length, (index) => all[index].end >= section.start);
  const to = bisect(all.length, (index) => all[index].start > section.end);
  const changes = all.slice(Math.max(0, from - 1), to + 1);
  const findings = state.findings
    .filter((finding) => overlaps(finding, section))
    .slice(0, MOST_FINDINGS);
  const last = section.end === state.review.text.length;
  const points: Point[] = [
    ...changes
      .flatMap(({ removals }) => removals)
      .filter(({ at }) => at >= section.start && (at < section.end || last))
      .map((removal) => ({ at: removal.at, removal })),
    ...findings
      .filter(({ end }) => end <= section.end)
      .map((finding) => ({ at: finding.end, finding })),
    ...proposalsIn(section).map((proposal) => ({ at: proposal.end, proposal })),
  ];
  return { changes, findings, points: points.sort((a, b) => a.at - b.at) };
}
