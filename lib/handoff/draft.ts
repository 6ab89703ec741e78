// Puts a handoff together: the draft that the person reviews, and from it the text that is sent.
import { randomBytes } from 'node:crypto';
import type { Submission } from '../review/types.ts';
import { compose, quote } from './compose.ts';
import { applyEdits, notesOf } from './edit.ts';
import { type History, marksHeld } from './history.ts';
import { newsFor } from './news.ts';
import { formatHandoff, formatReceipt, looseMark, type Mark, type Part } from './receipt.ts';

export interface Material {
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
  parts: Part[];
  marks: Mark[];
  /** The one of `parts` that has the git state. */
  git?: Part;
  notesHeading: string;
}

export interface Handoff {
  id: string;
  receipt: string;
  text: string;
}

const EDITED_GIT = 'git-';
const randomId = (): string => randomBytes(4).toString('hex');
const loose = (prefix: string, text: string): Part => ({
  mark: looseMark(prefix + randomId()),
  text,
});

export function draft({ source, target, unanswered = [], to, git: state, note }: Material): Draft {
  const { items, marks } = newsFor(source, target, unanswered);
  const notesHeading = `## Notes from the user (on moving from ${source.displayName} to ${to})`;
  // Asking git again would bring back what was cut from its answer. The edited answer travels on in its place.
  const known = [...items.map(({ mark }) => mark), ...(target ? marksHeld(target) : [])];
  const gitWasEdited = known.some(({ agent, entry }) => !agent && entry.startsWith(EDITED_GIT));
  const git = state && !gitWasEdited ? { text: state } : undefined;
  const parts = compose(source.displayName, items);
  if (git) parts.push(git);
  if (note?.trim()) parts.push(loose('notes-', `${notesHeading}\n\n${quote(note)}`));
  return { parts, marks, git, notesHeading };
}

/** Without a submission, the draft goes as it is. */
export function finish(
  { parts, marks, git, notesHeading }: Draft,
  submission?: Submission,
): Handoff {
  const edited = (submission ? applyEdits(parts, submission) : parts).map((part, index) =>
    parts[index] === git && part.text !== git.text ? loose(EDITED_GIT, part.text) : part,
  );
  const notes = submission ? notesOf(parts, submission) : [];
  if (notes.length > 0) edited.push(loose('notes-', [notesHeading, ...notes].join('\n\n')));
  const receipt = { id: randomId(), marks };
  return { id: receipt.id, receipt: formatReceipt(receipt), text: formatHandoff(receipt, edited) };
}
