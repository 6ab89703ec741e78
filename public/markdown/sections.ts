// Cuts a document into sections that are each quick to parse and draw.
import { splitsCharacter } from '../../lib/text/lines.ts';
import { frontMatterEnd } from '../../lib/text/scan/front-matter.ts';
import type { Span } from '../../lib/text/types.ts';
import { type Boundary, boundaries, type Heading } from './boundaries.ts';
import { type Definitions, LARGEST, type Token, tokenize, tooHard } from './tokens.ts';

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

const SIZES: Sizes = { section: 2000, block: 10_000 };
const SOURCE_PIECE = 6000;

/** What micromark is given for a section. */
const sourceOf = (text: string, { start, end, lead }: Section): string =>
  (lead ? text.slice(lead.start, lead.end) : '') + text.slice(start, end);

/** What `read` makes of a section's tokens. Nothing, if it must stay source. */
export function readSection<Result>(
  text: string,
  section: Section,
  read: (tokens: Token[]) => Result,
  definitions?: Definitions,
): Result | undefined {
  const source = sourceOf(text, section);
  try {
    if (section.kind !== 'markdown' || tooHard(source)) return undefined;
    return read(tokenize(source, section.end - source.length, definitions));
  } catch {
    return undefined;
  }
}

/** A piece ends where a top-level statement is likely to start, or after a line, or anywhere. */
function pieceLength(text: string, start: number): number {
  const piece = text.slice(start, start + SOURCE_PIECE);
  const statement = piece.slice(SOURCE_PIECE / 2).search(/(?<=\n\n)\S/);
  if (statement !== -1) return SOURCE_PIECE / 2 + statement;
  const lineBreak = piece.lastIndexOf('\n');
  if (lineBreak !== -1) return lineBreak + 1;
  return splitsCharacter(text, start + SOURCE_PIECE) ? SOURCE_PIECE - 1 : SOURCE_PIECE;
}

export function* sourceSections(text: string, span: Span): Generator<Section> {
  for (let start = span.start; start < span.end; ) {
    const end = span.end - start > SOURCE_PIECE ? start + pieceLength(text, start) : span.end;
    yield { kind: 'source', start, end };
    start = end;
  }
}

/** The boundaries between blocks, those inside long blocks, and the end. */
function* usable(all: Iterable<Boundary>, body: Span, longBlock: number): Generator<Boundary> {
  let blockStart = body.start;
  // These wait until their block proves to be long.
  let held: Boundary[] = [];
  for (const boundary of all) {
    const isLong = boundary.at - blockStart > longBlock;
    if (boundary.inside && !isLong) {
      held.push(boundary);
      continue;
    }
    if (held.length > 0) {
      if (isLong) yield* held;
      held = [];
    }
    if (!boundary.inside) blockStart = boundary.at;
    yield boundary;
  }
  if (body.end - blockStart > longBlock) yield* held;
  yield { at: body.end };
}

function between(text: string, from: Boundary, to: Boundary): Iterable<Section> {
  const { at: start, ...cut } = from;
  const end = to.at;
  if (end - start > LARGEST) return sourceSections(text, { start, end });
  return end > start ? [{ kind: 'markdown', start, end, ...cut, open: !!to.inside }] : [];
}

/** The first screen needs little, so the first sections are small. */
const wantedLength = (offset: number, { section }: Sizes): number =>
  offset < section * 2 ? section / 4 : section;

export function* sections(text: string, headings: Heading[], sizes = SIZES): Generator<Section> {
  const body = { start: frontMatterEnd(text), end: text.length };
  if (body.start > 0) yield { kind: 'front', start: 0, end: body.start };
  let start: Boundary = { at: body.start };
  let last = start;
  for (const next of usable(boundaries(text, body.start, headings), body, sizes.block)) {
    // A long stretch gets a section of its own, so that it drags nothing else down to plain source.
    if (next.at - last.at > sizes.block) {
      yield* between(text, start, last);
      start = last;
    }
    if (next.at - start.at >= wantedLength(next.at, sizes) || next.at === text.length) {
      yield* between(text, start, next);
      start = next;
    }
    last = next;
  }
}
