// "Clear context and implement" starts a thread that has only the plan. So the model is asked to
// repeat an approved plan with the notes added, and exactly that text needs no new review.
import { remarksIn } from '../../review/feedback.ts';
import type { TurnItem } from './turn.ts';

const HEADING = '# Notes from the review, to follow while implementing';

export const REPEAT_WITH_NOTES =
  'If there are notes, reply with a new <proposed_plan> block that has the approved plan word ' +
  `for word, then the line "${HEADING}", then each ## section of this review word for word. ` +
  'Then end your turn: the user will confirm it in Codex.';

const REMINDER = `The plan does not hold the notes of the review yet. ${REPEAT_WITH_NOTES}`;

const NOT_ADDED =
  'Plan approved in the browser, but the model did not add your notes to it. ' +
  'Implement it without clearing the context, or they are lost.';

/** The hook's reply, if the turn's newest plan is one that was approved with notes. */
export function settleNotes(newestFirst: TurnItem[]): object | undefined {
  const at = newestFirst.findIndex(({ type }) => type === 'approval');
  if (at < 0) return undefined;
  const approved = planIn(newestFirst.slice(at));
  const newest = planIn(newestFirst);
  if (!approved || !newest.startsWith(approved)) return undefined;
  if (newest === approved) {
    const reminded = newestFirst.slice(0, at).some(({ text }) => text.includes(REMINDER));
    return reminded ? { systemMessage: NOT_ADDED } : { decision: 'block', reason: REMINDER };
  }
  return isCopyOfNotes(newest.slice(approved.length), newestFirst[at].text)
    ? { systemMessage: 'Plan approved in the browser. Your notes are now part of it.' }
    : undefined;
}

const planIn = (items: TurnItem[]): string =>
  items.find(({ type }) => type === 'plan')?.text.trim() ?? '';

/** The whole review will do as well as its notes, and the heading may be missing. */
function isCopyOfNotes(added: string, feedback: string): boolean {
  const copy = comparable(added.trimStart().replace(new RegExp(`^${HEADING}`), ''));
  return [remarksIn(feedback), feedback].some((notes) => comparable(notes) === copy);
}

/** Codex escapes `&`, `<` and `>` for the model, which may copy them either way. */
function comparable(text: string): string {
  return text
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&')
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');
}
