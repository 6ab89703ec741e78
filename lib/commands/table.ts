// Every command, with its flags and its help. A command's code is loaded only when it runs.

export type Flags = Record<string, string | boolean | (string | boolean)[] | undefined>;

export interface Call {
  name: string;
  /** The arguments that are not flags. */
  args: string[];
  flags: Flags;
  /** The last of `args`, which came after `--`. */
  passed: string[];
}

/** Each flag with its help. `json` is a switch, `port <port>` takes a value, and a final `...` lets it repeat. */
type FlagTable = Record<string, string>;

/** `run` gives the exit code, or throws an error whose message is for the user. */
type Load = () => Promise<{ run(call: Call): Promise<number> }>;

export type Command = [
  synopsis: string,
  mostArguments: number,
  help: string,
  load: Load,
  flags?: FlagTable,
];

const SERVER: FlagTable = {
  'port <port>': 'Listen on this port, or the first free one of a range such as 4100-4109',
  'host <address>': 'Listen on this address, not on 127.0.0.1',
  'public-url <url>': 'The address at which a proxy serves the page',
  'no-open': 'Log the link and open no browser',
  'timeout <seconds>': 'Exit 1 if there is no answer in this time',
};

const REVIEW: FlagTable = {
  ...SERVER,
  json: 'Print the result as JSON',
  'fail-on-changes': 'Exit 2 when changes are requested',
  'allow-script': 'Let `contextbridge submit` answer this review',
  'previous <file>': 'Show what changed since this earlier version',
  'lang <name>': 'Show the text as source in this language, or as `markdown`',
};

const LAST: FlagTable = {
  'agent <id>': 'Look only at this agent',
  'session <id>': 'Use this conversation',
  ...REVIEW,
};

const UNINSTALL: FlagTable = {
  'scope <user|project>': "Change the user's settings (the default) or this project's",
  yes: 'Do not ask first',
  'dry-run': 'Show the changes and make none',
};

const INSTALL: FlagTable = { ...UNINSTALL, json: 'With `status`: print JSON' };

const SUBMIT: FlagTable = {
  approve: 'Approve',
  'request-changes': 'Request changes, which needs a comment or general feedback',
  'comment <lines:text>...': 'Comment on lines, as in 3-5:text',
  'general <text>...': 'General feedback',
};

const HANDOFF: FlagTable = {
  'from <agent>': 'Take the conversation from this agent',
  'session <id>': 'Take this conversation',
  'note <text>': 'Add a note for the next agent',
  'dry-run': 'Print the handoff and start nothing',
  yes: 'Send it without the review page',
  ...SERVER,
};

const AS_JSON: FlagTable = { json: 'Print JSON' };

export const COMMANDS: Command[] = [
  ['plan [path]', 1, 'Review a plan from a file or stdin', () => import('./document.ts'), REVIEW],
  [
    'open [path]',
    1,
    'Review any document from a file or stdin',
    () => import('./document.ts'),
    REVIEW,
  ],
  ['last', 0, "Review the agent's last message", () => import('./last.ts'), LAST],
  [
    'install [agent...] | status',
    20,
    'Have your agents open each plan',
    () => import('./install.ts'),
    INSTALL,
  ],
  [
    'uninstall [agent...]',
    20,
    'Take out what `install` added',
    () => import('./install.ts'),
    UNINSTALL,
  ],
  ['hook <agent>', 1, "What an agent's hook runs", () => import('./hook.ts')],
  ['skill open <path> | last', 2, 'What the installed skills run', () => import('./skill.ts')],
  ['link', 0, 'Print the links of reviews that no page has open', () => import('./link.ts')],
  [
    'submit <link>',
    1,
    'Answer a review that was started with --allow-script',
    () => import('./submit.ts'),
    SUBMIT,
  ],
  [
    'check [path]',
    1,
    'List hidden text, credentials and destructive commands',
    () => import('./check.ts'),
    AS_JSON,
  ],
  [
    'history [id]',
    1,
    'List the saved rounds, or reopen one',
    () => import('./history.ts'),
    { ...SERVER, ...AS_JSON },
  ],
  [
    'doctor',
    0,
    "Check a review's round trip, the settings and the agents",
    () => import('./doctor.ts'),
    AS_JSON,
  ],
  [
    'handoff <agent> [-- flags]',
    Infinity,
    'Continue in another agent',
    () => import('./handoff.ts'),
    HANDOFF,
  ],
  [
    'adapters',
    0,
    'List the agents that are known, and what each can do',
    () => import('./adapters.ts'),
    AS_JSON,
  ],
];
