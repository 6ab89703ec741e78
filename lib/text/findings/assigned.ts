// Secrets in no known format, told by what they are given to: `DB_PASSWORD=…`, `Bearer …`.
// Plans are full of code such as `token = readToken()`, so the value must also look random.
import type { Span } from '../types.ts';
import { anyOf, inTurn } from './patterns.ts';

const NAME =
  '(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|auth|_key|' +
  '(?:api|access|secret|private|signing|encryption|master|account|auth)[_ -]?key)' +
  // As in SECRET_KEY_BASE or PASSWORD_2.
  '(?:_(?:base|value|prod|production|[0-9]{1,2}))?';
/** What may close a name or open a value, in code, in a JSON string and in markdown. */
const MARKS = String.raw`(?:\\?["'\`]|[*\]]){0,3}`;
const SEPARATOR = String.raw`(?:[ \t]{0,40}(?::=|=>|[=:])|[ ]is:|[ ]is(?= \S{0,40}[\d"'\`]))`;
const ASSIGNED = new RegExp(
  `(?<flag>--[a-z-]{0,30})?(?<name>${NAME})` +
    String.raw`(?:${MARKS}${SEPARATOR}(?:\*\*)?[ \t]{0,40}|(?<gap> ))`,
  'gi',
);
const QUOTED = /\\?(["'`])([^\s"'`]{8,2000}?)\\?\1/y;
const BARE = /\\?["'`]?([^\s"'`\\]{8,2000})/y;
const HEADER =
  /\b(?:(bearer|authorization["']?: ?["']?token)|basic) {1,4}([\w.~+/-]{8}[\w.~+/-]*=*)/gi;
/** More of a value tells no more about it. */
const JUDGED = 200;

const IDENTIFIER = /(?:[a-z_]{3,}|[A-Z][a-z]{2,})[A-Za-z_]*(?:\d{1,3}[A-Z][a-z]\w*|\d{0,3})/;
const AFTER_IDENTIFIER = /(?:\??\.[A-Za-z_]{2}|::|[([<])/;
/** A variable, a template, a path, an address, a call, or a member such as `process.env.KEY`. */
const REFERENCE = anyOf([
  /^(?:\$[{(]|\$[A-Za-z_:]+\d*$|\$[A-Z\d_]+$|\{\{|<[\w-]+>|%\w+%|\[masked\])/,
  /^(?:[.~]{0,2}\/(?:[a-z._-]+|Users)\/|\w+:\/\/|arn:)|\.\.\.|…/,
  /^\w{1,2}\.[A-Za-z][a-z]{2}/,
  inTurn([
    new RegExp(`^[!&*]?${IDENTIFIER.source}${AFTER_IDENTIFIER.source}`),
    /\??\.[A-Za-z_]{2}|::|[([<]/,
  ]),
]);
const STAND_IN = /example|your|x{6}|0{8}|\*{3}|pass(?:word|wd)|secret|token|change.?me|12345/i;
const WORD = /[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])/g;
const UNPRONOUNCEABLE = /[^aeiouy]{5}|^[^aeiouy]{4,}$|[jqvx][^aeiouy]{2}|[^aeiouy][qx]|q[^ul]/i;

/** As in `my-api-key-2`, `OAUTH2_CLIENT` or `CryptoKey`. */
function isJoinedWords(value: string): boolean {
  if (/^[A-Z]?[a-z]{2,}(?:[A-Z][a-z]+)*[A-Z][a-z]{2,}$/.test(value)) return true;
  const lower = value === value.toUpperCase() ? value.toLowerCase() : value;
  return /^[a-z]+\d{0,3}(?:[_.:/-](?:[a-z]+\d{0,3}|\d{1,4}))+$/.test(lower);
}

/**
 * Names are made of words, and a random value is not. From the length `mixedFrom`, letters with a
 * digit are enough: people make up passwords too, such as Summer2031.
 */
function looksSecret(whole: string, mixedFrom = 16): boolean {
  const value = whole.slice(0, JUDGED);
  if (value.length < 8 || STAND_IN.test(value.slice(0, 40)) || isJoinedWords(value)) return false;
  const characters = value.replace(/[^A-Za-z\d]/g, '');
  if (/^\d*$/.test(characters)) return characters.length >= 12;
  if (/\d/.test(characters) && value.length >= mixedFrom) return true;
  const words = (value.match(WORD) ?? []).filter((word) => !UNPRONOUNCEABLE.test(word));
  return words.join('').length < characters.length * 0.7;
}

/** STRIPE_KEY is a secret, but PUBLIC_KEY and a table's sort_key are not. */
function isOtherKey(name: string, before: string): boolean {
  return name.startsWith('_key') || /(?:public|publishable|cache|idempotency)$/i.test(before);
}

function valueFrom(text: string, at: number): Span | undefined {
  QUOTED.lastIndex = at;
  BARE.lastIndex = at;
  const quoted = QUOTED.exec(text);
  const match = quoted ?? BARE.exec(text);
  if (!match) return undefined;
  const value = quoted ? quoted[2] : match[1].replace(/[.,;:)\]}]{1,4}$|&\w+=.*/, '');
  const start = at + match[0].indexOf(value);
  return { start, end: start + value.length };
}

export function* assignedSecrets(text: string): Generator<Span> {
  let scanned = 0;
  for (const { 0: lead, groups = {}, index } of text.matchAll(ASSIGNED)) {
    // Only a flag takes its value after a mere space.
    if (index < scanned || (groups.gap && !groups.flag)) continue;
    const span = valueFrom(text, index + lead.length);
    if (!span) continue;
    scanned = span.end;
    const value = text.slice(span.start, span.end);
    const before = text.slice(Math.max(0, index - 12), index);
    if (isOtherKey(groups.name, before) || REFERENCE.test(value.slice(0, JUDGED))) continue;
    const isPassword = /^(?:passw|passp|pwd)/i.test(groups.name);
    if (looksSecret(value, isPassword ? 8 : undefined)) yield span;
  }
}

export function* headerSecrets(text: string): Generator<Span> {
  for (const { 0: all, 1: bearer, 2: value, index } of text.matchAll(HEADER)) {
    const secret = value.replace(/\.$/, '');
    const start = index + all.length - value.length;
    const isReal = bearer ? looksSecret(secret) : isLogin(secret);
    if (isReal) yield { start, end: start + secret.length };
  }
}

/** Whether it is `name:password` in base64. */
function isLogin(value: string): boolean {
  try {
    const [, password] = /^[ -9;-~]*:([ -~]+)$/.exec(atob(value)) ?? [];
    return password !== undefined && !/^(?:pass(?:word)?|secret)$/i.test(password);
  } catch {
    return false;
  }
}
