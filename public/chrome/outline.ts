// The outline: the current section, and how many comments and changes each one has.
import { html, nothing, type TemplateResult } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { bisect } from '../../lib/text/lines.ts';
import { shownChanges } from '../document/marks.ts';
import { expect, pause, reveal, TOP } from '../document/view.ts';
import { part } from '../elements.ts';
import { titleOf } from '../markdown/headings.ts';
import { state, update } from '../state.ts';
import { counted } from '../words.ts';

/** Entries are drawn in groups, and only a group that has changed is drawn again. */
const GROUP = 25;

/** Lists the headings a few groups at a time, so that thousands of them never hold up the page. */
export async function listHeadings(): Promise<void> {
  for (const { length } = state.parsed.headings; state.listed < length; await pause()) {
    update({ listed: Math.min(length, state.listed + GROUP * 6) });
  }
}

function jump(index: number): void {
  const { start } = state.parsed.headings[index];
  if (state.drawer === 'outline') update({ drawer: undefined });
  reveal(start, TOP);
  // The last headings cannot reach the top of the window.
  update({ heading: index, picked: undefined });
}

function entry(index: number, comments = 0): TemplateResult {
  const { headings } = state.parsed;
  const changes = shownChanges();
  const first = changes[bisect(changes.length, (at) => changes[at].end >= headings[index].start)];
  const changed = first && first.start < (headings[index + 1]?.start ?? Number.POSITIVE_INFINITY);
  const depth = Math.max(0, Math.min(3, headings[index].level - Math.max(2, headings[0].level)));
  return html`<button class="depth-${depth}" tabindex=${index === Math.max(0, state.heading) ? 0 : -1} data-index=${index} aria-current=${index === state.heading ? 'location' : nothing}><span dir="auto">${titleOf(state.review.text, headings[index]) || '(untitled)'}</span>${
    changed ? html`<i class="changed" role="img" aria-label="changed">±</i>` : nothing
  }${comments > 0 ? html`<i class="count" role="img" aria-label=${counted(comments, 'comment')}>${comments}</i>` : nothing}</button>`;
}

const indexOf = ({ target }: Event): number =>
  Number((target as Element).closest('button')?.dataset.index);

/** The outline is one stop for Tab, and the arrow keys move within it. */
function onKey(event: KeyboardEvent): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  part('outline')
    ?.querySelector<HTMLElement>(`[data-index="${indexOf(event) + by}"]`)
    ?.focus();
}

const onClick = (event: Event): unknown => indexOf(event) >= 0 && jump(indexOf(event));

const onApproach = (event: Event): unknown =>
  indexOf(event) >= 0 && expect(state.parsed.headings[indexOf(event)].start);

export function outline(): unknown {
  if (state.listed === 0) return nothing;
  const groups = Array.from({ length: Math.ceil(state.listed / GROUP) }, (): number[] => []);
  for (const { start } of state.notes) {
    const index = state.parsed.headingAt(start);
    groups[Math.floor(index / GROUP)]?.push(index);
  }
  const drawn = groups.map((commented, group) => {
    const [from, to] = [group * GROUP, Math.min(state.listed, (group + 1) * GROUP)];
    const current = Math.max(0, state.heading) >= from && state.heading < to && state.heading;
    return guard([to, current, commented.join(), shownChanges().length], () => {
      const entries = Array.from({ length: to - from }, (_, at) =>
        entry(from + at, commented.filter((index) => index === from + at).length),
      );
      return html`<div class=${current === false ? 'group' : 'group current'}>${entries}</div>`;
    });
  });
  return html`<nav id="outline" class=${state.drawer === 'outline' ? 'outline drawn' : 'outline'} aria-label="Outline" @click=${onClick} @pointerover=${onApproach} @focusin=${onApproach} @keydown=${onKey}>${drawn}</nav>`;
}

let followed = -1;

/** Keeps the current entry in sight. */
export function followOutline(): void {
  if (followed === state.heading) return;
  followed = state.heading;
  const nav = part('outline');
  const [list, current] = [
    nav,
    nav?.children[Math.floor(state.heading / GROUP)]?.children[state.heading % GROUP],
  ].map((element) => element?.getBoundingClientRect());
  if (list && current && (current.top < list.top || current.bottom > list.bottom))
    nav?.scrollBy(0, current.top - list.top - list.height / 3);
}
