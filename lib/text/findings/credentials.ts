// Credentials in well-known formats, or under a telling name. A value is never judged by its
// entropy alone, which would mark every hash.
import type { Finding, Span } from '../types.ts';
import { assignedSecrets, headerSecrets } from './assigned.ts';

/** Takes the place of a leading `\b`. A secret may also follow `_`, a written-out `\n`, or `%20`. */
const START = String.raw`(?<![A-Za-z\d](?<!\\[nrt]|%[\dA-F]{2}))`;

const FORMATS: [rule: string, name: string, pattern: RegExp][] = [
  ['aws-key', 'an AWS access key', /\b(?:AKIA|ASIA)[A-Z\d]{16}(?![A-Za-z\d])/g],
  [
    'aws-key',
    'an AWS secret key',
    /(?<=secret_?access_?key["' ]{0,3}[=: ]["' ]{0,3})[a-z\d/+]{40}/gi,
  ],
  ['github-token', 'a GitHub token', /\b(?:gh[pousr]_[A-Za-z\d]{36}|github_pat_\w{40})\w*/g],
  ['gitlab-token', 'a GitLab token', /\bglpat-[\w-]{20}[\w.-]*/g],
  ['slack-token', 'a Slack token', /\b(?:xox[abeprs]|xapp)-\d[\w-]{20}[\w-]*/g],
  [
    'slack-token',
    'a Slack webhook',
    /(?<=hooks\.slack\.com\/services\/)T\w{6,12}\/B\w{6,12}\/\w{20}\w*/g,
  ],
  ['stripe-key', 'a Stripe key', /\b(?:[sr]k_live|whsec)_[A-Za-z\d]{20}\w*/g],
  ['google-key', 'a Google key', /\b(?:AIza[\w-]{35}|GOCSPX-[\w-]{28})/g],
  [
    'model-key',
    "a model provider's key",
    /\b(?:sk-(?:ant|proj|svcacct|admin|or)-[\w-]{32}|sk-[A-Za-z\d]{32})[\w-]*/g,
  ],
  [
    'registry-token',
    "a registry's token",
    /\b(?:npm_[A-Za-z\d]{36}|hf_[A-Za-z\d]{34}|pypi-AgE[\w-]{40})[\w-]*/g,
  ],
  [
    'jwt',
    'a signed web token',
    /(?<![\w-](?<!\\[nrt]|%[\dA-F]{2}))eyJ[\w-]+\.eyJ[\w-]+\.[\w-]{20}[\w-]*/g,
  ],
  [
    'private-key',
    'a private key',
    // The body may be indented, quoted or in a JSON string, and may have been cut before its last line.
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:[\s>]{1,40}(?:Proc-Type|DEK-Info|Version|Comment): [\w ,.-]{1,80}){0,3}(?:(?:[\s>]|\\[rn]){1,80}[A-Za-z\d+/=]{16}[A-Za-z\d+/=]*){1,999}(?:(?:[\s>A-Za-z\d+/=]|\\[rn]){0,120}-----END [A-Z ]{0,40}-----)?/g,
  ],
];

const PATTERNS = FORMATS.map(
  ([rule, name, { source, flags }]) =>
    [rule, name, new RegExp(source.replace(/^\\b/, START), flags)] as const,
);

/** What documentation puts where a secret goes. */
const PLACEHOLDER = /example|your|x{6}|0{8}|\*{3}/i;
const URL_PASSWORD = /:\/\/([^\s:/@]{0,99}):([^\s/@]{1,200}(?:@[^\s/@"',]{0,99}){0,3})@([\w.-]+)/g;
const NO_PASSWORD =
  /^[<{[]|^\$(?:[{(]|[A-Za-z_:]+\d*$|[A-Z\d_]+$)|^%(?![\dA-F]{2})|^\.+$|^(?:my|db)?[_-]?(?:pass(?:w(?:or)?d)?|pwd?|secret|token|changeme)\d*$|^[A-Z_]+$/;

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
  for (const [rule, name, pattern] of PATTERNS) {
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
