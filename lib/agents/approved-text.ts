// Notes on an approval can reach Gemini CLI only as a refusal, after which it submits the plan
// again. A plan file can have changed behind the transcript's back, so the notes end with a digest
// of the text that was shown, and only that text needs no new review.
import { createHash } from 'node:crypto';

const LABEL = 'SHA-256 of the approved plan: ';

const digestLine = (plan: string): string =>
  LABEL + createHash('sha256').update(plan).digest('hex');

export const withDigest = (feedback: string, plan: string): string =>
  `${feedback}\n${digestLine(plan)}\n`;

/** `recorded` is the plan as the transcript has it, which counts where the notes have no digest. */
export function isApprovedText(plan: string, notes: string, recorded: string): boolean {
  const last = notes.trimEnd().split('\n').at(-1);
  return last?.startsWith(LABEL) ? last === digestLine(plan) : recorded.trim() === plan.trim();
}
