// Turns comments, rounds and findings into the marks that a viewer draws.
import type { Span } from '../../lib/text/types.ts';
import { type Card, cardsOf } from '../model/cards.ts';
import type { Highlights, Marks } from '../viewer/types.ts';
import { NONE } from '../viewer/viewer.ts';
import { state } from './store.ts';

let latest: { inputs: unknown[]; cards: Card[] } | undefined;

/** In document order. */
export function cards(): Card[] {
  const { draft, rounds, editing } = state;
  const inputs = [draft.notes, rounds, editing];
  if (!latest || inputs.some((input, index) => input !== latest?.inputs[index])) {
    latest = { inputs, cards: cardsOf(draft, rounds?.earlier ?? [], editing) };
  }
  return latest.cards;
}

export const shownChanges = (doc: number): Marks['changes'] =>
  (state.showChanges && state.rounds?.files[doc].changes) || NONE;

const isCut = ({ note }: Card): boolean => note?.kind === 'delete' || note?.kind === 'replace';

function highlightsOf(doc: number, own: Card[]): Highlights {
  const comment: Span[] = [];
  const nested: Span[] = [];
  let reach = 0;
  // Ranges of one layer do not add up, so a comment that starts inside another gets a second layer.
  for (const card of own.filter((each) => each.note && !isCut(each))) {
    (card.start < reach ? nested : comment).push(card);
    reach = Math.max(reach, card.end);
  }
  return {
    earlier: own.filter(({ earlier }) => earlier),
    comment,
    nested,
    cut: own.filter(isCut),
    active: own.filter(({ id }) => id === state.active),
    picked: state.picked?.doc === doc ? [state.picked] : [],
    matches: state.search?.matches.filter((match) => match.doc === doc),
    match: state.search?.current?.doc === doc ? [state.search.current] : [],
  };
}

export function marksFor(doc: number): Marks {
  const own = cards().filter((card) => card.doc === doc);
  const proposals = own.flatMap(({ id, start, end, note }) => {
    const text = note?.kind === 'replace' && id !== state.editing ? note.replacement : undefined;
    return text === undefined ? [] : { start, end, text };
  });
  return {
    changes: shownChanges(doc),
    findings: state.findings[doc]?.length ? state.findings[doc] : NONE,
    folds: state.folds?.[doc] ?? NONE,
    proposals,
    highlights: highlightsOf(doc, own),
    asSource: state.asSource,
  };
}
