// What one drawing of one section works with: the marks that touch it, and how far it has got.
import type { Change, Removal } from '../../lib/text/compare.ts';
import { invisibleRuns } from '../../lib/text/invisible.ts';
import { bisect, overlaps } from '../../lib/text/lines.ts';
import type { Finding, Span } from '../../lib/text/types.ts';
import type { Loads, Wants } from './loads.ts';
import type { Marks, Proposal, View, ViewerEvent } from './types.ts';

/** What all the drawings of one viewer share. */
export interface Studio {
  view: View;
  marks: Marks;
  loads: Loads;
  emit(event: ViewerEvent): void;
  canFollow(url: string): boolean;
}

/** Something shown at an offset that is not part of the text. */
export type Insert = { at: number } & (
  | { removal: Removal }
  | { finding: Finding }
  | { proposal: Proposal }
  /** New source that the drawing would not show, spelled out. */
  | { sign: string }
);

export interface Pen extends Studio {
  section: Span;
  changes: Change[];
  findings: Finding[];
  /** All the runs of characters that draw nothing, in order. */
  invisible: Span[];
  /** In order. Drawing takes them out. */
  inserts: Insert[];
  wants: Wants;
  /** The last line that has its number in the gutter. */
  numbered: number;
}

/** More flags than this in one section would help nobody, and would be slow to draw. */
const MOST_FINDINGS = 300;

export const proposalsIn = ({ proposals }: Marks, section: Span): Proposal[] =>
  proposals.filter(({ end }) => end > section.start && end <= section.end);

/** A change's removed lines may stand a little before or after it, so its neighbours count too. */
function changesAround(changes: Change[], { start, end }: Span): Change[] {
  const from = bisect(changes.length, (index) => changes[index].end >= start);
  const to = bisect(changes.length, (index) => changes[index].start > end);
  return changes.slice(Math.max(0, from - 1), to + 1);
}

function invisibleIn(text: string, { start, end }: Span): Span[] {
  const runs = [...invisibleRuns(text.slice(start, end))];
  return runs.map((run) => ({ start: start + run.start, end: start + run.end }));
}

/** The runs of invisible characters that a span touches. */
export function invisibleAt({ invisible }: Pen, { start, end }: Span): Span[] {
  const from = bisect(invisible.length, (index) => invisible[index].end > start);
  const to = bisect(invisible.length, (index) => invisible[index].start >= end);
  return invisible.slice(from, to);
}

export function createPen(studio: Studio, section: Span): Pen {
  const { marks, view } = studio;
  const { start, end } = section;
  const changes = changesAround(marks.changes, section);
  const findings = marks.findings.filter((each) => overlaps(each, section)).slice(0, MOST_FINDINGS);
  const isLast = end === view.text.length;
  const removals = changes
    .flatMap((change) => change.removals)
    .filter(({ at }) => at >= start && (at < end || isLast));
  const inserts: Insert[] = [
    ...removals.map((removal) => ({ at: removal.at, removal })),
    ...findings.filter((each) => each.end <= end).map((finding) => ({ at: finding.end, finding })),
    ...proposalsIn(marks, section).map((proposal) => ({ at: proposal.end, proposal })),
  ];
  inserts.sort((a, b) => a.at - b.at);
  const startsMidLine = start > 0 && view.text[start - 1] !== '\n';
  const numbered = view.lines.lineOf(start) - (startsMidLine ? 0 : 1);
  const invisible = invisibleIn(view.text, section);
  return { ...studio, section, changes, findings, invisible, inserts, wants: [], numbered };
}

export const isRemovedLines = (insert: Insert): boolean =>
  'removal' in insert && insert.removal.lines;

/** Takes out the inserts up to an offset that `wanted` accepts. */
export function take(pen: Pen, upTo: number, wanted: (insert: Insert) => boolean): Insert[] {
  if (!(pen.inserts[0]?.at <= upTo)) return [];
  const isTaken = (insert: Insert): boolean => insert.at <= upTo && wanted(insert);
  const taken = pen.inserts.filter(isTaken);
  pen.inserts = pen.inserts.filter((insert) => !isTaken(insert));
  return taken;
}

export const isChanged = (pen: Pen, span: Span): boolean =>
  pen.changes.some((change) => overlaps(change, span));

/** The value of `data-stop`: a block's first and last line. */
export const stop = ({ view: { lines } }: Pen, { start, end }: Span): string =>
  `${lines.lineOf(start)} ${lines.lineOf(end)}`;
