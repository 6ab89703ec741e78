// One document in the page. It is given marks, and tells of events, so a page can have many.
//
// Each step first reads the layout (screen.ts, heights.ts) and then writes (slots.ts). The
// screen is drawn at once, and all else in idle time (schedule.ts).
import type { Doc } from '../../lib/review/types.ts';
import { type Lines, linesOf } from '../../lib/text/lines.ts';
import type { Span } from '../../lib/text/types.ts';
import { type Parsed, parseDocument } from '../markdown/document.ts';
import { offsetBelow, stopsIn, topOf } from './heights.ts';
import { areMany, createPainter, inSight } from './highlights.ts';
import { createLoads } from './loads.ts';
import type { Studio } from './pen.ts';
import { listenToPointer } from './pointer.ts';
import { preload } from './preload.ts';
import { cancelIdle, whenIdle } from './schedule.ts';
import { AIR, effortFor, leavesRoom, onScreen, planAround, readingLine } from './screen.ts';
import { select, selectionIn } from './selection.ts';
import { createSlots, type Slot } from './slots.ts';
import { steadily } from './steady.ts';
import type { Marks, Selected, Stop, ViewerEvent, ViewerOptions } from './types.ts';
import { uncover } from './uncover.ts';

export interface Viewer {
  lines: Lines;
  parsed: Parsed;
  /** They are drawn at the next `refresh` or `reveal`, or in idle time. */
  setMarks(marks: Partial<Marks>): void;
  /** Draws about this many pixels from the start, without measuring. Gives how many are left. */
  begin(pixels: number): number;
  /** Puts text in the page until a time of `performance.now()`, and says whether all is there. */
  fill(until?: number): boolean;
  /** Draws what is on the screen. Call it after a scroll, a resize or new marks. */
  refresh(): void;
  /** Scrolls an offset to a height in the window. Without one, only if it is out of sight. */
  reveal(offset: number, y?: number): void;
  /** Draws the text at an offset in idle time, because a jump to it is likely. */
  expect(offset: number): void;
  /** Loads what far sections need, ahead of a print. */
  loadAll(): Promise<void>;
  /** All stays drawn until `resume`, since a browser may run other work before it prints. */
  beginPrinting(): void;
  endPrinting(): void;
  /** Selects text that has been revealed. */
  select(span: Span): void;
  selection(): Selected | undefined;
  topOf(offset: number): number;
  offsetBelow(y: number): number;
  /** The first stop after a line, or the last one before it. */
  stopFrom(line: number, by: 1 | -1): Stop | undefined;
  destroy(): void;
}

/** Shared, so that having none is never taken for a change. */
export const NONE: never[] = [];

export function createViewer(
  { text, lang }: Doc,
  element: HTMLElement,
  options: ViewerOptions = {},
): Viewer {
  const { effort = effortFor(text.length), canFollow = () => false } = options;
  const lines = linesOf(text);
  const parsed = parseDocument(text, lang);
  const view = { element, text, lines, parsed };
  const life = new AbortController();
  const marks: Marks = {
    changes: NONE,
    findings: NONE,
    folds: NONE,
    proposals: NONE,
    highlights: {},
    asSource: false,
  };
  const emit = (event: ViewerEvent): void => options.onEvent?.(event);
  const loads = createLoads(text, options, later);
  const studio: Studio = { view, marks, loads, emit, canFollow };
  const slots = createSlots(studio);
  const paintOver = createPainter(view);
  let expected: Slot[] = [];
  let isPrinting = false;

  function paint(): void {
    const drawn = [...slots.laidOut].map(({ section }) => section);
    paintOver(
      marks.highlights,
      areMany(marks.highlights, drawn) ? inSight(view, slots.all, drawn) : drawn,
    );
  }

  const layOut = (slot: Slot): void => steadily(slots, () => slots.layOut(slot));

  function drawScreen(): void {
    for (;;) {
      const due = onScreen(slots.all).find(slots.isDue);
      if (due) layOut(due);
      else if (!slots.isComplete() && leavesRoom(slots.all)) slots.next();
      else return;
    }
  }

  function drawAround(): boolean {
    if (!element.isConnected || isPrinting) return false;
    const plan = planAround(slots, effort, expected);
    for (const want of plan.near.flatMap((slot) => slot.wants.splice(0))) want();
    if (!plan.layOut && !plan.draw && plan.release.length === 0) return false;
    steadily(slots, () => {
      for (const { slot, height } of plan.release) slots.release(slot, height);
      if (plan.layOut) slots.layOut(plan.layOut);
      if (plan.draw) slots.draw(plan.draw);
    });
    if (!plan.draw) {
      paint();
      emit({ type: 'drawn' });
    }
    return true;
  }

  function later(): void {
    if (!life.signal.aborted) whenIdle(drawAround);
  }

  function refresh(): void {
    drawScreen();
    paint();
    later();
  }

  function reveal(offset: number, y?: number): void {
    const slot = slots.upTo(offset);
    // A jump needs nothing kept steady.
    if (y === undefined) layOut(slot);
    else slots.layOut(slot);
    if (y === undefined) uncover(view, offset);
    const top = topOf(view, offset);
    const isInSight = top >= readingLine() - AIR && top < innerHeight * 0.75;
    // Drawing what comes into view can move the text, so it takes two goes.
    const goes = y === undefined && isInSight ? 0 : 2;
    for (let go = 0; go < goes; go++) {
      scrollBy(0, topOf(view, offset) - (y ?? innerHeight / 3));
      drawScreen();
    }
    refresh();
  }

  function stopFrom(line: number, by: 1 | -1): Stop | undefined {
    let offset = lines.span(Math.max(1, Math.min(lines.count, line))).start;
    do {
      const slot = slots.upTo(offset);
      layOut(slot);
      const stops = stopsIn(slot.element);
      if (by === -1) stops.reverse();
      const stop = stops.find(({ first }) => (first - line) * by > 0);
      if (stop) return stop;
      offset = by === 1 ? slot.section.end : slot.section.start - 1;
    } while (offset >= 0 && offset < text.length);
    return undefined;
  }

  element.classList.add('viewer');
  slots.next();
  listenToPointer(studio, life.signal);

  return {
    lines,
    parsed,
    setMarks(changed) {
      Object.assign(marks, changed);
      if (effort !== 'source' || slots.laidOut.size > 0) later();
    },
    begin(pixels) {
      let left = pixels;
      for (let slot = slots.all[0]; ; slot = slots.next()) {
        slots.layOut(slot);
        left -= slots.heightOf(slot.section);
        if (left <= 0 || slots.isComplete()) return left;
      }
    },
    fill(until = Number.POSITIVE_INFINITY) {
      while (!slots.isComplete() && performance.now() < until) slots.next();
      if (effort !== 'source') later();
      return slots.isComplete();
    },
    refresh,
    reveal,
    expect(offset) {
      const index = slots.all.indexOf(slots.upTo(offset));
      expected = slots.all.slice(Math.max(0, index - 1), index + 2);
      later();
    },
    loadAll: () => preload(studio, life.signal),
    beginPrinting() {
      isPrinting = true;
      slots.upTo(text.length);
      for (const slot of slots.all) slots.layOut(slot);
      paintOver(marks.highlights, [{ start: 0, end: text.length }]);
    },
    endPrinting() {
      isPrinting = false;
      later();
    },
    select: (span) => select(view, span),
    selection: () => selectionIn(view),
    topOf: (offset) => topOf(view, offset),
    offsetBelow: (y) => offsetBelow(view, slots.all, y),
    stopFrom,
    destroy() {
      life.abort();
      cancelIdle(drawAround);
      paintOver({}, []);
      element.replaceChildren();
      element.classList.remove('viewer', 'by-run');
    },
  };
}
