// What the page does when a viewer tells of a click.
import type { Finding } from '../../lib/text/types.ts';
import type { ViewerEvent } from '../viewer/types.ts';
import { copy } from './clipboard.ts';
import { startComment } from './commenting.ts';
import { findLink, reveal } from './documents.ts';
import { pickLines } from './gutter.ts';
import { cards } from './marks.ts';
import { followLink, goToFootnote, returnFromFootnote } from './navigation.ts';
import { unfold } from './rounds.ts';
import { state, update } from './store.ts';

export function commentOnFinding(doc: number, { start, end, message }: Finding): void {
  update({ dialog: undefined });
  reveal({ doc, start });
  startComment({ doc, start, end }, { body: message });
}

/** Where comments overlap, each click on the text brings up the next one's card. */
function activateAt(doc: number, offset: number): void {
  const under = cards().filter(
    (card) => card.doc === doc && card.start <= offset && offset < card.end,
  );
  const next = under[(under.findIndex(({ id }) => id === state.active) + 1) % under.length];
  update({ active: next?.id ?? state.editing, picked: undefined, drawer: next && 'comments' });
}

export function onViewerEvent(doc: number, event: ViewerEvent): unknown {
  switch (event.type) {
    case 'gutter':
      return pickLines(doc, event);
    case 'text':
      return activateAt(doc, event.offset);
    case 'link': {
      const target = findLink(doc, event.url);
      return target && followLink(target);
    }
    case 'footnote':
      return goToFootnote(doc, event.name, event.from);
    case 'footnote-return':
      return returnFromFootnote(doc, event.name);
    case 'finding':
      return commentOnFinding(doc, event.finding);
    case 'copy':
      return copy(event.code, 'Code');
    case 'unfold':
      return unfold(doc, event.fold);
    case 'picture':
      return update({ dialog: 'zoom', zoom: event.picture });
    case 'task':
    case 'drawn':
      return undefined;
  }
}
