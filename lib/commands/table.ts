// Every command, with its flags and its help. A command's code is loaded only when it runs.
import type { Call } from './call.ts';

export interface Flag {
  name: string;
  /** What the help calls its value. A flag without one is a switch. */
  value?: string;
  repeats?: boolean;
  help: string;
}

export interface Command {
  name: string;
  /** Its arguments, as the help shows them. */
  takes?: string;
  mostArguments: number;
  help: string;
  flags?: Flag[];
  /** `run` gives the exit code, or throws an error whose message is for the user. */
  load(): Promise<{ run(call: Call): Promise<number> }>;
}

const SERVER: Flag[] = [
  {
    name: 'port',
    value: 'port',
    help: 'Listen on this port, or the first free one of a range such as 4100-4109',
  },
  { name: 'host', value: 'address', help: 'Listen on this address, not on 127.0.0.1' },
  { name: 'public-url', value: 'url', help: 'The address at which a proxy serves the page' },
  { name: 'no-open', help: 'Log the link and open no browser' },
  { name: 'timeout', value: 'seconds', help: 'Exit 1 if there is no answer in this time' },
];

const REVIEW: Flag[] = [
  ...SERVER,
  { name: 'json', help: 'Print the result as JSON' },
  { name: 'fail-on-changes', help: 'Exit 2 when changes are requested' },
  { name: 'allow-script', help: 'Let `contextbridge submit` answer this review' },
  { name: 'previous', value: 'path', help: 'Show what changed since this earlier file or folder' },
  {
    name: 'lang',
    value: 'name',
    help: 'Show the text as source in this language, or as `markdown`',
  },
];

const LAST: Flag[] = [
  { name: 'agent', value: 'id', help: 'Look only at this agent' },
  { name: 'session', value: 'id', help: 'Use this conversation' },
  ...REVIEW,
];

const UNINSTALL: Flag[] = [
  {
    name: 'scope',
    value: 'user|project',
    help: "Change the user's settings (the default) or this project's",
  },
  { name: 'yes', help: 'Do not ask first' },
  { name: 'dry-run', help: 'Show the changes and make none' },
];

const INSTALL: Flag[] = [...UNINSTALL, { name: 'json', help: 'With `status`: print JSON' }];

const SUBMIT: Flag[] = [
  { name: 'approve', help: 'Approve' },
  { name: 'request-changes', help: 'Request changes, which needs a comment or general feedback' },
  {
    name: 'comment',
    value: 'lines:text',
    repeats: true,
    help: 'Comment on lines, as in 3-5:text, or among several files path:3-5:text',
  },
  { name: 'general', value: 'text', repeats: true, help: 'General feedback' },
];

const HANDOFF: Flag[] = [
  { name: 'from', value: 'agent', help: 'Take the conversation from this agent' },
  { name: 'session', value: 'id', help: 'Take this conversation' },
  { name: 'note', value: 'text', help: 'Add a note for the next agent' },
  { name: 'dry-run', help: 'Print the handoff and start nothing' },
  { name: 'yes', help: 'Send it without the review page' },
  ...SERVER,
];

const AS_JSON: Flag[] = [{ name: 'json', help: 'Print JSON' }];

export const COMMANDS: Command[] = [
  {
    name: 'plan',
    takes: '[path...]',
    mostArguments: Infinity,
    help: 'Review a plan from files, folders or stdin',
    flags: REVIEW,
    load: () => import('./document.ts'),
  },
  {
    name: 'open',
    takes: '[path...]',
    mostArguments: Infinity,
    help: 'Review any document from files, folders or stdin',
    flags: REVIEW,
    load: () => import('./document.ts'),
  },
  {
    name: 'last',
    mostArguments: 0,
    help: "Review the agent's last message",
    flags: LAST,
    load: () => import('./last.ts'),
  },
  {
    name: 'install',
    takes: '[agent...] | status',
    mostArguments: 20,
    help: 'Have your agents open each plan',
    flags: INSTALL,
    load: () => import('./install.ts'),
  },
  {
    name: 'uninstall',
    takes: '[agent...]',
    mostArguments: 20,
    help: 'Take out what `install` added',
    flags: UNINSTALL,
    load: () => import('./install.ts'),
  },
  {
    name: 'hook',
    takes: '<agent>',
    mostArguments: 1,
    help: "What an agent's hook runs",
    load: () => import('./hook.ts'),
  },
  {
    name: 'skill',
    takes: 'open <path...> | last',
    mostArguments: Infinity,
    help: 'What the installed skills run',
    load: () => import('./skill.ts'),
  },
  {
    name: 'link',
    mostArguments: 0,
    help: 'Print the links of reviews that no page has open',
    load: () => import('./link.ts'),
  },
  {
    name: 'submit',
    takes: '<link>',
    mostArguments: 1,
    help: 'Answer a review that was started with --allow-script',
    flags: SUBMIT,
    load: () => import('./submit.ts'),
  },
  {
    name: 'check',
    takes: '[path...]',
    mostArguments: Infinity,
    help: 'List hidden text, credentials and destructive commands',
    flags: AS_JSON,
    load: () => import('./check.ts'),
  },
  {
    name: 'history',
    takes: '[id]',
    mostArguments: 1,
    help: 'List the saved rounds, or reopen one',
    flags: [...SERVER, ...AS_JSON],
    load: () => import('./history.ts'),
  },
  {
    name: 'doctor',
    mostArguments: 0,
    help: "Check a review's round trip, the settings and the agents",
    flags: AS_JSON,
    load: () => import('./doctor.ts'),
  },
  {
    name: 'handoff',
    takes: '<agent> [-- flags]',
    mostArguments: Infinity,
    help: 'Continue in another agent',
    flags: HANDOFF,
    load: () => import('./handoff.ts'),
  },
  {
    name: 'adapters',
    mostArguments: 0,
    help: 'List the agents that are known, and what each can do',
    flags: AS_JSON,
    load: () => import('./adapters.ts'),
  },
];
