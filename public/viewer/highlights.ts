// Paints highlights over the text. They change no element, so they cannot disturb a selection.
import type { Span } from '../../lib/text/types.ts';
import { offsetBelow } from './heights.ts';
import { rangeOf } from './places.ts';
import type { Slot } from './slots.ts';
import { type Highlights, LAYERS, type View } from './types.ts';

const MANY = 60;
/** In pixels. Each scroll paints again, so this need only cover the way of one frame. */
const NEARBY = 100;
/** A line that begins above the screen may wrap far down it, and blank lines may follow that. */
const LINES_BACK = 4;

let inherits: boolean | undefined;

/**
 * Firefox does not pass a highlight's style down from an ancestor. Setting it on each run doubles
 * the time to style a section, so that is done only where it is needed.
 */
function styleRuns({ element }: View): void {
  const colour = (name: string): string =>
    getComputedStyle(element.children[0], `::highlight(${name})`).backgroundColor;
  inherits ??= colour('picked') !== colour('unstyled');
  element.classList.toggle('by-run', !inherits);
}

/** The browser has one highlight of each name, which all the viewers of a page share. */
function layerNamed(name: (typeof LAYERS)[number]): Highlight {
  const known = CSS.highlights.get(name);
  if (known) return known;
  const layer = new Highlight();
  layer.priority = LAYERS.indexOf(name);
  CSS.highlights.set(name, layer);
  return layer;
}

const touching =
  (sections: Span[]) =>
  ({ start, end }: Span): boolean =>
    sections.some((section) => end >= section.start && start <= section.end);

/** Chromium goes over every painted highlight at each letter that is typed anywhere. */
export function areMany(highlights: Highlights, drawn: Span[]): boolean {
  const all = LAYERS.flatMap((name) => highlights[name] ?? []);
  return all.length > MANY && all.filter(touching(drawn)).length > MANY;
}

/** The parts of `drawn` whose lines are on the screen, or nearly. */
export function inSight(view: View, slots: Slot[], drawn: Span[]): Span[] {
  const { lines } = view;
  const lineAt = (y: number): number => lines.lineOf(offsetBelow(view, slots, y));
  const seen = lines.span(Math.max(1, lineAt(-NEARBY) - LINES_BACK), lineAt(innerHeight + NEARBY));
  return drawn
    .map(({ start, end }) => ({ start: Math.max(start, seen.start), end: Math.min(end, seen.end) }))
    .filter(({ start, end }) => start <= end);
}

/** Gives a function that paints the highlights that touch `drawn`, in place of the last ones. */
export function createPainter(view: View): (highlights: Highlights, drawn: Span[]) => void {
  let painted: { layer: Highlight; range: StaticRange }[] = [];
  return (highlights, drawn) => {
    for (const { layer, range } of painted) layer.delete(range);
    painted = LAYERS.flatMap((name) =>
      (highlights[name] ?? [])
        .filter(touching(drawn))
        .flatMap((span) => rangeOf(view, span) ?? [])
        // A live Range would cost time at every later change to the page.
        .map((range) => ({ layer: layerNamed(name), range: new StaticRange(range) })),
    );
    if (painted.length > 0) styleRuns(view);
    for (const { layer, range } of painted) layer.add(range);
  };
}
