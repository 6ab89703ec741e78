// What an adapter tells us about one coding agent. The built-in agents and third-party ones share
// it.
import type { Conversation } from './conversation.ts';
import type { Launcher } from './launch.ts';

export interface Adapter {
  /** What users type, as in `contextbridge hook <id>`. */
  id: string;
  displayName: string;
  /** Its program's name on PATH. */
  command?: string;
  /** Its folder of user settings. The user has the agent if this exists or `command` is on PATH. */
  home?(): string;
  /**
   * Variables that it sets for the commands it runs. Any one of them shows that we run inside it.
   */
  markers?: string[];
  /** What `install` adds and `uninstall` takes away. */
  install?(scope: 'user' | 'project', project: string): InstallEntry[];
  /** A step that is left to the user after `install`. */
  afterInstall?: string;
  hook?: Hook;
  /** The conversations held in a project's folder, in any order. */
  conversations?(project: string): Conversation[] | Promise<Conversation[]>;
  /** The conversation that runs this command, if the agent's variables name it. */
  current?(): Conversation | undefined | Promise<Conversation | undefined>;
  /** The active branch, newest first. Callers stop early, so read no more than they take. */
  read?(conversation: Conversation): Iterable<Entry> | AsyncIterable<Entry>;
  launch?: Launcher;
}

export type { Conversation };

/**
 * One thing said. Tool calls, tool output, reasoning and text that the agent injects are not
 * entries.
 */
export interface Entry {
  /** Unique in its conversation, and the same at every reading. */
  id: string;
  /**
   * - `plan`: a plan that the agent put up for approval.
   * - `feedback`: our hook's request for changes to the plan before it.
   * - `approval`: the plan before it was approved. The text is our hook's reply if that had
   *   notes, else empty.
   * - `unknown`: text whose author the transcript does not show.
   * - `gap`: the transcript is damaged here, and may have lost a message. The text is empty.
   */
  role: 'user' | 'assistant' | 'plan' | 'feedback' | 'approval' | 'unknown' | 'gap';
  text: string;
  /**
   * For `assistant`: this reply ended its turn. It is no preamble to a tool call, and did not fail
   * or get cut off.
   */
  complete?: boolean;
  /**
   * For `assistant`: it reached the model's limit of output. The next reply may go on with it.
   */
  cutOff?: boolean;
  /** For `assistant`: the turn ended in an error. */
  failed?: boolean;
  /** For `assistant`, when `text` embeds a plan that is also an entry: the rest of the text. */
  withoutPlan?: string;
}

/** A whole file of ours, or one item of a list in the agent's JSON settings. Paths are absolute. */
export type InstallEntry =
  | { file: string; text: string }
  /** An earlier version wrote this file, and `install` too now takes it away. */
  | { file: string; text: ''; retired: true }
  | {
      file: string;
      /** The keys that lead to the list, such as `['hooks', 'Stop']`. */
      list: string[];
      item: unknown;
      /** The agent reads this file as JSON with comments. */
      allowsComments?: boolean;
    };

export interface Hook {
  /** Takes the JSON on the hook's stdin. Returns nothing when there is no plan to review. */
  read(input: unknown): Proposal | undefined | Promise<Proposal | undefined>;
  /** Sentences of the feedback and the page that are particular to this agent. */
  wording?: {
    /** Tells the agent how to send its revision. */
    resubmit?: string;
    /** Tells the agent what to do after Approve. */
    proceed?: string;
    /** Tells the person what is left to do after Approve. */
    afterApprove?: string;
    /**
     * The agent cuts feedback longer than about this many bytes, and names a file that has it all.
     */
    cutAfter?: number;
    /** The reply to Approve sets the plan's text, so Replace and Delete are applied to it. */
    returnsPlan?: boolean;
  };
  /** What to print to leave the decision to the agent's own dialog. By default, nothing. */
  abstain?: string;
  /**
   * Approve leaves no record in the transcript, so an earlier plan with no feedback may have been
   * approved.
   */
  silentApproval?: boolean;
}

/** A plan that waits for an answer. */
export interface Proposal {
  plan: string;
  /** The file that the agent will follow, absolute. If it changes, the page offers its new text. */
  file?: string;
  /** The project's folder, absolute. */
  project: string;
  conversation?: Conversation;
  /** What was said so far, as `read` gives it. Earlier rounds are rebuilt from this. */
  entries?(): Iterable<Entry> | AsyncIterable<Entry>;
  /** The JSON to print for the agent. */
  reply(answer: Answer): unknown;
  /** The JSON to print at once, with no review, when the person has answered this plan already. */
  settled?: object;
  /**
   * The JSON to print when the review ends with no verdict, if not `abstain`. `failure` says why,
   * for the person to read, unless they ended it themselves.
   */
  unanswered?(failure?: string): unknown;
  /** Polled during the review: whether the person has answered in the agent itself. */
  answered?(): boolean;
}

export interface Answer {
  approved: boolean;
  /** The text that was shown. */
  plan: string;
  /** The whole feedback, as markdown. After Approve with `returnsPlan`, the plan to hand back. */
  feedback: string;
  /** Whether it holds any comment or general feedback. */
  notes: boolean;
  /** The permission mode that the user's own settings name for after Approve. */
  approvalMode?: string;
}
