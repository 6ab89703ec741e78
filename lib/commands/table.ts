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

export interface Flag {
  name: string;
  /** What the flag's value is called. A flag without one is a switch. */
  value?: string;
  repeats?: boolean;
  help: string;
}

export interface Command {
  name: string;
  args?: string;
  /** How many arguments it takes at most. */
  most: number;
  help: string;
  flags?: Flag[];
  /** `run` gives the exit code, or throws an error whose message is for the user. */
  load(): Promise<{ run(call: Call): Promise<number> }>;
}

const SERVER_FLAGS: Flag[] = [
  { name: 'port', value: 'port', help: 'Listen on this port, or the first free one of a range such as 4100-4109' },
  { name: 'host', value: 'address', help: 'Listen on this address, not on 127.0.0.1' },
  { name: 'public-url', value: 'url', help: 'The address at which a proxy serves the page' },
  { name: 'no-open', help: 'Log the link and open no browser' },
  { name: 'timeout', value: 'seconds', help: 'Exit 1 if there is no answer in this time' },
];

const REVIEW_FLAGS: Flag[] = [
  ...SERVER_FLAGS,
  { name: 'json', help: 'Print the result as JSON' },
  { name: 'fail-on-changes', help: 'Exit 2 when changes are requested' },
  { name: 'allow-script', help: 'Let `contextbridge submit` answer this review' },
  { name: 'previous', value: 'file', help: 'Show what changed since this earlier version' },
  { name: 'lang', value: 'name', help: 'Show the text as source in this language, or as `markdown`' },
];

const INSTALL_FLAGS: Flag[] = [
  { name: 'scope', value: 'user|project', help: "Change the user's settings (the default) or this project's" },
  { name: 'yes', help: 'Do not ask first' },
  { name: 'dry-run', help: 'Show the changes and make none' },
];

export const COMMANDS: Command[] = [
  {
    name: 'plan',
    args: '[path]',
    most: 1,
    help: 'Review a plan from a file or stdin',
    flags: REVIEW_FLAGS,
    load: () => import('./document.ts'),
  },
  {
    name: 'open',
    args: '[path]',
    most: 1,
    help: 'Review any document from a file or stdin',
    flags: REVIEW_FLAGS,
    load: () => import('./document.ts'),
  },
  {
    name: 'check',
    args: '[path]',
    most: 1,
    help: 'List hidden text, credentials and destructive commands, without a browser',
    flags: [{ name: 'json', help: 'Print the findings as JSON' }],
    load: () => import('./check.ts'),
  },
  {
    name: 'last',
    most: 0,
    help: "Review the agent's last message",
    flags: [
      { name: 'agent', value: 'id', help: 'Look only at this agent' },
      { name: 'session', value: 'id', help: 'Use this conversation' },
      ...REVIEW_FLAGS,
    ],
    load: () => import('./last.ts'),
  },
  {
    name: 'install',
    args: '[agent...] | status',
    most: 20,
    help: 'Make your agents open every plan for review',
    flags: [...INSTALL_FLAGS, { name: 'json', help: 'With `status`: print JSON' }],
    load: () => import('./install.ts'),
  },
  {
    name: 'uninstall',
    args: '[agent...]',
    most: 20,
    help: 'Take out what `install` added',
    flags: INSTALL_FLAGS,
    load: () => import('./install.ts'),
  },
  { name: 'hook', args: '<agent>', most: 1, help: "What an agent's hook runs", load: () => import('./hook.ts') },
  {
    name: 'skill',
    args: 'open <path> | last',
    most: 2,
    help: 'What the installed skills run',
    load: () => import('./skill.ts'),
  },
  {
    name: 'submit',
    args: '<link>',
    most: 1,
    help: 'Answer a review that was started with --allow-script',
    flags: [
      { name: 'approve', help: 'Approve' },
      { name: 'request-changes', help: 'Request changes, which needs a comment or general feedback' },
      { name: 'comment', value: 'lines:text', repeats: true, help: 'Comment on lines, as in 3-5:text; may repeat' },
      { name: 'general', value: 'text', help: 'General feedback' },
    ],
    load: () => import('./submit.ts'),
  },
  {
    name: 'history',
    args: '[id]',
    most: 1,
    help: 'List the saved rounds, or reopen one read-only',
    flags: [...SERVER_FLAGS, { name: 'json', help: 'Print the list, or the one round, as JSON' }],
    load: () => import('./history.ts'),
  },
  {
    name: 'doctor',
    most: 0,
    help: "Check the settings, a review's round trip, the opener and each agent's entries",
    flags: [{ name: 'json', help: 'Print the checks as JSON' }],
    load: () => import('./doctor.ts'),
  },
  { name: 'link', most: 0, help: 'Print the links of reviews that no page has open', load: () => import('./link.ts') },
  {
    name: 'handoff',
    args: '<agent> [-- agent flags]',
    most: Number.POSITIVE_INFINITY,
    help: 'Continue this work in another agent',
    flags: [
      { name: 'from', value: 'agent', help: 'Take the conversation from this agent' },
      { name: 'session', value: 'id', help: 'Take this conversation' },
      { name: 'note', value: 'text', help: 'Add a note for the next agent' },
      { name: 'dry-run', help: 'Print the handoff and start nothing' },
      { name: 'yes', help: 'Send it without the review page' },
      ...SERVER_FLAGS,
    ],
    load: () => import('./handoff.ts'),
  },
  {
    name: 'adapters',
    most: 0,
    help: 'List the agents that are known, and what each can do',
    flags: [{ name: 'json', help: 'Print the list as JSON' }],
    load: () => import('./adapters.ts'),
  },
];
