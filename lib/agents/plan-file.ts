// Some agents keep the plan in a file that each revision overwrites. Their transcripts hold only
// the writes and edits, so an earlier plan is rebuilt by replaying those.
import type { Entry } from './contract.ts';

export type Step =
  | Entry
  | { submit: string; id: string }
  | { write: string; text: string }
  | { edit: string; from: string; to: string }
  | { patch: string; diff: string };

/**
 * Takes steps newest first, and gives a `plan` entry for each `submit` whose file can be rebuilt.
 */
export function* withPlans(newestFirst: Iterable<Step>): Generator<Entry> {
  let held: Step[] = [];
  const unwritten = new Set<string>();
  for (const step of newestFirst) {
    held.push(step);
    if ('submit' in step) unwritten.add(step.submit);
    if ('write' in step) unwritten.delete(step.write);
    if (unwritten.size > 0) continue;
    yield* replay(held);
    held = [];
  }
  yield* replay(held);
}

function replay(newestFirst: Step[]): Entry[] {
  const files = new Map<string, string | undefined>();
  const entries: Entry[] = [];
  for (const step of newestFirst.toReversed()) {
    if ('write' in step) files.set(step.write, step.text);
    else if ('edit' in step) {
      const text = files.get(step.edit);
      // An agent may apply an inexact match in a way that we cannot follow, and a wrong plan is
      // worse than none.
      files.set(
        step.edit,
        step.from && text?.includes(step.from) ? text.split(step.from).join(step.to) : undefined,
      );
    } else if ('patch' in step) {
      const text = files.get(step.patch);
      files.set(step.patch, text === undefined ? undefined : patched(text, step.diff));
    } else if ('submit' in step) {
      const text = files.get(step.submit);
      if (text) entries.push({ id: step.id, role: 'plan', text });
    } else entries.push(step);
  }
  return entries.reverse();
}

/** Applies one file's unified diff, or gives nothing unless every hunk fits exactly. */
function patched(text: string, diff: string): string | undefined {
  const [, ...hunks] = diff.split(/^@@ -(?=\d)/m);
  let lines = text ? text.split('\n') : [];
  // From the last, so that the line numbers of the others stay true.
  for (const hunk of hunks.reverse()) {
    const [range, ...rows] = hunk.split('\n');
    const side = (sign: string): string[] =>
      rows.filter((row) => row[0] === ' ' || row[0] === sign).map((row) => row.slice(1));
    const start = Math.max(Number.parseInt(range, 10) - 1, 0);
    const before = side('-');
    if (before.some((line, n) => lines[start + n] !== line)) return undefined;
    lines = [...lines.slice(0, start), ...side('+'), ...lines.slice(start + before.length)];
  }
  return hunks.length > 0 ? lines.join('\n') : undefined;
}
