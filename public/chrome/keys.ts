// The keys. None of them sends a verdict.

import { commentOnSelection, edit, remove, stepComment, undo } from '../comments/actions.ts';
import { composing } from '../comments/cards.ts';
import { here, moveCursor } from '../document/cursor.ts';
import { reveal } from '../document/view.ts';
import { focusIn } from '../elements.ts';
import { stepChange, toggleChanges, toggleFolds } from '../rounds/actions.ts';
import { type Note, state, update } from '../state.ts';
import { toggleSource } from './bar.ts';
import { focusGeneral } from './verdict.ts';

const withActive = (action: (note: Note) => void) => (): void => {
  const note = state.notes.find(({ id }) => id === state.active);
  if (note && !state.review.record) action(note);
};

export const KEYS: [help: string, actions: Record<string, () => void>][] = [
  ['Next or previous block', { j: () => moveCursor(1, false), k: () => moveCursor(-1, false) }],
  ['Extend, with Shift', { J: () => moveCursor(1, true), K: () => moveCursor(-1, true) }],
  ['Comment on the selection or the block', { c: commentOnSelection }],
  [
    'Next or previous comment',
    { n: () => stepComment(1, here().offset), p: () => stepComment(-1, here().offset) },
  ],
  ['Edit or delete the comment', { e: withActive(({ id }) => edit(id)), x: withActive(remove) }],
  ['Undo a deletion', { u: undo }],
  ['Write general feedback', { g: focusGeneral }],
  ['Source view', { s: toggleSource }],
  ['Next or previous change', { ']': () => stepChange(1), '[': () => stepChange(-1) }],
  ['Changes or the clean view', { d: toggleChanges }],
  ['Fold unchanged sections', { f: toggleFolds }],
  [
    'Go to the verdict buttons',
    {
      v: () =>
        focusIn(
          'verdicts',
          state.review.kind === 'handoff' || state.review.record ? 'button' : '.request',
        ),
    },
  ],
  ['This list', { '?': () => update({ dialog: 'keys' }) }],
];

export function onKey(event: KeyboardEvent): void {
  if (state.dialog || state.ended || composing(event)) return;
  const target = event.target as HTMLElement;
  if (event.key === 'Escape') {
    if (target instanceof HTMLTextAreaElement) target.blur();
    update({ picked: undefined, active: state.editing, drawer: undefined });
  }
  // The browser's own animated scroll would be cut short by the sections that are drawn on the way.
  const edge =
    { Home: 0, End: 1 }[event.key] ??
    (event.metaKey ? { ArrowUp: 0, ArrowDown: 1 }[event.key] : undefined);
  if (edge !== undefined && !event.shiftKey && !event.altKey && !target.closest('textarea, nav')) {
    event.preventDefault();
    if (edge) reveal(state.review.text.trimEnd().length - 1, innerHeight * 0.6);
    else scrollTo(0, 0);
  }
  const modified =
    event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph'));
  if (state.keysOff || modified || target.closest('textarea, .editor')) return;
  // Caps Lock must not turn j into J.
  const key = /^[a-z]$/i.test(event.key)
    ? event.key[event.shiftKey ? 'toUpperCase' : 'toLowerCase']()
    : event.key;
  const action = KEYS.find(([, actions]) => Object.hasOwn(actions, key))?.[1][key];
  if (!action) return;
  event.preventDefault();
  action();
}
