// Everything that the page knows, in one object. Actions change it through update(), and one render draws it.

import type { Comment, Finding, Served, Span, Verdict } from '../lib/review/types.ts';
import type { Lines } from '../lib/text/lines.ts';
import type { Parsed } from './markdown/document.ts';
import type { Comparison } from './rounds/compare.ts';

export interface Note extends Comment {
  id: string;
  /** The last round's words that were selected. With `alone`, nothing else was, and the span is the line where they stood. */
  removed?: { words: string; alone: boolean };
}

/** What the reviewer has written. A comment is in here from its first letter, so nothing half typed can be lost. */
export interface Draft {
  notes: Note[];
  general: string;
  /** The id of the comment whose editor is open. */
  editing?: string;
}

export interface State extends Draft {
  review: Served;
  lines: Lines;
  parsed: Parsed;
  later?: typeof import('./later.ts');

  /** The id of the card in focus. */
  active?: string;
  deleted: Note[];
  /** The comment in the editor as it was saved before, if it was. */
  unedited?: Note;
  /** Text picked with the keys or in the gutter. */
  picked?: Span;
  /** Where the Comment button stands, in page coordinates, while text is selected. */
  offer?: { x: number; y: number };

  /** The part of the text on or near the screen, and the index of the heading that the top of the screen is under. */
  near: Span;
  heading: number;
  /** How many headings the outline lists so far. */
  listed: number;
  source: boolean;
  /** Counts what has loaded since the first screen: colours, images and diagrams. */
  loads: number;
  findings: Finding[];

  comparison?: Comparison;
  showChanges: boolean;
  /** The unchanged stretches that are folded away. */
  folds?: Span[];

  dialog?: 'preview' | 'keys' | 'findings' | 'zoom';
  previewed?: Verdict;
  zoom?: { url: string; width: number; alt: string };
  /** What is open on a narrow screen. */
  drawer?: 'outline' | 'comments';
  keysOff?: boolean;
  /** Read out to assistive technology. A toast is shown as well. */
  status?: { text: string; toast?: boolean; undo?: boolean };

  sending?: boolean;
  /** Why the command cannot take an answer. */
  gone?: string;
  ended?: Verdict | 'cancelled';
}

export const state = {
  notes: [],
  general: '',
  deleted: [],
  near: { start: 0, end: 0 },
  heading: -1,
  listed: 0,
  source: false,
  loads: 0,
  findings: [],
  showChanges: true,
} as Partial<State> as State;

const listeners: (() => void)[] = [];

export function onUpdate(listener: () => void): void {
  listeners.push(listener);
}

export function update(change: Partial<State>): void {
  Object.assign(state, change);
  for (const listener of listeners) listener();
}

export function say(text: string, more: { toast?: boolean; undo?: boolean } = {}): void {
  const status = { text, ...more };
  update({ status });
  setTimeout(
    () => state.status === status && update({ status: undefined }),
    more.undo ? 10_000 : 5000,
  );
}

export const isNear = ({ start, end }: Span): boolean =>
  end >= state.near.start && start <= state.near.end;
