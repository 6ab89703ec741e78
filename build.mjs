// Builds dist/: the command, and the page that it serves.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeSbom } from './sbom.mjs';

const FIRST_SCREEN_BUDGET = 150_000;

process.chdir(dirname(fileURLToPath(import.meta.url)));
// A fresh clone has no dev dependencies, and neither has `npm install -g git+<url>` when it runs this file.
if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --include=dev --ignore-scripts --prefix .', { stdio: ['ignore', 2, 2] });
}
const esbuild = await import('esbuild');

const read = (path) => readFileSync(path, 'utf8');
const hash = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
const fill = (template, parts) => read(template).replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
const metafiles = [];

async function bundle(options) {
  const result = await esbuild.build({ bundle: true, metafile: true, logLevel: 'warning', ...options });
  metafiles.push(result.metafile);
  return result.outputFiles?.[0].text.trim();
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/public', { recursive: true });

const browser = {
  format: 'esm',
  target: ['chrome120', 'firefox140', 'safari17.4'],
  minify: true,
  legalComments: 'none',
  // micromark's own decoder writes to innerHTML in a browser.
  alias: { 'decode-named-character-reference': './public/markdown/entity.ts' },
  plugins: [
    {
      name: 'load each import() on demand, as a bundle of its own',
      setup: (build) =>
        build.onResolve({ filter: /\.ts$/ }, ({ kind, path }) =>
          kind === 'dynamic-import' ? { path: path.replace(/.*\/(.*)\.ts$/, './$1.js'), external: true } : undefined,
        ),
    },
  ],
};
const inline = (entry, format) => bundle({ ...browser, entryPoints: [entry], format, write: false });

const [boot, style, frame] = await Promise.all([
  inline('public/boot.ts', 'iife'),
  inline('public/styles/index.css'),
  inline('public/diagrams/frame.ts', 'iife'),
  bundle({
    ...browser,
    outdir: 'dist/public',
    entryNames: '[name]',
    entryPoints: [
      'public/app.ts',
      'public/rounds/changes.ts',
      'public/document/colours.ts',
      'public/diagrams/diagrams.ts',
      'public/markdown/entities.ts',
      'public/findings/findings.ts',
    ],
  }),
]);
// Inside a script element, these two would end it or change how it is read.
const mermaid = read('node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js').replace(/<(?=!--|\/script)/gi, '\\x3C');
const script = (code) => `<script>${code}</script>`;
writeFileSync(
  'dist/public/index.html',
  fill('public/index.html', { boot: script(boot), style: `<style>${style}</style>` }),
);
writeFileSync(
  'dist/public/diagram.html',
  fill('public/diagrams/frame.html', { scripts: script(mermaid) + script(frame) }),
);

const firstScreen = statSync('dist/public/index.html').size + statSync('dist/public/app.js').size;
if (firstScreen > FIRST_SCREEN_BUDGET) {
  throw new Error(`The first screen loads ${firstScreen} bytes, and its budget is ${FIRST_SCREEN_BUDGET}.`);
}

const hashes = { pageScript: hash(boot), pageStyle: hash(style), diagramScripts: `${hash(mermaid)} ${hash(frame)}` };
const node = { platform: 'node', target: 'node20', charset: 'utf8' };
const command = {
  ...node,
  entryPoints: ['lib/cli.ts'],
  format: 'cjs',
  // Node reads ASCII sooner.
  charset: 'ascii',
  sourcemap: true,
  define: { INLINE: JSON.stringify(hashes) },
};
const withoutOtherCommands = {
  name: 'leave out all commands but plan and open',
  setup: (build) =>
    build.onResolve({ filter: /\.ts$/ }, ({ importer, path }) =>
      importer.endsWith('table.ts') && path !== './document.ts' ? { external: true } : undefined,
    ),
};
await bundle({ ...command, outfile: 'dist/cli.cjs' });
await bundle({ ...command, outfile: 'dist/plan.cjs', plugins: [withoutOtherCommands] });
await bundle({
  ...node,
  entryPoints: {
    'adapter-sdk': 'lib/agents/sdk.ts',
    'experimental/aider': 'lib/agents/aider/index.ts',
    'experimental/pi': 'lib/agents/pi/index.ts',
  },
  outdir: 'dist',
  outExtension: { '.js': '.mjs' },
  format: 'esm',
  sourcemap: true,
});
cpSync('lib/agents/aider', 'dist/experimental', {
  recursive: true,
  filter: (path) => !/(\.ts|__pycache__)$/.test(path),
});
writeSbom(metafiles);
