// The dialogs: the feedback's preview, the keys, the findings, and an enlarged picture.
import { html, nothing, render, type TemplateResult } from 'lit-html';
import { holdsSeveral } from '../../lib/review/places.ts';
import type { Verdict } from '../../lib/review/types.ts';
import type { Finding } from '../../lib/text/types.ts';
import { hasFeedback } from '../model/draft.ts';
import type { Zoomable } from '../viewer/types.ts';
import { commentOnFinding } from './clicks.ts';
import { button, choice, tool } from './controls.ts';
import { linesLabel, reveal } from './documents.ts';
import { copyFeedback, textFor } from './feedback.ts';
import { pathOf } from './file-frame.ts';
import { type Binding, OTHER_KEYS, SINGLE_KEYS } from './keys.ts';
import { overlay, part } from './parts.ts';
import { isReadOnly, state, update } from './store.ts';
import { rememberSingleKeys } from './tab.ts';

const MOST_LISTED = 200;
const ZOOM = { step: 1.4, least: 100, most: 20_000 };

interface Dialog {
  title: string;
  tools?: unknown;
  content: unknown;
}

const close = (): void => update({ dialog: undefined, previewed: undefined });

function verdictChoice(chosen: Verdict): TemplateResult {
  const option = (verdict: Verdict, label: string): unknown =>
    choice('verdict', label, verdict === chosen, () => update({ previewed: verdict }));
  return html`<div class="kinds" role="radiogroup" aria-label="Verdict">
    ${option('changes_requested', 'If changes are requested')}${option('approved', 'If approved')}
  </div>`;
}

function preview(): Dialog {
  const { record, handoff } = state.review;
  const canRequest = hasFeedback(state.draft) && !handoff;
  const verdict = canRequest
    ? (state.previewed ?? record?.verdict ?? 'changes_requested')
    : 'approved';
  return {
    title: 'What the agent gets',
    tools: [
      canRequest && !record ? verdictChoice(verdict) : nothing,
      navigator.clipboard ? button('Copy', () => copyFeedback(verdict)) : nothing,
    ],
    content: html`<pre tabindex="0">${textFor(verdict)}</pre>`,
  };
}

/** `Ctrl+z` reads "Ctrl+Z", and `Ctrl+Z` reads "Ctrl+Shift+Z". */
const keyName = (key: string): string =>
  key
    .replace('ArrowUp', '↑')
    .replace('ArrowDown', '↓')
    .replace(/\+[A-Z]$/, '+Shift$&')
    .replace(/\+[a-z]$/, (end) => end.toUpperCase());

const keyRow = (keys: string[], help: string): TemplateResult =>
  html`<dt>${keys.map((key) => html`<kbd>${keyName(key)}</kbd>`)}</dt><dd>${help}</dd>`;

function toggleSingleKeys(): void {
  update({ singleKeys: !state.singleKeys });
  rememberSingleKeys(state.singleKeys);
}

function keys(): Dialog {
  const applies = (binding: Binding): boolean =>
    !binding.needsSeveralFiles || holdsSeveral(state.review);
  const bindings = [...SINGLE_KEYS, ...OTHER_KEYS].filter(applies);
  const content = html`<dl>
      ${bindings.map((binding) => keyRow(Object.keys(binding.keys), binding.help))}
      ${keyRow(['Ctrl+f'], 'Find in all the text')}
      ${keyRow(['Ctrl+Enter'], 'Save the comment')}
      ${keyRow(['Esc'], 'Leave a text box, keeping its text')}
    </dl>
    <label class="switch">
      <input type="checkbox" .checked=${state.singleKeys} @change=${toggleSingleKeys} />
      Use single keys
    </label>
    <p class="aside">On a Mac, ⌘ stands for Ctrl, and ⌥ for Alt.</p>`;
  return { title: 'Keys', content };
}

function findingRow(doc: number, finding: Finding): TemplateResult {
  const place = { doc, start: finding.start, end: finding.end };
  function show(): void {
    update({ dialog: undefined, picked: place });
    reveal(place);
  }
  const file = holdsSeveral(state.review) ? html`<small>${pathOf(doc)}</small>` : nothing;
  return html`<li>
    <span>${finding.message}${file}</span>
    ${button(linesLabel(place), show, { look: 'quiet' })}
    ${isReadOnly() ? nothing : button('Add a note', () => commentOnFinding(doc, finding))}
  </li>`;
}

function findings(): Dialog {
  const all = state.findings.flatMap((found, doc) =>
    found.slice(0, MOST_LISTED + 1).map((finding) => ({ doc, finding })),
  );
  const rows = all.slice(0, MOST_LISTED).map(({ doc, finding }) => findingRow(doc, finding));
  const more = `These are the first ${MOST_LISTED}; contextbridge check lists more. `;
  const caution = 'These are hints. Text without a flag still needs your reading.';
  const aside = (all.length > MOST_LISTED ? more : '') + caution;
  return {
    title: 'Worth a second look',
    content: html`<ul>${rows}</ul><p class="aside">${aside}</p>`,
  };
}

function zoom(): Dialog {
  const picture = state.zoom as Zoomable;
  function scaler(label: string, sign: string, by: number): TemplateResult {
    const width = Math.max(ZOOM.least, Math.min(ZOOM.most, picture.width * by));
    const scale = (): void => update({ zoom: { ...picture, width } });
    return html`<button aria-label=${label} @click=${scale}>${sign}</button>`;
  }
  return {
    title: 'Picture',
    tools: [scaler('Zoom out', '−', 1 / ZOOM.step), scaler('Zoom in', '+', ZOOM.step)],
    content: html`<div class="canvas" tabindex="0">
      <img src=${picture.url} alt=${picture.alt} width=${Math.round(picture.width)} />
    </div>`,
  };
}

const DIALOGS = { preview, keys, findings, zoom };

function inside({ title, tools, content }: Dialog): TemplateResult {
  return html`<div class="inside">
    <div class="row">
      <h2>${title}</h2>
      <div class="tools">${tools}</div>
      ${tool('close', 'Close', close)}
    </div>
    ${content}
  </div>`;
}

export function drawDialog(): void {
  const dialog = state.dialog && DIALOGS[state.dialog]();
  const onBackdrop = ({ target, currentTarget }: Event): unknown =>
    target === currentTarget && close();
  const drawn = html`<dialog
    id="dialog"
    class=${state.dialog ?? nothing}
    aria-label=${dialog?.title ?? nothing}
    @cancel=${close}
    @click=${onBackdrop}
  >${dialog && inside(dialog)}</dialog>`;
  render(drawn, overlay);
  // Its own methods move the focus in, and give it back.
  const element = part('dialog') as HTMLDialogElement;
  if (dialog && !element.open) element.showModal();
  if (!dialog && element.open) element.close();
}
