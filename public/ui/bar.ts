// The one bar: who is waiting, a few tools, and the verdict.
import { html, nothing, type TemplateResult } from 'lit-html';
import { holdsSeveral } from '../../lib/review/places.ts';
import type { Verdict } from '../../lib/review/types.ts';
import { counted } from '../../lib/text/wording.ts';
import type { Card } from '../model/cards.ts';
import { hasFeedback } from '../model/draft.ts';
import { isRaised } from '../model/earlier.ts';
import { stepComment } from './commenting.ts';
import { button, icon, tool } from './controls.ts';
import { viewerOf } from './documents.ts';
import { toggleDrawer } from './margin.ts';
import { hasMarkdown, toggleSource } from './navigation.ts';
import { allChanges, raiseAll, stepChange, unmetRequests } from './rounds.ts';
import { isReadOnly, type State, state, update } from './store.ts';
import { canAnswer, send } from './verdict.ts';
import { projectName, subjectNoun } from './words.ts';

const showDialog = (dialog: State['dialog']) => (): void => update({ dialog });

function headline(): string {
  const { agent, docs, handoff, record } = state.review;
  if (record) {
    const verdict = record.verdict === 'approved' ? 'Approved' : 'Changes requested';
    const time = new Date(record.time).toLocaleString();
    return `${verdict}${record.script ? ' by a script' : ''}, ${time}`;
  }
  if (state.isSending) return 'Sending…';
  if (!canAnswer()) return 'Not connected';
  if (handoff) return `Approve sends this to ${agent}`;
  if (agent) return `${agent} is waiting`;
  return docs.length > 1 ? `${docs.length} files are waiting` : `A ${subjectNoun()} is waiting`;
}

function who(): TemplateResult {
  const { review } = state;
  const isIdle = review.record || state.lost || state.ending;
  const where = [projectName(), review.title].filter(Boolean).join(' / ');
  const look = isIdle ? 'who idle' : 'who';
  return html`<div class=${look}><b>${headline()}</b><span>${where}</span></div>`;
}

function timeLeft(): unknown {
  if (!state.deadline || state.ending) return nothing;
  const seconds = Math.max(0, Math.ceil((state.deadline - Date.now()) / 1000));
  const minutes = Math.floor(seconds / 60);
  const exact = `${minutes}:${String(seconds % 60).padStart(2, '0')}`;
  const words = minutes < 100 ? exact : counted(Math.round(minutes / 60), 'hour');
  const look = minutes === 0 ? 'timer short' : 'timer';
  return html`<span class=${look} role="timer">${words} left</span>`;
}

function flags(): unknown {
  const count = state.findings.reduce((sum, found) => sum + found.length, 0);
  if (count === 0) return nothing;
  const label = html`${icon('flag')}${count} to check`;
  return button(label, showDialog('findings'), { look: 'quiet flags' });
}

function stepper(noun: string, label: string, step: (by: 1 | -1) => void): TemplateResult {
  return html`<span class="stepper ${noun}">
    <span>${label}</span>
    ${tool('up', `Previous ${noun}`, () => step(-1))}${tool('down', `Next ${noun}`, () => step(1))}
  </span>`;
}

function steppers(all: Card[]): unknown {
  const changes = allChanges().length;
  const own = all.filter(({ note }) => note).length;
  const earlier = all.length - own;
  const tally = [own && counted(own, 'comment'), earlier && `${earlier} earlier`].filter(Boolean);
  return [
    changes > 0 ? stepper('change', counted(changes, 'change'), stepChange) : nothing,
    all.length > 0 ? stepper('comment', tally.join(', '), stepComment) : nothing,
  ];
}

function outlineButton(): unknown {
  const isSeveral = holdsSeveral(state.review);
  const hasOutline = state.isFilled && viewerOf(0).parsed.headings.length > 0;
  if (!isSeveral && !hasOutline) return nothing;
  const label = isSeveral ? 'Files' : 'Outline';
  return tool('outline', label, () => toggleDrawer('outline'), state.drawer === 'outline');
}

/** What Approve would let pass. */
function unmet(): unknown {
  const requests = unmetRequests();
  if (requests.length === 0 || state.review.record) return nothing;
  const areRaised = requests.every((earlier) => isRaised(state.draft, earlier));
  const again = button(areRaised ? 'All raised' : 'Raise all', raiseAll, {
    look: 'quiet',
    isDeliberate: true,
    isDisabled: areRaised || isReadOnly(),
  });
  const noun = requests.length === 1 ? 'request' : 'requests';
  const count = html`${requests.length} <span class="noun">${noun}</span> unmet`;
  const title = 'Earlier requests whose text has not changed';
  return html`<div class="unmet"><span title=${title}>${count}</span>${again}</div>`;
}

const verdict = (label: string, answer: Verdict | 'cancelled', look?: string): unknown =>
  button(label, () => send(answer), { look, isDeliberate: true, isDisabled: !canAnswer() });

function verdicts(): unknown {
  const { record, handoff } = state.review;
  if (record) return verdict('Close', 'cancelled');
  const approve = hasFeedback(state.draft) ? 'Approve with notes' : 'Approve';
  return [
    verdict('Cancel review', 'cancelled', 'quiet'),
    // A handoff has nobody to make changes: it goes, as edited, or it does not.
    handoff ? nothing : verdict('Request changes', 'changes_requested', 'request'),
    state.isTextMissing ? nothing : verdict(approve, 'approved', 'primary'),
  ];
}

const tools = (): unknown => [
  hasMarkdown() ? tool('source', 'Source view', toggleSource, state.asSource) : nothing,
  tool('preview', 'Preview what the agent gets', showDialog('preview')),
  tool('keys', 'Keys', showDialog('keys')),
];

export function bar(all: Card[], isSpare: boolean): TemplateResult {
  return html`<header class="bar">
    ${outlineButton()}${who()}${timeLeft()}${flags()}${steppers(all)}
    ${isSpare ? nothing : tools()}
    ${unmet()}
    <div id="verdicts" class="verdicts">${verdicts()}</div>
  </header>`;
}
