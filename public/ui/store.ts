// Everything that the page knows, as plain data. Actions change it through `update`.
import type { Place, Round, Verdict } from '../../lib/review/types.ts';
import type { Ending, Served } from '../../lib/review/wire.ts';
import type { Finding, Span } from '../../lib/text/types.ts';
import { type Draft, EMPTY_DRAFT } from '../model/draft.ts';
import type { RoundChanges } from '../model/rounds.ts';
import type { Zoomable } from '../viewer/types.ts';

export interface Status {
  text: string;
  /** Without this it is only read out to assistive technology. */
  isToast: boolean;
}

export interface Search {
  phrase: string;
  /** In order. */
  matches: Place[];
  current?: Place;
  isBusy?: boolean;
}

export interface State {
  review: Served;
  draft: Draft;

  /** The ids of the note whose editor is open, and of the card in focus. */
  editing?: string;
  active?: string;
  /** Text picked with the keys or in the gutter. */
  picked?: Place;
  /** Present while the bar for finding is open. */
  search?: Search;
  /** Where the Comment button stands, in page coordinates, while text is selected. */
  offer?: { x: number; y: number };

  /** The document and the heading at the top of the screen. Above all headings, that is -1. */
  doc: number;
  heading: number;
  /** Whether all the text is in the page, and so all the headings are known. */
  isFilled: boolean;
  /** Whether putting it there has failed. Then it cannot be approved. */
  isTextMissing?: boolean;
  asSource: boolean;
  /** By document, like `folds`. */
  findings: Finding[][];

  rounds?: RoundChanges;
  /** The rounds before the last one, oldest first. They come after the first screen. */
  older?: Round[];
  /** The round that the reviewer chose to compare with, and whether that is under way. */
  since?: Round;
  isComparing?: boolean;
  showChanges: boolean;
  folds?: Span[][];

  dialog?: 'preview' | 'keys' | 'findings' | 'zoom';
  previewed?: Verdict;
  zoom?: Zoomable;
  /** What is open on a narrow screen. */
  drawer?: 'outline' | 'comments';
  singleKeys: boolean;
  status?: Status;
  /** When `--timeout` ends the review, in milliseconds since 1970. */
  deadline?: number;

  /** Whether a reload would lose the draft. */
  isUnstored?: boolean;
  /** The draft as it was when its feedback was last copied. */
  copied?: Draft;
  /** Whether a file has changed since it was shown. */
  isStale?: boolean;
  isSending?: boolean;
  /** Whether an answer left, and no reply came. */
  isUnsure?: boolean;
  /** Why the command cannot be reached. It may come back. */
  lost?: string;
  ending?: Ending;
  /** Whether the last page stands in the place of the documents. */
  isClosed?: boolean;
}

/** `review` is set before anything reads it. */
export const state: Readonly<State> = {
  draft: EMPTY_DRAFT,
  doc: 0,
  heading: -1,
  isFilled: false,
  asSource: false,
  findings: [],
  showChanges: true,
  singleKeys: true,
} satisfies Omit<State, 'review'> as never;

const listeners: (() => void)[] = [];

export function onUpdate(listener: () => void): void {
  listeners.push(listener);
}

export function update(change: Partial<State>): void {
  Object.assign(state, change);
  for (const listener of listeners) listener();
}

/** What is being sent must not differ from what the page shows. */
export const isReadOnly = (): boolean =>
  !!(state.review.record || state.isSending || state.isClosed);

/** The one way in which the reviewer changes the draft. */
export function write(draft: Draft, more: Partial<State> = {}): void {
  if (!isReadOnly()) update({ draft, ...more });
}
