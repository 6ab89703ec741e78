// A document that tries to run script and to fetch from a server that the test watches.
import { once } from 'node:events';
import { createServer } from 'node:http';

export async function hostileDocument(t) {
  const contacts = [];
  const server = createServer((_, response) => response.end()).on('connection', () =>
    contacts.push('connected'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const run = `fetch('${url}/ran');top.ran=1`;
  const diagram = (source) => `\`\`\`mermaid\n${source}\n\`\`\``;
  const diagrams = [
    `%%{init: {"securityLevel": "loose", "htmlLabels": true, "themeCSS": "@import url(${url}/css); .node { fill: url(${url}/fill) }"}}%%\ngraph LR\nA["<img src='${url}/label' onerror=${run}>"] --> B\nclick A "javascript:${run}"`,
    `graph LR\nA@{ img: "${url}/shape", label: "x" } --> B\nclick B href "${url}/click"`,
    `sequenceDiagram\nparticipant A\nlink A: x @ ${url}/link\nA->>A: <script>${run}</script>`,
    `---\nconfig:\n  fontFamily: "x; background: url(${url}/font)"\n---\ngraph LR\nA["<iframe src='${url}/frame'></iframe><meta http-equiv='refresh' content='0;${url}/go'><link rel='preconnect' href='${url}'>"]`,
  ];
  const text = [
    `# <img src=x onerror="${run}">`,
    ...diagrams.map(diagram),
    `<script>${run}</script> <iframe src="${url}/frame"></iframe> <link rel="stylesheet" href="${url}/css">`,
    `[one](javascript:${run}) [two]( JaVaScRiPt:top.ran=1) [three](&#106;avascript:top.ran=1) <javascript:top.ran=1> [four](data:text/html,x)`,
    `![remote](${url}/a.png) ![bare](${url.slice(5)}/b.png) ![ref][r] ![data](data:image/svg+xml,x)`,
    `[r]: ${url}/c.png`,
    `\`\`\`"><script>${run}</script>\nx\n\`\`\``,
  ].join('\n\n');
  return { text, contacts, diagrams: diagrams.length };
}

/** Runs in the page: clicks all that looks like a link, and reports what is alive. */
export function provoke() {
  for (const link of document.querySelectorAll('main .link')) link.click();
  const frame = document.querySelector('iframe');
  return {
    ran: window.ran ?? false,
    alive: document.querySelectorAll(
      'main :is(script, iframe, link, a:not([href^="http:"]), img:not(.picture > img))',
    ).length,
    sandbox: frame.getAttribute('sandbox'),
    reachable: frame.contentDocument !== null,
  };
}

export const HARMLESS = { ran: false, alive: 0, sandbox: 'allow-scripts', reachable: false };
