// The few kinds of control that the page is made of.
import { html, nothing, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { isReadOnly } from './store.ts';

const ICONS = {
  outline: 'M3 5h14M6 10h11M6 15h11',
  up: 'm5 12 5-5 5 5',
  down: 'm5 8 5 5 5-5',
  source: 'm7 6-4 4 4 4m6-8 4 4-4 4',
  preview: 'M2 10s3-5.5 8-5.5 8 5.5 8 5.5-3 5.5-8 5.5S2 10 2 10m6 0a2 2 0 1 0 4 0 2 2 0 1 0-4 0',
  keys: 'M7 7.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.1-1.5 2.4m0 3v.1',
  comments: 'M5 4h10a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H9l-4 3v-3a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2',
  flag: 'M5 17V4h10l-2 3.5 2 3.5H5',
  close: 'm5 5 10 10M15 5 5 15',
};

type Icon = keyof typeof ICONS;

export const icon = (name: Icon): TemplateResult =>
  html`<svg viewBox="0 0 20 20" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

export function tool(name: Icon, label: string, action: () => void, pressed?: boolean): unknown {
  return html`<button
    class="tool ${name}"
    aria-label=${label}
    title=${label}
    aria-pressed=${pressed ?? nothing}
    @click=${action}
  >${icon(name)}</button>`;
}

interface ButtonOptions {
  look?: string;
  title?: string;
  isDisabled?: boolean;
  isPressed?: boolean;
  /** It sends, deletes or edits, so typing never presses it. See slips.ts. */
  isDeliberate?: boolean;
}

export function button(label: unknown, action: () => void, options: ButtonOptions = {}): unknown {
  return html`<button
    class=${options.look ?? nothing}
    title=${options.title ?? nothing}
    aria-pressed=${options.isPressed ?? nothing}
    ?disabled=${options.isDisabled}
    ?data-deliberate=${options.isDeliberate}
    @click=${action}
  >${label}</button>`;
}

/** A small button that changes the draft. */
export const draftButton = (label: string, action: () => void, title?: string): unknown =>
  button(label, action, { look: 'quiet', title, isDeliberate: true, isDisabled: isReadOnly() });

interface TextBox {
  label: string;
  value: string;
  placeholder?: string;
  look?: string;
  onInput(value: string): void;
}

/**
 * It grows with a hidden copy of its text, which works in every browser. Without
 * `autocomplete="off"`, a browser would save its text to disk with the session.
 */
export function textBox({ label, value, placeholder, look = '', onInput }: TextBox): unknown {
  return html`<div class="text-box ${look}" data-text=${value}><textarea
    aria-label=${label}
    placeholder=${placeholder ?? nothing}
    dir="auto"
    rows="1"
    autocomplete="off"
    spellcheck="false"
    ?readonly=${isReadOnly()}
    .value=${live(value)}
    @input=${({ target }: Event) => onInput((target as HTMLTextAreaElement).value)}
  ></textarea></div>`;
}

/** One of a strip of choices. */
export function choice(
  group: string,
  label: string,
  isChosen: boolean,
  choose: (event: MouseEvent) => void,
): unknown {
  return html`<label><input
    type="radio"
    name=${group}
    autocomplete="off"
    .checked=${live(isChosen)}
    @click=${choose}
  />${label}</label>`;
}

/** The Enter that confirms an IME candidate is not the reviewer's Enter. */
export const isComposing = (event: KeyboardEvent): boolean =>
  event.isComposing || event.keyCode === 229;
