// Loads the diagrams, formulas, images and colours of a whole document, however far from the
// screen. A browser that has been asked to print waits for nothing.
import type { Section } from '../markdown/sections.ts';
import { drawSection } from './draw-blocks.ts';
import { createPen, type Studio } from './pen.ts';
import { pause } from './schedule.ts';

const PICTURE = /mermaid|!\[|\$\$|\\\[|[`~] *math/i;
const LABELLED_FENCE = /(```|~~~) ?\w/;
/** Past this many sections with pictures, each waits until it is near the screen. */
const MOST_WITH_PICTURES = 200;

/** Makes the section's templates, to learn what they want, and puts nothing in the page. */
async function loadSection(studio: Studio, section: Section): Promise<void> {
  const pen = createPen({ ...studio, marks: { ...studio.marks, folds: [] } }, section);
  drawSection(pen, studio.view.parsed.tree(section), false);
  for (const want of pen.wants) await want();
}

export async function preload(studio: Studio, signal: AbortSignal): Promise<void> {
  const { text, parsed } = studio.view;
  parsed.indexAt(text.length);
  const hasPicture = ({ kind, start, end }: Section): boolean =>
    kind === 'markdown' && PICTURE.test(text.slice(start, end));
  const hasCode = parsed.sections[0].kind !== 'markdown' || LABELLED_FENCE.test(text);
  if (hasCode) await studio.loads.fetchColours();
  for (const section of parsed.sections.filter(hasPicture).slice(0, MOST_WITH_PICTURES)) {
    await pause();
    if (signal.aborted) return;
    // A section that cannot be drawn is shown as source, which wants nothing.
    await loadSection(studio, section).catch(() => undefined);
  }
}
