// Cuts a document into sections that are each quick to parse and draw.

import type { Span } from '../../lib/review/types.ts';
import { splitsCharacter } from '../../lib/text/lines.ts';
import { type Boundary, boundaries, type Heading } from './boundaries.ts';
import { LARGEST } from './tokens.ts';

export interface Section extends Span, Omit<Boundary, 'at'> {
  kind: 'markdown' | 'front' | 'source';
  /** Whether its last block goes on in the next section. */
  open?: boolean;
}

export interface Sizes {
  /** A section ends at the first boundary past this length. */
  section: number;
  /** A block is cut inside only if it is longer than this. */
  block: number;
}

const SOURCE_PIECE = 6000;
const FRONT_MATTER =
  /^---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n){0,20}[^\n:]+:)[\s\S]*?\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;

/** What micromark is given for a section. */
export const sourceOf = (text: string, { start, end, lead }: Section): string =>
  (lead ? text.slice(lead.start, lead.end) : '') + text.slice(start, end);

/** Ends a piece where a top-level statement is likely to start, else at a line's end, else anywhere. */
export function* sourceSections(text: string, { start, end }: Span): Generator<Section> {
  for (let length = 0; start < end; start += length) {
    const piece = text.slice(start, Math.min(end, start + SOURCE_PIECE));
    const statement = piece.slice(SOURCE_PIECE / 2).search(/(?<=\n\n)\S/);
    if (start + piece.length === end) length = piece.length;
    else if (statement !== -1) length = SOURCE_PIECE / 2 + statement;
    else
      length =
        piece.lastIndexOf('\n') + 1 ||
        piece.length - Number(splitsCharacter(text, start + piece.length));
    yield { kind: 'source', start, end: start + length };
  }
}

/** The boundaries between blocks, and those inside long blocks. */
function* usable(
  all: Iterable<Boundary>,
  from: number,
  end: number,
  longBlock: number,
): Generator<Boundary> {
  let blockStart = from;
  let held: Boundary[] = [];
  function* release(at: number): Generator<Boundary> {
    if (at - blockStart > longBlock) yield* held.splice(0);
  }
  for (const boundary of all) {
    if (boundary.inside) held.push(boundary);
    yield* release(boundary.at);
    if (boundary.inside) continue;
    [blockStart, held] = [boundary.at, []];
    yield boundary;
  }
  yield* release(end);
  yield { at: end };
}

export function* sections(
  text: string,
  headings: Heading[],
  sizes: Sizes = { section: 2000, block: 10_000 },
): Generator<Section> {
  const from = FRONT_MATTER.exec(text.slice(0, LARGEST))?.[0].length ?? 0;
  if (from > 0) yield { kind: 'front', start: 0, end: from };
  let start: Boundary = { at: from };
  let last = start;
  function* upTo(end: Boundary): Generator<Section> {
    const { at, ...rest } = start;
    start = end;
    if (end.at - at > LARGEST) yield* sourceSections(text, { start: at, end: end.at });
    else if (end.at > at)
      yield { kind: 'markdown', start: at, end: end.at, ...rest, open: !!end.inside };
  }
  for (const next of usable(boundaries(text, from, headings), from, text.length, sizes.block)) {
    // A long stretch gets a section of its own, so that it drags nothing else down to plain source.
    if (next.at - last.at > sizes.block) yield* upTo(last);
    // The first screen needs little, so the first sections are small.
    if (
      next.at - start.at >= sizes.section / (next.at < sizes.section * 2 ? 4 : 1) ||
      next.at === text.length
    )
      yield* upTo(next);
    last = next;
  }
}
