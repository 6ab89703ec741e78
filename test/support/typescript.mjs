// Lets tests import the TypeScript source:
// node --import ./test/support/typescript.mjs --test <file>
import { readFileSync } from 'node:fs';
import module from 'node:module';
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import { transformSync } from 'esbuild';

// Node 20 has only `register`, which Node 26 warns against.
if (module.registerHooks) module.registerHooks({ load });
else if (isMainThread) module.register(import.meta.url);

export function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url, context);
  const sourcefile = fileURLToPath(url);
  const options = {
    loader: 'ts',
    format: 'esm',
    target: 'node20',
    sourcemap: 'inline',
    sourcefile,
  };
  const { code } = transformSync(readFileSync(sourcefile, 'utf8'), options);
  return { format: 'module', source: code, shortCircuit: true };
}
