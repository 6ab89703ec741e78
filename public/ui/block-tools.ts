// The one set of tools for all blocks. It stands beside the block that is pointed at, tapped or
// picked with the keys, and covers none of the text.
import { html, nothing, render, type TemplateResult } from 'lit-html';
import type { Place, Remark } from '../../lib/review/types.ts';
import { answerOn, CHOSEN, REFUSED } from '../model/answers.ts';
import { type BlockAt, blockAt } from '../model/blocks.ts';
import { stopOf } from '../viewer/places.ts';
import { AIR, readingLine } from '../viewer/screen.ts';
import { choose, editBlock, editSection, takesAnswers } from './answering.ts';
import { editedNote } from './commenting.ts';
import { main, viewerOf } from './documents.ts';
import { isInView } from './focus.ts';
import { blockTools, narrow, part } from './parts.ts';
import { isInTextBox } from './slips.ts';
import { onUpdate, state } from './store.ts';

interface Aim extends BlockAt {
  element: HTMLElement;
  /** The element's first line. */
  place: Place;
}

interface Tool {
  label: string;
  /** Shown beside the icon on a narrow screen. */
  short?: string;
  key: string;
  path: string;
  isPressed?: boolean;
  action(): void;
}

const PATHS = {
  tick: 'm4 10.5 4 4 8-9',
  cross: 'm5.5 5.5 9 9m0-9-9 9',
  pencil: 'm4 16 .8-3.6 8.4-8.4a2 2 0 0 1 2.8 2.8l-8.4 8.4zm8-10.8 2.8 2.8',
  section: 'M3 4h10M3 8h6m-6 4h3m3 5 .6-2.6 5.4-5.4a1.4 1.4 0 0 1 2 2l-5.4 5.4z',
};

let aim: Aim | undefined;

const isShown = (): boolean =>
  takesAnswers() && !state.offer && !state.dialog && !editedNote()?.isRewrite;

export const pointedAt = (): Place | undefined =>
  aim && isShown() && isInView(aim.element) ? aim.place : undefined;

function toolsFor({ place, option, isHeading }: Aim): Tool[] {
  const answering = (answer: Remark) => {
    const on = { ...place, ...option };
    return { isPressed: !!answerOn(state.draft, on, answer), action: () => choose(on, answer) };
  };
  const tools: Tool[] = [];
  if (option) {
    tools.push({ label: 'Choose this', key: 'Alt+↑', path: PATHS.tick, ...answering(CHOSEN) });
    tools.push({ label: 'Not this', key: 'Alt+↓', path: PATHS.cross, ...answering(REFUSED) });
  }
  tools.push({
    label: 'Edit this block',
    short: 'Edit',
    key: 'F2',
    path: PATHS.pencil,
    action: () => editBlock(place),
  });
  if (isHeading) {
    const action = (): void => editSection(place);
    tools.push({ label: 'Edit section', key: 'Shift+F2', path: PATHS.section, action });
  }
  return tools;
}

function drawTool({ label, short = label, key, path, isPressed, action }: Tool): TemplateResult {
  const icon = html`<svg viewBox="0 0 20 20" aria-hidden="true"><path d=${path} /></svg>`;
  return html`<button
    class="quiet"
    aria-label=${label}
    title="${label} (${key})"
    aria-pressed=${isPressed ?? nothing}
    data-deliberate
    @click=${action}
  >${icon}<span>${short}</span></button>`;
}

/** The tools' holder lies over the block, and the stylesheet hangs them on its edge. */
function layOver(element: HTMLElement): void {
  const block = element.getBoundingClientRect();
  // A row or a line of code may be wider than the box in which it scrolls.
  const column = (element.closest('.table, .block') ?? main).getBoundingClientRect();
  const left = Math.max(block.left, column.left);
  const lengths = {
    x: left + scrollX,
    y: block.top + scrollY,
    width: Math.min(block.right, column.right) - left,
    height: block.height,
    hidden: Math.max(0, readingLine() - AIR - block.top),
    sheet: part('margin')?.offsetHeight ?? 0,
  };
  const declarations = Object.entries(lengths).map(([name, value]) => `--${name}: ${value}px`);
  blockTools.style.cssText = declarations.join(';');
}

function draw(): void {
  if (aim && !aim.element.isConnected) aim = undefined;
  const shown = pointedAt() && aim;
  if (shown) layOver(shown.element);
  const tools = shown && toolsFor(shown).map(drawTool);
  const group = html`<div role="group" aria-label="This block">${tools}</div>`;
  render(shown ? group : nothing, blockTools);
  blockTools.hidden = !shown;
}

let isDue = false;

/** After the documents, whose marks can move the block. */
function drawSoon(): void {
  if (isDue || (!aim && blockTools.hidden)) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    draw();
  });
}

function aimAt(element: HTMLElement | null): void {
  if (element === (aim?.element ?? null)) return;
  aim = undefined;
  if (element && takesAnswers()) {
    const doc = [...main.children].findIndex((child) => child.contains(element));
    const viewer = viewerOf(doc);
    const { first } = stopOf(element);
    aim = { element, place: { doc, ...viewer.lines.span(first) }, ...blockAt(viewer, first) };
  }
  draw();
}

const blockOf = ({ target }: Event): HTMLElement | null =>
  (target as Element).closest<HTMLElement>('main [data-stop]');

/** On a narrow screen the tools stand at the bottom, so the way to them leads over other blocks. */
function onPointerMove(event: PointerEvent): void {
  if (event.pointerType !== 'mouse' || narrow.matches) return;
  const target = event.target as Element;
  if (blockTools.contains(target)) return;
  if (event.buttons > 0 || !main.contains(target)) aimAt(null);
  else if (blockOf(event)) aimAt(blockOf(event));
}

function onClick(event: MouseEvent): void {
  const target = event.target as Element;
  if (event.composedPath().includes(blockTools)) return;
  aimAt(target.closest('a, button, input, img, .n') ? null : blockOf(event));
}

export function offerBlockTools(): void {
  onUpdate(drawSoon);
  addEventListener('resize', drawSoon);
  addEventListener('scroll', drawSoon);
  addEventListener('pointermove', onPointerMove);
  addEventListener('click', onClick);
  addEventListener('keydown', (event) => {
    if (event.key === 'Escape' || isInTextBox(event)) aimAt(null);
  });
  main.addEventListener('focusin', (event) => state.picked && aimAt(blockOf(event)));
  // A press leaves the focus where it is, so that a sentence goes on in its box.
  blockTools.addEventListener('mousedown', (event) => event.preventDefault());
}
