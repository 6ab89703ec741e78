// Has Mermaid draw a diagram in a frame with an opaque origin. What comes back is only ever shown
// as an image.

export interface Drawing {
  url: string;
  width: number;
  height: number;
}

export type Picture = Drawing | { error: string };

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

function pictureFrom(reply: Record<string, unknown> | undefined): Picture {
  if (typeof reply?.svg !== 'string') return { error: String(reply?.error) };
  return {
    url: `data:image/svg+xml,${encodeURIComponent(reply.svg.toWellFormed())}`,
    width: Math.ceil(Number(reply.width)),
    height: Math.ceil(Number(reply.height)),
  };
}

async function draw(text: string): Promise<Picture> {
  frame ??= openFrame();
  const element = await frame;
  const { port1, port2 } = new MessageChannel();
  element.contentWindow?.postMessage(text, '*', [port2]);
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      element.remove();
      frame = undefined;
      resolve({ error: 'The diagram took too long to draw.' });
    }, PATIENCE);
    port1.onmessage = ({ data }) => {
      clearTimeout(timer);
      resolve(pictureFrom(data));
    };
  });
}

export function drawDiagram(text: string): Promise<Picture> {
  const picture = queue.then(() => draw(text));
  queue = picture;
  return picture;
}
