// Has Mermaid draw a diagram in a frame with an opaque origin. What comes back is only ever shown as an image.

/** Either `url` or `error`. A `partial` drawing leaves out something that the agent will read. */
export interface Picture {
  url?: string;
  error?: string;
  partial?: boolean;
}

const PATIENCE = 30_000;

let frame: Promise<HTMLIFrameElement> | undefined;
let queue: Promise<unknown> = Promise.resolve();

function openFrame(): Promise<HTMLIFrameElement> {
  const element = Object.assign(document.createElement('iframe'), {
    className: 'sandbox',
    title: 'Diagram sandbox',
    inert: true,
  });
  element.sandbox.add('allow-scripts');
  element.src = 'diagram.html';
  document.body.append(element);
  return new Promise((resolve) => element.addEventListener('load', () => resolve(element)));
}

/** Mermaid keeps only the last label of a node, as in `A[drop the table]` and then `A[Start]`. */
function showsLabels(svg: string, text: string): boolean {
  const drawn = svg.replace(/<style>.*?<\/style>|<[^>]*>|\s/gs, '');
  const labels =
    text.match(/\[[^[\]]*\]|\([^()]*\)|\{[^{}\n]*\}|"[^"]*"|\|[^|\n]*\|(?=\s*\w)/g) ?? [];
  return (labels.join(' ').match(/(?<![&#\p{L}])\p{L}{3,}/gu) ?? []).every((word) =>
    drawn.includes(word),
  );
}

async function draw(text: string, dark: boolean): Promise<Picture> {
  frame ??= openFrame();
  const element = await frame;
  const { port1, port2 } = new MessageChannel();
  element.contentWindow?.postMessage({ text, dark }, '*', [port2]);
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      element.remove();
      frame = undefined;
      resolve({ error: 'The diagram took too long to draw.' });
    }, PATIENCE);
    port1.onmessage = ({ data }) => {
      clearTimeout(timer);
      if (typeof data?.svg !== 'string') resolve({ error: String(data?.error) });
      else
        resolve({
          url: `data:image/svg+xml,${encodeURIComponent(data.svg.toWellFormed())}`,
          partial: !showsLabels(data.svg, text),
        });
    };
  });
}

export function drawDiagram(text: string, dark: boolean): Promise<Picture> {
  const picture = queue.then(() => draw(text, dark));
  queue = picture;
  return picture;
}
