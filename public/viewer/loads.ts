// What a section needs beyond its text: colours, formulas, images and diagrams. Each loads once,
// when its section comes near the screen, or else after the first screen (preload.ts).
import type { CodeBlock, Link } from '../markdown/tree.ts';
import type { Restarts } from './colours.ts';
import type { Picture } from './diagrams/diagrams.ts';
import type { ViewerOptions } from './types.ts';

/** A section's drawing adds to this what it would like to have. */
export type Wants = (() => Promise<void>)[];

export interface Loads {
  /** Changes whenever something has arrived that would be drawn. */
  stamp(): string;
  colour(wants: Wants, block: CodeBlock): void;
  /** Fetches the script that colours code, before any block wants it. */
  fetchColours(): Promise<void>;
  diagram(wants: Wants, source: string): Picture | undefined;
  formula(wants: Wants, block: CodeBlock): HTMLElement | undefined;
  /** A local image's `data:` URL. */
  image(wants: Wants, link: Link): string | undefined;
}

const UNCOLOURED = /^(text|txt|plain|plaintext|mermaid|math)$/i;
const REMOTE = /^([a-z][\w+.-]+:|\/\/)/i;

/** A `blob:` URL would let an SVG that is opened in a tab share the page's origin. */
async function dataUrlOf(blob: Blob): Promise<string | undefined> {
  if (!blob.type.startsWith('image/')) return undefined;
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  return reader.result as string;
}

export function createLoads(text: string, options: ViewerOptions, arrived: () => void): Loads {
  const loaded = new Map<string, unknown>();
  const loading = new Map<string, Promise<void>>();
  const coloured = new WeakSet<CodeBlock>();
  const restarts: Restarts = new Map();
  const held: HTMLImageElement[] = [];
  let arrivals = 0;

  /** A new `<img>` is ready at once, in time for a print, only while another holds its picture. */
  async function hold(url: string): Promise<void> {
    const image = Object.assign(new Image(), { src: url });
    held.push(image);
    await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
  }

  function once<T>(wants: Wants, key: string, load: () => Promise<T>): T | undefined {
    async function start(): Promise<void> {
      loaded.set(key, await load().catch(() => undefined));
      arrivals++;
      arrived();
    }
    wants.push(async () => {
      if (!loading.has(key)) loading.set(key, start());
      await loading.get(key);
    });
    return loaded.get(key) as T | undefined;
  }

  const colourer = (wants: Wants) => once(wants, 'colours', () => import('./colours.ts'));

  return {
    stamp: () => String(arrivals),
    colour(wants, block) {
      if (!block.language || UNCOLOURED.test(block.language) || coloured.has(block)) return;
      const colours = colourer(wants);
      colours?.colour(text, block, restarts);
      if (colours) coloured.add(block);
    },
    fetchColours() {
      const wants: Wants = [];
      colourer(wants);
      return wants[0]();
    },
    diagram(wants, source) {
      return once(wants, `diagram ${source}`, async () => {
        const { drawDiagram } = await import('./diagrams/diagrams.ts');
        const picture = await drawDiagram(source);
        if ('url' in picture) await hold(picture.url);
        return picture;
      });
    },
    formula(wants, { tex, start }) {
      const { typeset } = options;
      if (!typeset || !tex?.trim()) return undefined;
      return once(wants, `formula ${start}`, async () => {
        const [{ drawFormula }, nodes] = await Promise.all([import('./formulas.ts'), typeset(tex)]);
        return drawFormula(nodes);
      });
    },
    image(wants, { url, urlAt }) {
      const { loadImage } = options;
      if (!loadImage || urlAt === undefined || REMOTE.test(url)) return undefined;
      return once(wants, `image ${url}`, async () => {
        const data = await dataUrlOf(await loadImage(urlAt));
        if (data) await hold(data);
        return data;
      });
    },
  };
}
