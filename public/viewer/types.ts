// What a viewer is given, and what it tells. It knows nothing of comments, rounds or the page.
import type { Change } from '../../lib/text/compare.ts';
import type { Lines } from '../../lib/text/lines.ts';
import type { Finding, Span } from '../../lib/text/types.ts';
import type { Parsed } from '../markdown/document.ts';
import type { MathNode } from '../markdown/tree.ts';

/** A document, and the element whose children are its sections. */
export interface View {
  element: HTMLElement;
  text: string;
  lines: Lines;
  parsed: Parsed;
}

/** Text that is shown after a span, and is no part of the document. */
export interface Proposal extends Span {
  text: string;
}

/** Later ones are painted on top. */
export const LAYERS = [
  'earlier',
  'comment',
  'nested',
  'cut',
  'active',
  'picked',
  'matches',
  'match',
] as const;

export type Highlights = Partial<Record<(typeof LAYERS)[number], Span[]>>;

/** What is drawn over the text. The first three are compared by identity. */
export interface Marks {
  /** In order. */
  changes: Change[];
  findings: Finding[];
  /** Stretches that are folded away. */
  folds: Span[];
  proposals: Proposal[];
  /** These are painted, and change no element. */
  highlights: Highlights;
  /** Shows markdown as it is written. */
  asSource: boolean;
}

export interface Zoomable {
  url: string;
  alt: string;
  width: number;
}

export type ViewerEvent =
  | { type: 'drawn' }
  /** The pointer went down on a line's number. `last` is further on where it stands for a block. */
  | { type: 'gutter'; line: number; last: number; pointer: PointerEvent }
  | { type: 'text'; offset: number }
  | { type: 'task'; box: Span }
  | { type: 'link'; url: string }
  | { type: 'footnote'; name: string; from: number }
  | { type: 'footnote-return'; name: string }
  | { type: 'finding'; finding: Finding }
  | { type: 'copy'; code: string }
  | { type: 'unfold'; fold: Span }
  | { type: 'picture'; picture: Zoomable };

/** What becomes of far sections: laid out, only drawn, or left as source. */
export type Effort = 'layout' | 'draw' | 'source';

export interface ViewerOptions {
  effort?: Effort;
  onEvent?(event: ViewerEvent): void;
  /** Whether a relative link leads somewhere. Any other is shown, and does nothing. */
  canFollow?(url: string): boolean;
  /** Fetches the local image whose address is written at an offset. */
  loadImage?(urlAt: number): Promise<Blob>;
  /** Without it, a display formula is only shown as written. */
  typeset?(tex: string): Promise<MathNode[]>;
}

/** The selected part of one document. */
export interface Selected {
  span?: Span;
  /** Selected text that only an earlier version had, and the line where it stood. */
  removal?: { words: string[]; line: number };
}

/** A block, an item, a row or a line of code: one step for the keys. */
export interface Stop {
  first: number;
  last: number;
  element: HTMLElement;
}
