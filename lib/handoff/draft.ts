// Puts together the draft of a handoff that the person reviews.
import { randomBytes } from 'node:crypto';
import { GAP, quote } from '../review/handoff.ts';
import { looseMark, type Mark, type Part } from '../review/receipt.ts';
import type { Doc, HandoffLayout } from '../review/types.ts';
import { clean } from '../text/lines.ts';
import { compose } from './compose.ts';
import { type History, marksHeld } from './history.ts';
import { findUnsent } from './unsent.ts';

export interface DraftInput {
  source: History;
  /** The conversation that will be resumed, if there is one. */
  target?: History;
  /** The parts of earlier tries that got no reply. */
  unanswered?: Part[];
  /** The target agent's display name. */
  to: string;
  git?: string;
  note?: string;
}

export interface Draft {
  /** What the page shows. It has no receipt and no part lines, so they cannot be edited. */
  docs: Doc[];
  handoff: HandoffLayout;
}

const EDITED_GIT = 'git-';
const randomId = (): string => randomBytes(4).toString('hex');
const newMark = (prefix: string): Mark => looseMark(prefix + randomId());

export function draft({
  source,
  target,
  unanswered = [],
  to,
  git: state,
  note,
}: DraftInput): Draft {
  const { items, marks } = findUnsent(source, target, unanswered);
  const notesHeading = `## Notes from the user (on moving from ${source.displayName} to ${to})`;
  // Asking git again would bring back what was cut from its answer. The edited answer travels on in
  // its place.
  const known = [...items.map(({ mark }) => mark), ...(target ? marksHeld(target) : [])];
  const gitWasEdited = known.some(({ agent, entry }) => !agent && entry.startsWith(EDITED_GIT));
  const git = state && !gitWasEdited ? { text: state } : undefined;
  const parts = compose(source.displayName, items);
  if (git) parts.push(git);
  if (note?.trim()) parts.push({ mark: newMark('notes-'), text: notesHeading + GAP + quote(note) });
  const texts = parts.map(({ text }) => clean(text));
  return {
    docs: [{ text: texts.map((text) => text + GAP).join('') }],
    handoff: {
      receipt: { id: randomId(), marks },
      parts: parts.map((part, index) => ({
        length: texts[index].length,
        mark: part.mark,
        markIfEdited: part === git ? newMark(EDITED_GIT) : undefined,
      })),
      notes: { mark: newMark('notes-'), heading: notesHeading },
    },
  };
}
