// The static files, from a fixed table, and the policy that each runs under. None of them holds a
// document.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The CSP hashes of the inline scripts and styles, set by build.mjs. */
declare const INLINE: { pageScript: string; pageStyle: string; diagramScripts: string };

export const NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'";

const PAGE = [
  NOTHING,
  "frame-ancestors 'none'",
  `script-src 'self' ${INLINE.pageScript}`,
  `style-src 'self' ${INLINE.pageStyle}`,
  "connect-src 'self'",
  'img-src data:',
  "frame-src 'self'",
  "worker-src 'self'",
  "require-trusted-types-for 'script'",
  'trusted-types lit-html worker',
].join('; ');

// Mermaid runs with an opaque origin, and may load nothing.
const DIAGRAM = [
  NOTHING,
  "frame-ancestors 'self'",
  'sandbox allow-scripts',
  `script-src ${INLINE.diagramScripts}`,
  "style-src 'unsafe-inline'",
].join('; ');

const SCRIPTS = [
  'app',
  'chunk',
  'micromark',
  'later',
  'changes',
  'colours',
  'diagrams',
  'findings',
  'formulas',
  'tex',
];

const TABLE = new Map<string, [file: string, type: string, policy?: string]>([
  ['/', ['index.html', 'text/html', PAGE]],
  ['/later.css', ['later.css', 'text/css']],
  ['/diagram.html', ['diagram.html.gz', 'text/html', DIAGRAM]],
  ...SCRIPTS.map((name): [string, [string, string]] => [
    `/${name}.js`,
    [`${name}.js`, 'text/javascript'],
  ]),
]);

/** One copy of each, however many slow clients are reading it. */
const bodies = new Map<string, Buffer>();

export function asset(
  path: string,
): { body: Buffer; type: string; policy?: string; gzip: boolean } | undefined {
  const [file, type = '', policy] = TABLE.get(path) ?? [];
  if (!file) return undefined;
  const body = bodies.get(file) ?? readFileSync(join(__dirname, 'public', file));
  bodies.set(file, body);
  return { body, type, policy, gzip: file.endsWith('.gz') };
}
