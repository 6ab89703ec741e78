// Which earlier comments a round shows: all of the last round's, and the older requests that were
// still open then. A request is open until its text changes, or it is dismissed or made again.
import type { Comment, Doc, Round, Unplaced } from '../../lib/review/types.ts';
import { CHOSEN } from './answers.ts';
import type { Earlier, Followed } from './earlier.ts';
import { follow, type Pairing, pair } from './follow.ts';

/**
 * Eight hex digits (FNV-1a) of what a comment said and where. Feedback names a dismissed request by
 * them, so they must not depend on how many rounds can still be read.
 */
function idOf(comment: Partial<Comment> & Unplaced, quote: string): string {
  const { kind, body, replacement = '', doc = 0, start = 0 } = comment;
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(
    JSON.stringify([kind, body.trim(), replacement, quote, doc, start]),
  )) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/**
 * Neither a question nor a choice asks for its text to change. A request with no place is open
 * while its words are anywhere.
 */
function isOpen({ kind, body, status, quote }: Followed, docs: Doc[]): boolean {
  if (kind === 'question' || (kind === CHOSEN.kind && body === CHOSEN.body)) return false;
  if (status !== 'unplaced') return status === 'unchanged';
  return quote !== '' && docs.some(({ text }) => text.includes(quote));
}

/** One that went into the general feedback stays, since nothing follows it there. */
function isMadeAgain(earlier: Earlier, { comments }: Round): boolean {
  const { place, kind, body, replacement } = earlier;
  if (!place) return false;
  return comments.some(
    (comment) =>
      comment.doc === place.doc &&
      comment.start === place.start &&
      comment.end === place.end &&
      comment.kind === kind &&
      (replacement !== undefined || comment.body.includes(body)),
  );
}

/** From the comments that `round` showed, to those that the round after it shows. */
function nextRound(shown: Earlier[], round: Round, pairing: Pairing): Earlier[] {
  const { number, comments, unplaced = [] } = round;
  const dismissed = new Set(round.dismissed);
  const older = shown
    .filter((each) => each.isOpen && !dismissed.has(each.id) && !isMadeAgain(each, round))
    .map((each) => ({ ...each, ...(each.place && follow(pairing, { ...each, ...each.place })) }));
  const placed = comments.map((comment) => {
    const followed = follow(pairing, comment);
    return { ...followed, id: idOf(comment, followed.quote), round: number };
  });
  const loose = unplaced.map(({ quote = '', ...remark }) => {
    const id = idOf(remark, quote);
    return { ...remark, quote, id, round: number, status: 'unplaced' as const };
  });
  const byId = new Map([...older, ...placed, ...loose].map((each) => [each.id, each]));
  return [...byId.values()].map((each) => ({ ...each, isOpen: isOpen(each, pairing.after) }));
}

/** `rounds` are oldest first, and `last` pairs the newest of them with the round under review. */
export function earlierComments(rounds: Round[], last: Pairing): Earlier[] {
  return rounds.reduce<Earlier[]>((shown, round, index) => {
    const next = rounds[index + 1];
    return nextRound(shown, round, next ? pair(round.docs, next.docs) : last);
  }, []);
}
