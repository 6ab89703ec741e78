// The keys. One that can be part of a sentence only moves, changes the view or opens an empty
// box. So nothing that is typed outside a box can send, delete or edit.
import { type Note, noteWith } from '../model/draft.ts';
import { edit, remove, stepComment, takeBack } from './commenting.ts';
import { isComposing } from './controls.ts';
import { moveCursor } from './cursor.ts';
import { focusDocument, isInView } from './focus.ts';
import { goToEdge, stepFile, toggleSource } from './navigation.ts';
import { focusGeneral, focusIn } from './parts.ts';
import { commentOnSelection } from './picking.ts';
import { stepChange, toggleChanges, toggleFolds } from './rounds.ts';
import { forgetTyping, isInTextBox, isTyping } from './slips.ts';
import { toast } from './status.ts';
import { state, update } from './store.ts';

export interface Binding {
  help: string;
  /** By the key's name. `Ctrl` stands for ⌘ too. */
  keys: Record<string, () => void>;
  needsSeveralFiles?: boolean;
  /** A second press takes the first back, so a key that is held counts once. */
  isToggle?: boolean;
}

/** These can be turned off. */
export const SINGLE_KEYS: Binding[] = [
  {
    help: 'Next or previous block',
    keys: { j: () => moveCursor(1, false), k: () => moveCursor(-1, false) },
  },
  {
    help: 'Extend, with Shift',
    keys: { J: () => moveCursor(1, true), K: () => moveCursor(-1, true) },
  },
  { help: 'Comment on the selection or the block', keys: { c: commentOnSelection } },
  { help: 'Next or previous comment', keys: { n: () => stepComment(1), p: () => stepComment(-1) } },
  {
    help: 'Next or previous file',
    keys: { '}': () => stepFile(1), '{': () => stepFile(-1) },
    needsSeveralFiles: true,
  },
  { help: 'Source view', keys: { s: toggleSource } },
  {
    help: 'Next or previous change',
    keys: { ']': () => stepChange(1), '[': () => stepChange(-1) },
  },
  { help: 'Changes or the clean view', keys: { d: toggleChanges } },
  { help: 'Fold unchanged sections', keys: { f: toggleFolds } },
  { help: 'This list', keys: { '?': () => update({ dialog: 'keys' }) } },
];

/** Only a card that has the focus, and can be seen, is acted on. */
const onFocusedCard = (action: (note: Note) => void) => (): void => {
  const card = document.activeElement?.closest('.card.active:not(.editing)');
  const note = noteWith(state.draft, state.active);
  if (note && card && isInView(card)) action(note);
};

function focusVerdicts(): void {
  forgetTyping();
  if (!focusIn('verdicts', '.request')) focusIn('verdicts', 'button');
}

/** These work in a text box too. */
const FOCUS_KEYS: Binding[] = [
  { help: 'Write general feedback', keys: { 'Alt+g': focusGeneral } },
  { help: 'Go to the verdict buttons', keys: { 'Alt+v': focusVerdicts } },
];

const EDITING_KEYS: Binding[] = [
  {
    help: 'Edit or delete the comment in focus',
    keys: { F2: onFocusedCard(edit), Delete: onFocusedCard(remove) },
  },
  {
    help: 'Undo or redo',
    keys: { 'Ctrl+z': () => takeBack('undo'), 'Ctrl+Z': () => takeBack('redo') },
  },
];

export const OTHER_KEYS = [...EDITING_KEYS, ...FOCUS_KEYS];

/** For the parts that load after the first screen. None of these keys may type a character. */
export function addKeys(bindings: Binding[]): void {
  OTHER_KEYS.unshift(...bindings);
}

const BY_POSITION: Record<string, string> = { BracketLeft: '[{', BracketRight: ']}' };

/**
 * A Latin layout's keys count by what they type, so Dvorak works. Any other's count by position.
 * Caps Lock must not turn j into J.
 */
function characterOf({ key, code, shiftKey }: KeyboardEvent): string {
  const isForeign = [...key].length === 1 && key > '~';
  const letter = isForeign ? /^Key(.)$/.exec(code)?.[1] : /^[a-z]$/i.exec(key)?.[0];
  if (letter) return shiftKey ? letter.toUpperCase() : letter.toLowerCase();
  return (isForeign && BY_POSITION[code]?.[Number(shiftKey)]) || key;
}

function nameOf(event: KeyboardEvent): string {
  if (isTyping(event)) return characterOf(event);
  const control = event.ctrlKey || event.metaKey ? 'Ctrl+' : '';
  const shift = event.shiftKey && /^F\d/.test(event.key) ? 'Shift+' : '';
  return control + (event.altKey ? 'Alt+' : '') + shift + characterOf(event);
}

function edgeOf({ key, metaKey, shiftKey, altKey }: KeyboardEvent): 'start' | 'end' | undefined {
  if (shiftKey || altKey) return undefined;
  if (key === 'Home' || (metaKey && key === 'ArrowUp')) return 'start';
  return key === 'End' || (metaKey && key === 'ArrowDown') ? 'end' : undefined;
}

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  const target = event.target as Element;
  const isWriting = isInTextBox(event) || target.closest('.editor');
  const edge = edgeOf(event);
  if (edge && !isWriting && !target.closest('nav')) return () => goToEdge(edge);
  const outside = state.singleKeys ? [...SINGLE_KEYS, ...OTHER_KEYS] : OTHER_KEYS;
  const name = nameOf(event);
  const bound = (isWriting ? FOCUS_KEYS : outside).filter(({ keys }) => Object.hasOwn(keys, name));
  if (bound.length === 0) return undefined;
  // F2 edits a card or a block. Each action looks whether the focus is on its own.
  return () => {
    for (const { keys, isToggle } of bound) if (!(isToggle && event.repeat)) keys[name]();
  };
}

/** Typing outside a box is a sentence from its first key that means nothing, until this pause. */
const PAUSE = 1000;
let sentenceGoesOnUntil = 0;

function onKey(event: KeyboardEvent): void {
  if (state.dialog) sentenceGoesOnUntil = 0;
  if (state.dialog || state.isClosed || isComposing(event)) return;
  if (event.key === 'Escape') {
    if (isInTextBox(event)) focusDocument();
    update({ picked: undefined, active: state.editing, drawer: undefined });
  }
  const action = actionFor(event);
  const isStray = isTyping(event) && !isInTextBox(event);
  const isInSentence = isStray && event.timeStamp < sentenceGoesOnUntil;
  // Its letters are no shortcuts. A `c` would open a box for the rest of it: "hange this".
  const acts = action && !(isInSentence && /^[a-z]$/i.test(nameOf(event)));
  if (event.key !== 'Shift') {
    sentenceGoesOnUntil = isInSentence || (isStray && !action) ? event.timeStamp + PAUSE : 0;
  }
  if (acts) {
    event.preventDefault();
    action();
  } else if (state.offer && isStray && event.key !== ' ') {
    toast('To write about the selection, press Comment first.');
  }
}

export function listenToKeys(): void {
  addEventListener('keydown', onKey);
  addEventListener('pointerdown', () => {
    sentenceGoesOnUntil = 0;
  });
}
