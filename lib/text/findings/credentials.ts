// Credentials in well-known formats, or under a telling name. A value is never judged by its
// entropy alone, which would mark every hash.
import type { Finding, Span } from '../types.ts';
import { assignedSecrets, headerSecrets } from './assigned.ts';
import { anyOf, inTurn } from './patterns.ts';

/** Stands for a leading `\b`. A secret may also follow `_`, a written-out `\n`, or `%20`. */
const START = String.raw`(?<![A-Za-z\d](?<!\\[nrt]|%[\dA-F]{2}))`;

/** The body may be indented, quoted or in a JSON string, and may be cut before its last line. */
const PRIVATE_KEY = inTurn(
  [
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----/,
    /(?:[\s>]{1,40}(?:Proc-Type|DEK-Info|Version|Comment): [\w ,.-]{1,80}){0,3}/,
    /(?:(?:[\s>]|\\[rn]){1,80}[A-Za-z\d+/=]{16}[A-Za-z\d+/=]*){1,999}/,
    /(?:(?:[\s>A-Za-z\d+/=]|\\[rn]){0,120}-----END [A-Z ]{0,40}-----)?/,
  ],
  'g',
);

const FORMATS = [
  {
    rule: 'aws-key',
    name: 'an AWS access key',
    pattern: /\b(?:AKIA|ASIA)[A-Z\d]{16}(?![A-Za-z\d])/g,
  },
  {
    rule: 'aws-key',
    name: 'an AWS secret key',
    pattern: /(?<=secret_?access_?key["' ]{0,3}[=: ]["' ]{0,3})[a-z\d/+]{40}/gi,
  },
  {
    rule: 'github-token',
    name: 'a GitHub token',
    pattern: /\b(?:gh[pousr]_[A-Za-z\d]{36}|github_pat_\w{40})\w*/g,
  },
  { rule: 'gitlab-token', name: 'a GitLab token', pattern: /\bglpat-[\w-]{20}[\w.-]*/g },
  {
    rule: 'slack-token',
    name: 'a Slack token',
    pattern: /\b(?:xox[abeprs]|xapp)-\d[\w-]{20}[\w-]*/g,
  },
  {
    rule: 'slack-token',
    name: 'a Slack webhook',
    pattern: /(?<=hooks\.slack\.com\/services\/)T\w{6,12}\/B\w{6,12}\/\w{20}\w*/g,
  },
  {
    rule: 'stripe-key',
    name: 'a Stripe key',
    pattern: /\b(?:[sr]k_live|whsec)_[A-Za-z\d]{20}\w*/g,
  },
  { rule: 'google-key', name: 'a Google key', pattern: /\b(?:AIza[\w-]{35}|GOCSPX-[\w-]{28})/g },
  {
    rule: 'model-key',
    name: "a model provider's key",
    pattern: /\b(?:sk-(?:ant|proj|svcacct|admin|or)-[\w-]{32}|sk-[A-Za-z\d]{32})[\w-]*/g,
  },
  {
    rule: 'registry-token',
    name: "a registry's token",
    pattern: /\b(?:npm_[A-Za-z\d]{36}|hf_[A-Za-z\d]{34}|pypi-AgE[\w-]{40})[\w-]*/g,
  },
  {
    rule: 'jwt',
    name: 'a signed web token',
    pattern: /(?<![\w-](?<!\\[nrt]|%[\dA-F]{2}))eyJ[\w-]+\.eyJ[\w-]+\.[\w-]{20}[\w-]*/g,
  },
  { rule: 'private-key', name: 'a private key', pattern: PRIVATE_KEY },
].map(({ rule, name, pattern: { source, flags } }) => ({
  rule,
  name,
  pattern: new RegExp(source.replace(/^\\b/, START), flags),
}));

/** What documentation puts where a secret goes. */
const PLACEHOLDER = /example|your|x{6}|0{8}|\*{3}/i;
const URL_PASSWORD = /:\/\/([^\s:/@]{0,99}):([^\s/@]{1,200}(?:@[^\s/@"',]{0,99}){0,3})@([\w.-]+)/g;
const NO_PASSWORD = anyOf([
  /^[<{[]/,
  /^\$(?:[{(]|[A-Za-z_:]+\d*$|[A-Z\d_]+$)/,
  /^%(?![\dA-F]{2})/,
  /^\.+$/,
  /^(?:my|db)?[_-]?(?:pass(?:w(?:or)?d)?|pwd?|secret|token|changeme)\d*$/,
  /^[A-Z_]+$/,
]);

const STRONG = /^(?=.*[A-Z])(?=.*[a-z])(?=.*\d).{8}|.{20}/;

const NAMED = [
  { rule: 'assigned-secret', name: 'a password or a key', find: assignedSecrets },
  { rule: 'auth-header', name: "an Authorization header's secret", find: headerSecrets },
];

export function* credentials(text: string): Generator<Finding> {
  const known = [...inKnownFormats(text)];
  yield* known;
  const keyOf = ({ start, end }: Span): string => `${start}-${end}`;
  const places = new Set(known.map(keyOf));
  for (const { rule, name, find } of NAMED) {
    for (const span of find(text)) {
      if (places.has(keyOf(span))) continue;
      yield { group: 'credential', rule, message: `This looks like ${name}.`, ...span };
    }
  }
}

function* inKnownFormats(text: string): Generator<Finding> {
  const found = (rule: string, name: string, start: number, secret: string): Finding => {
    return {
      group: 'credential',
      rule,
      message: `This looks like ${name}.`,
      start,
      end: start + secret.length,
    };
  };
  for (const { rule, name, pattern } of FORMATS) {
    for (const { 0: secret, index } of text.matchAll(pattern)) {
      // A long secret may hold any short word by chance.
      if (!PLACEHOLDER.test(secret) || (secret.length > 60 && !/x{12}/i.test(secret))) {
        yield found(rule, name, index, secret);
      }
    }
  }
  for (const { 1: user, 2: password, 3: host, index } of text.matchAll(URL_PASSWORD)) {
    const forShow = NO_PASSWORD.test(password) || PLACEHOLDER.test(password) || password === user;
    // A bare name is most often a container on a laptop, with a password to match.
    const local =
      /^(?:localhost$|127\.)/.test(host) || (!host.includes('.') && !STRONG.test(password));
    if (!forShow && !local)
      yield found('url-password', 'a password in an address', index + user.length + 4, password);
  }
}
