// Paints highlights over the text. They change no element, so they cannot disturb a selection.
import type { Span } from '../../lib/text/types.ts';
import { rangeOf } from './places.ts';
import { type Highlights, LAYERS, type View } from './types.ts';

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

/** Gives a function that paints the highlights that touch `drawn`, in place of the last ones. */
export function createPainter(view: View): (highlights: Highlights, drawn: Span[]) => void {
  let painted: { layer: Highlight; range: StaticRange }[] = [];
  return (highlights, drawn) => {
    for (const { layer, range } of painted) layer.delete(range);
    const isDrawn = ({ start, end }: Span): boolean =>
      drawn.some((section) => end >= section.start && start <= section.end);
    painted = LAYERS.flatMap((name) =>
      (highlights[name] ?? [])
        .filter(isDrawn)
        .flatMap((span) => rangeOf(view, span) ?? [])
        // A live Range would cost time at every later change to the page.
        .map((range) => ({ layer: layerNamed(name), range: new StaticRange(range) })),
    );
    if (painted.length > 0) styleRuns(view);
    for (const { layer, range } of painted) layer.add(range);
  };
}
