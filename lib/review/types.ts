// What travels between a command, the server and the page.
import type { Span } from '../text/types.ts';
import type { Mark, Receipt } from './receipt.ts';

/** One text of a review. */
export interface Doc {
  /**
   * Relative to the project, with `/`, or absolute for a file outside it. Piped text and a hook's
   * plan have none.
   */
  path?: string;
  /** Absent for markdown. */
  lang?: string;
  /** As given. Offsets count in `clean(text)`, whose lines are the same. */
  text: string;
}

/** A file of the review that cannot be shown. */
export interface Unshown {
  path: string;
  /** Completes a sentence about the file, as in "is not UTF-8 text". */
  cause: string;
}

export interface Place extends Span {
  /** An index into `docs`. */
  doc: number;
}

export type CommentKind = 'comment' | 'question' | 'replace' | 'delete';

/** What a reviewer said, apart from where. */
export interface Remark {
  kind: CommentKind;
  body: string;
  /** Present exactly when the kind is `replace`. */
  replacement?: string;
}

export interface Comment extends Remark, Place {}

/** A comment whose place could not be checked against the text. */
export interface Unplaced extends Remark {
  /** The selected words, else the excerpt, as the feedback gave them. */
  quote?: string;
}

export type Verdict = 'approved' | 'changes_requested';

export interface Submission {
  verdict: Verdict;
  general: string;
  comments: Comment[];
  /** The ids of earlier requests that the reviewer has dropped. */
  dismissed?: string[];
  /** Set by the server when a script answered, and not a person in the page. */
  script?: boolean;
}

/** Earlier documents and what was said about them. */
export interface Round {
  /** Counts from 1. */
  number: number;
  docs: Doc[];
  general: string;
  comments: Comment[];
  unplaced?: Unplaced[];
  /** The ids of still earlier requests that were dropped in this round. */
  dismissed?: string[];
  /** What the agent said between that round and this one. */
  reply?: string;
}

/** The sentences that differ between entry points. As data, they let the page preview feedback. */
export interface Wording {
  /** Tells the agent how to send its revision. */
  resubmit?: string;
  /** Tells the agent what to do after Approve, in place of the usual order to go ahead. */
  proceed?: string;
  /** Tells the person what is left to do after Approve, such as confirming in the agent. */
  afterApprove?: string;
  /**
   * The agent cuts feedback longer than about this many bytes, and names a file that has it all.
   */
  cutAfter?: number;
  /** After Approve the agent gets the plan itself, with Replace and Delete applied. */
  returnsPlan?: boolean;
}

/** What turns a handoff's text and its edits into the message that is sent. */
export interface HandoffLayout {
  receipt: Receipt;
  /** The sections of the review's text, in order. */
  parts: { length: number; mark?: Mark; markIfEdited?: Mark }[];
  /** For the section that the reviewer's notes make. */
  notes: { mark: Mark; heading: string };
}

/** What reading a review's files gives. */
export interface Contents {
  /** Never empty. */
  docs: Doc[];
  unshown?: Unshown[];
}

export interface Review extends Contents {
  kind: 'plan' | 'file' | 'message' | 'handoff';
  /** A file's or a folder's name. The page prefers the document's first heading. */
  title?: string;
  /** The project's folder, absolute. */
  project: string;
  /** The project's git branch. */
  branch?: string;
  /** The files and folders that were named, or a hook's plan file. Absolute. */
  readFrom?: string[];
  /** The display name of the agent that waits. */
  agent?: string;
  /** The agent's id for its conversation. History matches rounds by it. */
  conversation?: string;
  wording?: Wording;
  previous?: Round;
  /** Reads the rounds before `previous`, oldest first. The page asks after its first screen. */
  olderRounds?(): Round[];
  /** Present exactly when the kind is `handoff`. */
  handoff?: HandoffLayout;
  /** A saved answer, which makes the page read-only. `time` is ISO 8601. */
  record?: Submission & { time: string; round: number; feedback: string };
}

/** An answered review. Every form of the result is made from this. */
export interface Outcome {
  /** As it was shown, which differs from how it began if its file changed meanwhile. */
  review: Review;
  submission: Submission;
  feedback: string;
}
