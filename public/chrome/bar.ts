// The one bar: who is waiting, a few tools, and the verdict.
import { html, nothing, type TemplateResult } from 'lit-html';
import { NOUNS } from '../../lib/review/orders.ts';
import { hasFeedback, stepComment } from '../comments/actions.ts';
import { here } from '../document/cursor.ts';
import { keepingPlace } from '../document/view.ts';
import { stepChange } from '../rounds/actions.ts';
import { say, state, update } from '../state.ts';
import { counted } from '../words.ts';
import { send } from './verdict.ts';

const ICONS = {
  outline: 'M3 5h14M6 10h11M6 15h11',
  up: 'm5 12 5-5 5 5',
  down: 'm5 8 5 5 5-5',
  source: 'm7 6-4 4 4 4m6-8 4 4-4 4',
  preview:
    'M2 10s3-5.500 8-5.500S18 10 18 10s-3 5.500-8 5.500S2 10 2 10m6 0a2 2 0 1 0 4 0 2 2 0 1 0-4 0',
  keys: 'M7 7.500a3 3 0 1 1 4.500 2.600C10.500 10.700 10 11.200 10 12.500M10 15.500v.1',
  comments: 'M5 4h10a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H9l-4 3v-3a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2',
  flag: 'M5 17V4h10l-2 3.500 2 3.500H5',
  close: 'm5 5 10 10M15 5 5 15',
};

export const icon = (name: keyof typeof ICONS): TemplateResult =>
  html`<svg viewBox="0 0 20 20" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

export const tool = (
  name: keyof typeof ICONS,
  label: string,
  action: () => void,
  pressed?: boolean,
): TemplateResult =>
  html`<button class="tool ${name}" aria-label=${label} title=${label} aria-pressed=${pressed ?? nothing} @click=${action}>${icon(name)}</button>`;

export const projectName = (): string =>
  state.review.project.split(/[/\\]/).findLast(Boolean) ?? '/';

export function toggleSource(): void {
  if (state.review.lang) return;
  keepingPlace(() => update({ source: !state.source }));
  say(state.source ? 'Showing the source.' : 'Showing the rendered text.');
}

export const toggleDrawer = (name: 'outline' | 'comments'): void =>
  update({ drawer: state.drawer === name ? undefined : name });

function who(): string {
  const { agent, kind, record } = state.review;
  if (record)
    return `${record.verdict === 'approved' ? 'Approved' : 'Changes requested'}${record.script ? ' by a script' : ''}, ${new Date(record.time).toLocaleString()}`;
  if (state.gone) return 'Not connected';
  if (kind === 'handoff') return `Approve sends this to ${agent}`;
  return agent ? `${agent} is waiting` : `A ${NOUNS[kind]} is waiting`;
}

function stepper(
  count: number,
  noun: string,
  step: (by: 1 | -1) => void,
  label = counted(count, noun),
): unknown {
  if (count === 0) return nothing;
  return html`<span class="stepper ${noun}"><span>${label}</span>${tool('up', `Previous ${noun}`, () => step(-1))}${tool('down', `Next ${noun}`, () => step(1))}</span>`;
}

function verdicts(): TemplateResult {
  const off = !!state.sending || !!state.gone;
  // A handoff has nobody to make changes: it goes, as edited, or it does not.
  const request = html`<button class="request" ?disabled=${off} @click=${() => send('changes_requested')}>Request changes</button>`;
  if (state.review.record)
    return html`<button ?disabled=${off} @click=${() => send('cancelled')}>Close</button>`;
  return html`<button class="quiet" ?disabled=${off} @click=${() => send('cancelled')}>Cancel review</button>
    ${state.review.kind === 'handoff' ? nothing : request}
    <button class="primary" ?disabled=${off} @click=${() => send('approved')}>${hasFeedback() ? 'Approve with notes' : 'Approve'}</button>`;
}

export function bar(comments: number): TemplateResult {
  const { findings, comparison, review } = state;
  const earlier = comments - state.notes.length;
  const tally = [
    state.notes.length && counted(state.notes.length, 'comment'),
    earlier && `${earlier} earlier`,
  ]
    .filter(Boolean)
    .join(', ');
  const flags = html`<button class="quiet flags" @click=${() => update({ dialog: 'findings' })}>${icon('flag')}${findings.length} to check</button>`;
  return html`<header class="bar">
    ${state.listed > 0 ? tool('outline', 'Outline', () => toggleDrawer('outline'), state.drawer === 'outline') : nothing}
    <div class=${state.gone || review.record ? 'who idle' : 'who'}><b>${who()}</b><span>${projectName()}${review.title ? ` / ${review.title}` : ''}</span></div>
    ${findings.length > 0 ? flags : nothing}
    ${stepper(comparison?.changes.length ?? 0, 'change', stepChange)}
    ${stepper(comments, 'comment', (by) => stepComment(by, here().offset), tally)}
    ${review.lang ? nothing : tool('source', 'Source view', toggleSource, state.source)}
    ${review.kind === 'handoff' ? nothing : tool('preview', 'Preview what the agent gets', () => update({ dialog: 'preview' }))}
    ${tool('keys', 'Keys', () => update({ dialog: 'keys' }))}
    <div id="verdicts" class="verdicts">${verdicts()}</div>
  </header>`;
}
