// Runs beside Mermaid in the sandboxed frame: a diagram's text comes in, and SVG or an error goes back.

declare const mermaid: {
  initialize(config: object): void;
  render(id: string, text: string): Promise<{ svg: string }>;
};

const PALETTES = {
  light: {
    primaryColor: '#eef1fd',
    primaryBorderColor: '#8fa0e6',
    primaryTextColor: '#1c2026',
    lineColor: '#656d78',
    secondaryColor: '#f3f4f6',
    tertiaryColor: '#f8f9fa',
    background: '#ffffff',
    edgeLabelBackground: '#ffffff',
    noteBkgColor: '#fff4d6',
    noteTextColor: '#1c2026',
  },
  dark: {
    primaryColor: '#262d45',
    primaryBorderColor: '#6678c4',
    primaryTextColor: '#dfe2e7',
    lineColor: '#9aa2ae',
    secondaryColor: '#2a2e36',
    tertiaryColor: '#1d2026',
    background: '#16181d',
    edgeLabelBackground: '#16181d',
    noteBkgColor: '#382d14',
    noteTextColor: '#dfe2e7',
  },
};

let count = 0;

addEventListener('message', async ({ source, data: { text, dark }, ports: [reply] }) => {
  if (source !== parent) return;
  try {
    mermaid.initialize({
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
      fontFamily: 'system-ui, sans-serif',
      themeVariables: {
        ...PALETTES[dark ? 'dark' : 'light'],
        darkMode: dark,
        fontFamily: 'system-ui, sans-serif',
        fontSize: '14px',
      },
    });
    const { svg } = await mermaid.render(`diagram-${count++}`, text);
    // Mermaid writes HTML, and an image must be XML with a size of its own.
    const root = new DOMParser()
      .parseFromString(svg, 'text/html')
      .querySelector('svg') as SVGSVGElement;
    const { width, height } = root.viewBox.baseVal;
    root.setAttribute('width', String(width));
    root.setAttribute('height', String(height));
    root.removeAttribute('style');
    reply.postMessage({ svg: new XMLSerializer().serializeToString(root) });
  } catch (error) {
    reply.postMessage({ error: String((error as Error).message ?? error) });
  }
});

export {};
