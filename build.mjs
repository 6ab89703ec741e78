// Builds dist/: the command, and the page that it serves.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { writeSbom } from './sbom.mjs';

process.chdir(dirname(fileURLToPath(import.meta.url)));
// A fresh clone has no dev dependencies, and neither has `npm install -g git+<url>` when it
// runs this file.
if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --include=dev --ignore-scripts --prefix .', {
    stdio: ['ignore', 2, 2],
  });
}
const esbuild = await import('esbuild');

const read = (path) => readFileSync(path, 'utf8');
const hash = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
const fill = (template, parts) =>
  read(template).replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
const metafiles = [];

async function bundle(options) {
  const result = await esbuild.build({
    bundle: true,
    metafile: true,
    logLevel: 'warning',
    ...options,
  });
  metafiles.push(result.metafile);
  return result.outputFiles?.[0].text.trim();
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/public', { recursive: true });

const onDemand = {
  name: 'load the diff, colours, diagrams and formulas as bundles of their own',
  setup: (build) =>
    build.onResolve({ filter: /\/(changes|colours|diagrams|formulas)\.ts$/ }, ({ kind, path }) =>
      kind === 'dynamic-import'
        ? { path: `./${basename(path, '.ts')}.js`, external: true }
        : undefined,
    ),
};

const parserApart = {
  name: 'load micromark from a bundle of its own',
  setup: (build) =>
    build.onResolve({ filter: /\/micromark\.ts$/ }, () => ({
      path: './micromark.js',
      external: true,
    })),
};

const browser = {
  format: 'esm',
  target: ['chrome123', 'firefox140', 'safari17.5'],
  minify: true,
  legalComments: 'none',
  // micromark decodes character references by a table in a worker, and by innerHTML in a page.
  conditions: ['worker'],
  plugins: [onDemand],
};
const inline = (entry, format) =>
  bundle({ ...browser, entryPoints: [entry], format, write: false });

const [boot, style, frame] = await Promise.all([
  inline('public/boot.ts', 'iife'),
  inline('public/styles/index.css'),
  inline('public/viewer/diagrams/frame.ts', 'iife'),
  // This gives app.js, later.js, and chunk.js with what they share.
  bundle({
    ...browser,
    entryPoints: ['public/app.ts'],
    outdir: 'dist/public',
    splitting: true,
    chunkNames: '[name]',
    plugins: [onDemand, parserApart],
  }),
  bundle({
    ...browser,
    // Chromium then compiles all of it on another thread while it arrives. That pays here, where
    // the first screen runs most of the functions, and not for the page's own script.
    banner: { js: '//# allFunctionsCalledOnLoad' },
    entryPoints: ['public/markdown/micromark.ts'],
    outdir: 'dist/public',
  }),
  bundle({
    ...browser,
    outdir: 'dist/public',
    entryNames: '[name]',
    entryPoints: [
      'public/styles/later.css',
      'public/workers/changes.ts',
      'public/viewer/colours.ts',
      'public/viewer/diagrams/diagrams.ts',
      'public/viewer/formulas.ts',
      'public/workers/findings.ts',
      'public/workers/tex.ts',
    ],
  }),
]);
// Inside a script element, these two would end it or change how it is read.
const mermaid = read('node_modules/mermaid/dist/mermaid.min.js').replace(
  /<(?=!--|\/script)/gi,
  '\\x3C',
);
const script = (code) => `<script>${code}</script>`;
writeFileSync(
  'dist/public/index.html',
  fill('public/index.html', { boot: script(boot), style: `<style>${style}</style>` }),
);
writeFileSync(
  'dist/public/diagram.html.gz',
  gzipSync(fill('public/viewer/diagrams/frame.html', { scripts: script(mermaid) + script(frame) })),
);

const hashes = {
  pageScript: hash(boot),
  pageStyle: hash(style),
  diagramScripts: `${hash(mermaid)} ${hash(frame)}`,
};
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
const withCommands = (isWanted) => ({
  name: 'leave out the other commands',
  setup: (build) =>
    build.onResolve({ filter: /\.ts$/ }, ({ importer, path }) =>
      importer.endsWith('table.ts') && !isWanted(path) ? { external: true } : undefined,
    ),
});
const only = (...files) => withCommands((path) => files.includes(path));
// These alone load jsonc-parser. Its `main` is a UMD file, which cannot be bundled.
const SETUP = ['./install.ts', './doctor.ts'];
await bundle({
  ...command,
  outfile: 'dist/setup.cjs',
  mainFields: ['module'],
  plugins: [only(...SETUP)],
});
await bundle({
  ...command,
  outfile: 'dist/cli.cjs',
  plugins: [withCommands((path) => !SETUP.includes(path))],
});

/** `parts` maps the name of a bundle to its entry point, which `import()` then loads from there. */
const apart = (parts) => ({
  name: 'load some parts from bundles of their own',
  setup: (build) =>
    build.onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) => {
      const isEntry = (name) => resolve(parts[name]) === resolve(resolveDir, path);
      const name = kind === 'dynamic-import' && Object.keys(parts).find(isEntry);
      return name ? { path: `./${name}.cjs`, external: true } : undefined;
    }),
});
const required = { supported: { 'dynamic-import': false } };
// Node compiles all of a bundle before it starts, and none of these is needed for the link.
const LATER = {
  routes: 'lib/server/routes.ts',
  result: 'lib/result.ts',
  history: 'lib/history/rounds.ts',
  several: 'lib/sources/several.ts',
  previous: 'lib/sources/previous.ts',
};
// Codex runs its hook after every turn, and most turns have no plan to review.
const HOOK_PARTS = { 'hook-review': 'lib/commands/hook-review.ts' };
for (const agent of ['claude', 'gemini', 'opencode', 'copilot']) {
  HOOK_PARTS[`hook-${agent}`] = `lib/agents/${agent}/hook.ts`;
}
await bundle({
  ...command,
  ...required,
  outfile: 'dist/plan.cjs',
  plugins: [only('./document.ts'), apart(LATER)],
});
await bundle({
  ...command,
  ...required,
  outfile: 'dist/hook.cjs',
  plugins: [only('./hook.ts'), apart(HOOK_PARTS)],
});
await bundle({
  ...command,
  ...required,
  entryPoints: { ...LATER, ...HOOK_PARTS },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  plugins: [apart(LATER)],
});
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
