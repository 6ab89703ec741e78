// Quick answers: choosing an option, ticking a task and editing a block, by a press or by a key.
import type { Place, Remark } from '../../lib/review/types.ts';
import { linesAround, overlaps } from '../../lib/text/lines.ts';
import { answerOn, CHOSEN, flipOf, REFUSED, toggleAnswer } from '../model/answers.ts';
import { blockAt, sectionAt } from '../model/blocks.ts';
import type { Note } from '../model/draft.ts';
import { suggestionsOn } from '../model/rewrite.ts';
import { edit, newId } from './commenting.ts';
import { linesLabel, onViewerEvents, viewerOf } from './documents.ts';
import { markedPlace } from './focus.ts';
import { addKeys } from './keys.ts';
import { selected } from './picking.ts';
import { startRewrite } from './rewriting.ts';
import { split } from './splitting.ts';
import { announce, toast } from './status.ts';
import { isReadOnly, state, write } from './store.ts';

/** A handoff is cut, not answered: its only edits are those for which Delete wins. */
export const takesAnswers = (): boolean => !isReadOnly() && !state.review.handoff;

function toggle(place: Place, answer: Remark, words: string): void {
  const isTakenBack = answerOn(state.draft, place, answer);
  write(toggleAnswer(state.draft, place, answer, newId()));
  announce(`${linesLabel(place)}: ${isTakenBack ? 'Taken back.' : words}`);
}

export const choose = (option: Place, answer: Remark): void => toggle(option, answer, answer.body);

export const flipAt = ({ doc, start, end }: Place): Remark =>
  flipOf(state.review.docs[doc].text.slice(start, end));

/** If another suggestion already changes the box, that one opens, so that the two cannot clash. */
export function tick(box: Place): void {
  const flip = flipAt(box);
  const changesBox = (note: Note): boolean =>
    (note.isRewrite && note.replacement !== undefined ? split(note) : [note]).some((part) =>
      overlaps(part, box),
    );
  const other = suggestionsOn(state.draft, box).find(changesBox);
  if (other && !answerOn(state.draft, box, flip)) edit(other);
  else toggle(box, flip, flip.replacement === '[x]' ? 'Ticked.' : 'Unticked.');
}

/** Edits the blocks that a place touches. */
export function editBlock(place: Place): void {
  const viewer = viewerOf(place.doc);
  const { first, last } = linesAround(viewer.lines, place);
  const blocks = [first, last].map((line) => blockAt(viewer, line).block);
  const start = Math.min(blocks[0].start, blocks[1].start);
  const end = Math.max(blocks[0].end, blocks[1].end);
  startRewrite({ doc: place.doc, start, end });
}

export function editSection({ doc, start }: Place): void {
  startRewrite({ doc, ...sectionAt(viewerOf(doc), start) });
}

function partAt({ doc, start }: Place, part: 'option' | 'box'): Place | undefined {
  const viewer = viewerOf(doc);
  const span = blockAt(viewer, viewer.lines.lineOf(start))[part];
  return span && { doc, ...span };
}

const chooseAt = (answer: Remark) => (place: Place) => {
  const option = partAt(place, 'option');
  if (option) choose(option, answer);
  else toast('Only a list item or a table row can be chosen.');
};

function tickAt(place: Place): void {
  const box = partAt(place, 'box');
  if (box) tick(box);
  else toast('This is no task.');
}

function pickedPlace(): Place | undefined {
  const [selection] = selected();
  if (selection?.span) return { doc: selection.doc, ...selection.span };
  return state.picked && markedPlace();
}

/** On a card, F2 edits the comment. */
const unlessOnCard = (action: () => void) => (): void => {
  if (!document.activeElement?.closest('.card')) action();
};

/** `pointedAt` gives the line whose tools are shown. A key acts on it if nothing else is picked. */
export function listenToAnswers(pointedAt: () => Place | undefined): void {
  const onPicked = (action: (place: Place) => void) => (): void => {
    if (!takesAnswers()) return;
    const place = pickedPlace() ?? pointedAt();
    if (place) action(place);
    else toast('Point at a block first, or press j to pick one.');
  };
  onViewerEvents((doc, event) => {
    if (event.type === 'task' && takesAnswers()) tick({ doc, ...event.box });
  });
  if (state.review.handoff) return;
  addKeys([
    {
      help: 'Choose this item or row, or not this',
      keys: {
        'Alt+ArrowUp': onPicked(chooseAt(CHOSEN)),
        'Alt+ArrowDown': onPicked(chooseAt(REFUSED)),
      },
      isToggle: true,
    },
    { help: 'Tick the task', keys: { 'Alt+Enter': onPicked(tickAt) }, isToggle: true },
    {
      help: 'Edit the block, or its section',
      keys: { F2: unlessOnCard(onPicked(editBlock)), 'Shift+F2': onPicked(editSection) },
    },
  ]);
}
