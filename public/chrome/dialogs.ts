// The dialogs: the feedback's preview, the keys, the findings, and an enlarged picture.
import { html, nothing, type TemplateResult } from 'lit-html';
import { formatFeedback } from '../../lib/review/feedback.ts';
import type { Verdict } from '../../lib/review/types.ts';
import { hasFeedback, submission } from '../comments/actions.ts';
import { commentOnFinding } from '../document/clicks.ts';
import { reveal } from '../document/view.ts';
import { part } from '../elements.ts';
import { state, update } from '../state.ts';
import { linesLabel } from '../words.ts';
import { tool } from './bar.ts';
import { KEYS } from './keys.ts';
import { copy } from './verdict.ts';

const MOST_LISTED = 200;

export const feedback = (verdict: Verdict): string =>
  formatFeedback(state.review, {
    ...submission(verdict),
    comments: submission(verdict).comments.map((each) => ({ ...each, doc: 0 })),
  });

function close(): void {
  update({ dialog: undefined, previewed: undefined });
}

function preview(): [unknown, unknown] {
  const verdict =
    state.previewed ??
    state.review.record?.verdict ??
    (hasFeedback() || state.gone ? 'changes_requested' : 'approved');
  const choice = (value: Verdict, label: string): TemplateResult =>
    html`<label><input type="radio" name="verdict" .checked=${verdict === value} @change=${() => update({ previewed: value })} />${label}</label>`;
  const text = feedback(verdict);
  const tools = html`<div class="kinds" role="radiogroup" aria-label="Verdict">${choice('changes_requested', 'If changes are requested')}${choice('approved', 'If approved')}</div>
    ${navigator.clipboard ? html`<button @click=${() => copy(text, 'Feedback')}>Copy</button>` : nothing}`;
  return [tools, html`<pre tabindex="0">${text}</pre>`];
}

function keys(): [unknown, unknown] {
  const rows = KEYS.map(
    ([help, actions]) =>
      html`<dt>${Object.keys(actions).map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${help}</dd>`,
  );
  return [
    nothing,
    html`<dl>${rows}<dt><kbd>Ctrl</kbd><kbd>Enter</kbd></dt><dd>Save the comment (⌘ on a Mac)</dd><dt><kbd>Esc</kbd></dt><dd>Leave a text box, keeping its text</dd></dl>
    <label class="switch"><input type="checkbox" .checked=${!state.keysOff} @change=${() => update({ keysOff: !state.keysOff })} />Use single keys</label>`,
  ];
}

function findings(): [unknown, unknown] {
  const rows = state.findings.slice(0, MOST_LISTED).map((finding) => {
    const show = (): void => {
      update({ dialog: undefined, picked: finding });
      reveal(finding.start);
    };
    return html`<li><span>${finding.message}</span><button class="quiet" @click=${show}>${linesLabel(finding)}</button>
      ${state.review.record ? nothing : html`<button @click=${() => commentOnFinding(finding)}>Add a note</button>`}</li>`;
  });
  const more =
    state.findings.length > MOST_LISTED
      ? `These are the first ${MOST_LISTED}; contextbridge check lists all. `
      : '';
  return [
    nothing,
    html`<ul>${rows}</ul><p class="aside">${more}These are hints. Text without a flag still needs your reading.</p>`,
  ];
}

function zoom(): [unknown, unknown] {
  const picture = state.zoom as NonNullable<typeof state.zoom>;
  const scale = (by: number) => (): void =>
    update({ zoom: { ...picture, width: Math.max(100, Math.min(20_000, picture.width * by)) } });
  return [
    html`<button aria-label="Zoom out" @click=${scale(1 / 1.4)}>−</button><button aria-label="Zoom in" @click=${scale(1.4)}>+</button>`,
    html`<div class="canvas" tabindex="0"><img src=${picture.url} alt=${picture.alt} width=${Math.round(picture.width)} /></div>`,
  ];
}

const DIALOGS = {
  preview: ['What the agent gets', preview],
  keys: ['Keys', keys],
  findings: ['Worth a second look', findings],
  zoom: ['Picture', zoom],
} as const;

const onBackdrop = ({ target, currentTarget }: Event): unknown =>
  target === currentTarget && close();

export function dialog(): TemplateResult {
  const [title, draw] = state.dialog ? DIALOGS[state.dialog] : [];
  const [tools, content] = draw?.() ?? [];
  const inside =
    title &&
    html`<div class="inside"><div class="row"><h2>${title}</h2>${tools}${tool('close', 'Close', close)}</div>${content}</div>`;
  return html`<dialog id="dialog" class=${state.dialog ?? nothing} aria-label=${title ?? nothing} @cancel=${close} @click=${onBackdrop}>${inside}</dialog>`;
}

/** The element is opened and closed by its methods, which move focus in and give it back. */
export function syncDialog(): void {
  const element = part('dialog') as HTMLDialogElement | null;
  if (state.dialog && !element?.open) element?.showModal();
  else if (!state.dialog && element?.open) element.close();
}
