// Runs beside Mermaid in the sandboxed frame: a diagram's text comes in, and SVG or an error goes
// back.

import { centre, makeLegible } from './labels.ts';

declare const mermaid: {
  initialize(config: object): void;
  render(id: string, text: string): Promise<{ svg: string }>;
};

const FONT = 'system-ui, sans-serif';
const INK = '#1c2026';
const TINTS = ['#dde3fb', '#d9f2e0', '#fdeec4', '#eadffb', '#d5f0f4', '#fbdfe0'];

/** The colours of the branches of a mind map, and of the columns of a timeline. */
const branches = Array.from({ length: 12 }, (_, index) => [
  [`cScale${index}`, TINTS[index % TINTS.length]],
  [`cScaleLabel${index}`, INK],
]);

/** Light in both themes: a diagram's own colours are chosen for white paper. */
const COLOURS = {
  primaryColor: '#eef1fd',
  primaryBorderColor: '#8fa0e6',
  primaryTextColor: INK,
  lineColor: '#656d78',
  secondaryColor: '#f3f4f6',
  tertiaryColor: '#f8f9fa',
  background: '#ffffff',
  edgeLabelBackground: '#ffffff',
  noteBkgColor: '#fff4d6',
  noteTextColor: INK,
  git0: TINTS[0],
  gitBranchLabel0: INK,
  ...Object.fromEntries(branches.flat()),
};

const CONFIG = {
  startOnLoad: false,
  securityLevel: 'strict',
  htmlLabels: false,
  suppressErrorRendering: true,
  secure: [
    'secure',
    'securityLevel',
    'startOnLoad',
    'maxTextSize',
    'maxEdges',
    'suppressErrorRendering',
    'htmlLabels',
  ],
  theme: 'base',
  fontFamily: FONT,
  themeVariables: { ...COLOURS, fontFamily: FONT, fontSize: '14px' },
  flowchart: { rankSpacing: 36, nodeSpacing: 36, padding: 10 },
  sequence: { actorMargin: 24, width: 110, height: 44, diagramMarginX: 8 },
};

/** Labels are never HTML, so Mermaid would print these. */
const STYLE_TAGS = /<\/?(b|strong|i|em|u|code|small)>/gi;

/** Mermaid writes HTML, and an image must be XML with a size of its own. */
function asImage(markup: string): { svg: string; width: number; height: number } {
  const page = new DOMParser().parseFromString(markup, 'text/html');
  const root = document.body.appendChild(page.querySelector('svg') as SVGSVGElement);
  for (const node of root.querySelectorAll('.node')) makeLegible(node);
  for (const label of root.querySelectorAll<SVGGElement>('.mindmap-node > .label')) centre(label);
  root.remove();
  const { width, height } = root.viewBox.baseVal;
  root.setAttribute('width', String(width));
  root.setAttribute('height', String(height));
  root.removeAttribute('style');
  return { svg: new XMLSerializer().serializeToString(root), width, height };
}

let count = 0;

addEventListener('message', async ({ source, data: text, ports: [reply] }) => {
  if (source !== parent) return;
  try {
    mermaid.initialize(CONFIG);
    const { svg } = await mermaid.render(`diagram-${count++}`, text.replace(STYLE_TAGS, ''));
    reply.postMessage(asImage(svg));
  } catch (error) {
    reply.postMessage({ error: String((error as Error).message ?? error) });
  }
});
