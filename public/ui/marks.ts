// Turns comments, rounds and findings into the marks that a viewer draws.

import { isSuggestion } from '../../lib/review/edits.ts';
import type { Comment } from '../../lib/review/types.ts';
import type { Span } from '../../lib/text/types.ts';
import { type Card, cardsOf, differOnlyInWords } from '../model/cards.ts';
import type { Note } from '../model/draft.ts';
import type { Highlights, Marks } from '../viewer/types.ts';
import { NONE } from '../viewer/viewer.ts';
import { split } from './splitting.ts';
import { state } from './store.ts';

let latest: { inputs: unknown[]; notes: Note[]; cards: Card[] } | undefined;

/** In document order. Typing leaves the list as it is, so an open editor reads the draft itself. */
export function cards(): Card[] {
  const { draft, rounds, editing } = state;
  const inputs = [rounds, editing];
  const kept = latest?.inputs.every((input, index) => input === inputs[index]) ? latest : undefined;
  if (kept?.notes === draft.notes) return kept.cards;
  const isSame = kept && differOnlyInWords(kept.notes, draft.notes, editing);
  const all = isSame ? kept.cards : cardsOf(draft, rounds?.earlier ?? [], editing);
  latest = { inputs, notes: draft.notes, cards: all };
  return all;
}

export const shownChanges = (doc: number): Marks['changes'] =>
  (state.showChanges && state.rounds?.files[doc].changes) || NONE;

const isCut = ({ note }: Card): boolean => !!note && isSuggestion(note);

/** An insertion is sent with the word before it, which is not shown as replaced. */
function asAddition(suggestion: Comment): Comment {
  const { doc, start, end, replacement } = suggestion;
  const old = state.review.docs[doc].text.slice(start, end);
  const added = old && replacement?.startsWith(old) ? replacement.slice(old.length) : '';
  const isApart = /\s$/.test(old) || /^\s/.test(added);
  return added.trim() && isApart ? { ...suggestion, start: end, replacement: added } : suggestion;
}

/** A rewrite shows as its smallest suggestions, once its editor has closed. */
function suggestionsOf({ id, note }: Card): Comment[] {
  if (!note || !isSuggestion(note)) return [];
  if (!note.isRewrite) return [note];
  return id === state.editing || note.replacement === undefined ? [] : split(note).map(asAddition);
}

const textOf = (card: Card): Span[] =>
  card.note?.isRewrite && card.id !== state.editing ? suggestionsOf(card) : [card];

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
    cut: own.flatMap(suggestionsOf),
    active: own.filter(({ id }) => id === state.active).flatMap(textOf),
    picked: state.picked?.doc === doc ? [state.picked] : [],
    matches: state.search?.matches.filter((match) => match.doc === doc),
    match: state.search?.current?.doc === doc ? [state.search.current] : [],
  };
}

export function marksFor(doc: number): Marks {
  const own = cards().filter((card) => card.doc === doc);
  const proposals = own
    .filter(({ id }) => id !== state.editing)
    .flatMap(suggestionsOf)
    .flatMap(({ kind, start, end, replacement: text }) =>
      kind === 'replace' && text !== undefined ? { start, end, text } : [],
    );
  return {
    changes: shownChanges(doc),
    findings: state.findings[doc]?.length ? state.findings[doc] : NONE,
    folds: state.folds?.[doc] ?? NONE,
    proposals,
    highlights: highlightsOf(doc, own),
    asSource: state.asSource,
  };
}
