// What a section needs beyond its text: colours, images and diagrams. Each loads once, when the section comes near.
import type { Picture } from '../diagrams/diagrams.ts';
import type { Branch } from '../markdown/tree.ts';
import { get } from '../session.ts';
import { state, update } from '../state.ts';

/** What a section asks for while it is drawn. */
export type Wants = (() => void)[];

const loaded = new Map<string, unknown>();
const coloured = new WeakSet<Branch>();
const darkness = matchMedia('(prefers-color-scheme: dark)');

export const redraw = (): void => update({ loads: state.loads + 1 });
darkness.addEventListener('change', redraw);

function once<T>(wants: Wants, key: string, load: () => Promise<T>): T | undefined {
  wants.push(async () => {
    if (loaded.has(key)) return;
    loaded.set(key, undefined);
    loaded.set(key, await load().catch(() => undefined));
    redraw();
  });
  return loaded.get(key) as T | undefined;
}

export function applyColours(wants: Wants, block: Branch): void {
  if (
    !block.name ||
    /^(text|txt|plain|plaintext|mermaid)$/i.test(block.name) ||
    coloured.has(block)
  )
    return;
  const colours = once(wants, 'colours', () => import('./colours.ts'));
  colours?.colour(state.review.text, block);
  if (colours) coloured.add(block);
}

export function diagram(wants: Wants, text: string): Picture | undefined {
  const dark = darkness.matches;
  return once(wants, `diagram ${dark} ${text}`, async () =>
    (await import('../diagrams/diagrams.ts')).drawDiagram(text, dark),
  );
}

/** A local image as a data: URL. A blob: URL would let an SVG that is opened in a tab share the page's origin. */
export function image(wants: Wants, { url = '', at }: Branch): string | undefined {
  if (at === undefined || /^([a-z][\w+.-]+:|\/\/)/i.test(url)) return undefined;
  return once(wants, `image ${url}`, async () => {
    const blob = await (await get(`image?0.${at}`)).blob();
    if (!blob.type.startsWith('image/')) return undefined;
    const reader = new FileReader();
    reader.readAsDataURL(blob);
    await new Promise((resolve) => reader.addEventListener('loadend', resolve));
    return reader.result as string;
  });
}
