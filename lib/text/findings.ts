// What a tired reader would skip. These are hints: a text with no findings is not thereby safe.
// Every pattern is bounded or consumes what it scans, so that time stays linear on hostile input.
import { commands } from './findings/commands.ts';
import { credentials } from './findings/credentials.ts';
import { htmlComments } from './findings/html-comments.ts';
import { invisibles } from './findings/invisibles.ts';
import { misleadingLinks } from './findings/links.ts';
import { spell } from './invisible.ts';
import { inOrder, shortened } from './lines.ts';
import type { Finding } from './types.ts';

/** The limit is for each rule, so that a flood of one kind hides no other. */
const MOST_OF_A_RULE = 10_000;
const MOST_SHOWN = 2000;
/** Of a longer run, only the start is spelled. */
const MOST_SPELLED = 100_000;

/** How many findings of each rule a review has listed so far. */
type Tally = Map<string, number>;

/** A text's first finding of a rule is always listed, and its last counts those that are not. */
function withinLimit(all: Iterable<Finding>, tally: Tally): Finding[] {
  const listed: Finding[] = [];
  const lastOfRule = new Map<string, Finding>();
  for (const finding of all) {
    const count = tally.get(finding.rule) ?? 0;
    const last = lastOfRule.get(finding.rule);
    if (last && count >= MOST_OF_A_RULE) {
      last.unlisted = (last.unlisted ?? 0) + 1;
      continue;
    }
    tally.set(finding.rule, count + 1);
    lastOfRule.set(finding.rule, finding);
    listed.push(finding);
  }
  for (const last of lastOfRule.values()) {
    if (last.unlisted) last.message += ` Not listed: ${last.unlisted} more in this file.`;
  }
  return listed;
}

function spelledOut(text: string, finding: Finding): Finding {
  const run = text.slice(finding.start, finding.end);
  const spelled = spell(run.slice(0, MOST_SPELLED)) + (run.length > MOST_SPELLED ? '…' : '');
  return { ...finding, shown: shortened(spelled, MOST_SHOWN) };
}

/** `text` is as `clean()` returns it. The findings are in document order, and may overlap. */
export function findings(text: string, tally: Tally = new Map()): Finding[] {
  const unseen = withinLimit(invisibles(text), tally).map((each) => spelledOut(text, each));
  const others = [htmlComments, misleadingLinks, credentials, commands].flatMap((find) =>
    withinLimit(find(text), tally),
  );
  return inOrder([...unseen, ...others]);
}

/** The texts of one review share the limit. */
export function findingsInEach(texts: string[]): Finding[][] {
  const tally: Tally = new Map();
  return texts.map((text) => findings(text, tally));
}

/** Puts `[masked]` in the place of each credential. Line breaks stay, and so do line numbers. */
export function maskCredentials(text: string): string {
  let masked = '';
  let done = 0;
  for (const { start, end } of inOrder([...credentials(text)])) {
    if (start >= done) masked += `${text.slice(done, start)}[masked]`;
    masked += text.slice(Math.max(start, done), end).replace(/[^\r\n]+/g, '');
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}
