// The sections in the page. One that is far from the screen stands as plain source, which
// find-in-page can see. This file only writes: it never reads the layout.
import { render } from 'lit-html';
import { invisibleRuns, spell } from '../../lib/text/invisible.ts';
import type { Section } from '../markdown/sections.ts';
import { type Block, sourceBlock } from '../markdown/tree.ts';
import { drawSection } from './draw-blocks.ts';
import { createPen, proposalsIn, type Studio } from './pen.ts';
import { keepingSelection } from './selection.ts';

export interface Slot {
  section: Section;
  element: HTMLElement;
  tree?: Block[];
  /** Set once drawing its tree has failed. */
  hasFailed?: boolean;
  /** What it was last drawn from. Absent while it stands as source. */
  inputs?: unknown[];
  /** Starts the loads that its drawing asked for. */
  wants: (() => void)[];
}

export interface Slots {
  all: Slot[];
  /** Those that the browser lays out wherever they are. */
  laidOut: Set<Slot>;
  isComplete(): boolean;
  /** Puts the sections up to an offset in the page, and gives the last. */
  upTo(offset: number): Slot;
  /** Puts one more section in the page. */
  next(): Slot;
  /** A guess, in pixels. */
  heightOf(section: Section): number;
  isStale(slot: Slot): boolean;
  /** Whether it has to be drawn or laid out before it is seen. */
  isDue(slot: Slot): boolean;
  draw(slot: Slot): void;
  layOut(slot: Slot): void;
  /** Lets the browser skip it. With a height, it turns back into source. */
  release(slot: Slot, height?: number): void;
}

const LINE_HEIGHT = 22;
const CHARACTERS_TO_WRAP = 250;

function asSource(text: string, { start, end }: Section, height: number): HTMLElement {
  const element = document.createElement('section');
  const source = element.appendChild(document.createElement('span'));
  source.dataset.at = String(start);
  source.textContent = text.slice(start, end);
  element.style.containIntrinsicHeight = `auto ${height}px`;
  element.className = 'waiting';
  return element;
}

export function createSlots(studio: Studio): Slots {
  const { view, marks, loads } = studio;
  const { text, lines, parsed } = view;
  const all: Slot[] = [];
  const laidOut = new Set<Slot>();

  function heightOf({ start, end }: Section): number {
    const rows = lines.lineOf(end) - lines.lineOf(start) + (end - start) / CHARACTERS_TO_WRAP;
    return Math.round(rows * LINE_HEIGHT);
  }

  function upTo(offset: number): Slot {
    const last = parsed.indexAt(offset);
    for (const section of parsed.sections.slice(all.length, last + 1)) {
      const element = view.element.appendChild(asSource(text, section, heightOf(section)));
      all.push({ section, element, wants: [] });
    }
    return all[last];
  }

  function inputsOf({ section }: Slot): unknown[] {
    const proposals = JSON.stringify(proposalsIn(marks, section));
    return [marks.asSource, marks.changes, marks.findings, marks.folds, proposals, loads.stamp()];
  }

  const isStale = (slot: Slot): boolean =>
    inputsOf(slot).some((input, index) => input !== slot.inputs?.[index]);

  function treeOf(slot: Slot): Block[] {
    if (marks.asSource || slot.hasFailed) return [sourceBlock(text, slot.section)];
    slot.tree ??= parsed.tree(slot.section);
    return slot.tree;
  }

  /** Whatever goes wrong, the text is shown: as lines of source, or else bare. */
  function draw(slot: Slot): void {
    if (!isStale(slot)) return;
    try {
      drawTree(slot);
    } catch (error) {
      reportError(error);
      reset(slot, heightOf(slot.section));
      slot.element.classList.toggle('near', laidOut.has(slot));
      if (slot.hasFailed) drawBare(slot);
      slot.hasFailed = true;
      draw(slot);
    }
  }

  function drawBare(slot: Slot): void {
    const source = slot.element.firstElementChild as HTMLElement;
    const bare = source.textContent;
    const runs = [...invisibleRuns(bare)].map(({ start, end }) => spell(bare.slice(start, end)));
    if (runs.length > 0) source.dataset.shown = runs.join(' ');
    slot.inputs = inputsOf(slot);
  }

  function drawTree(slot: Slot): void {
    const { section, element } = slot;
    const tree = treeOf(slot);
    const isFront = section.kind === 'front';
    const isUnparsed = tree[0]?.tag === 'block' && !!tree[0].unparsed;
    const isPlain = marks.asSource || (isUnparsed && !isFront);
    keepingSelection(view, element, () => {
      if (element.classList.contains('waiting')) element.replaceChildren();
      const pen = createPen(studio, section);
      render(drawSection(pen, tree, isPlain), element);
      slot.inputs = inputsOf(slot);
      slot.wants = pen.wants;
    });
    element.classList.remove('waiting');
    element.classList.toggle('plain', isPlain);
    element.classList.toggle('front', isFront);
    element.classList.toggle('open', !!section.open);
    element.classList.toggle('continued', !!section.inside);
  }

  function layOut(slot: Slot): void {
    laidOut.add(slot);
    draw(slot);
    slot.element.classList.add('near');
  }

  function release(slot: Slot, height?: number): void {
    laidOut.delete(slot);
    slot.element.classList.remove('near');
    if (height !== undefined) reset(slot, height);
  }

  function reset(slot: Slot, height: number): void {
    const element = asSource(text, slot.section, height);
    slot.element.replaceWith(element);
    Object.assign(slot, { element, inputs: undefined, tree: undefined, wants: [] });
  }

  return {
    all,
    laidOut,
    isComplete: () => all.at(-1)?.section.end === text.length,
    upTo,
    next: () => upTo(all.at(-1)?.section.end ?? 0),
    heightOf,
    isStale,
    isDue: (slot) => !laidOut.has(slot) || isStale(slot),
    draw,
    layOut,
    release,
  };
}
