// Imports run one way, and no file reaches itself. Imports of types and dynamic imports count too.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';

/** Each part, and the parts right below it. A part may import all that is below it, however far. */
const BELOW = {
  'public/app.ts': ['public/ui'],
  'public/ui': ['public/viewer', 'public/workers', 'public/boot.ts'],
  'public/workers': ['public/model'],
  'public/viewer': ['public/markdown'],
  'public/model': ['public/markdown'],
  'public/markdown': ['lib/review'],
  'public/boot.ts': [],
  'lib/cli.ts': ['lib/commands', 'package.json'],
  'lib/commands': ['lib/handoff', 'lib/install', 'lib/history', 'lib/output.ts'],
  'lib/handoff': ['lib/agents', 'lib/server', 'lib/prompt.ts'],
  'lib/install': ['lib/agents'],
  'lib/history': ['lib/sources', 'lib/result.ts', 'lib/log.ts'],
  'lib/sources': ['lib/input.ts', 'lib/system'],
  'lib/agents': ['lib/input.ts', 'lib/system', 'lib/log.ts'],
  'lib/server': ['lib/input.ts', 'lib/system', 'lib/settings.ts'],
  'lib/settings.ts': ['lib/log.ts'],
  'lib/output.ts': ['lib/system'],
  'lib/input.ts': ['lib/review'],
  'lib/result.ts': ['lib/review'],
  'lib/review': ['lib/text'],
  'lib/text': [],
  'lib/system': [],
  'lib/log.ts': [],
  'lib/prompt.ts': [],
  'package.json': [],
};

/** The page runs these too, so they need nothing of Node. */
const PURE = ['lib/review', 'lib/text'];

const IMPORT = /(?:^(?:import|export|\}) (?:[^'\n]* )?from |^import |\bimport\(\s*)'([^']+)'/gm;

const importsIn = (source) => [...source.matchAll(IMPORT)].map(([, name]) => name);

const partOf = (path) => path.split('/').slice(0, 2).join('/');

const allBelow = (part) => BELOW[part].flatMap((next) => [next, ...allBelow(next)]);

function read(path) {
  const names = importsIn(readFileSync(path, 'utf8'));
  return {
    files: names.filter((name) => name[0] === '.').map((name) => posix.join(path, '..', name)),
    packages: names.filter((name) => name[0] !== '.'),
  };
}

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`);

const IMPORTS = new Map(['lib', 'public'].flatMap(sourcesIn).map((path) => [path, read(path)]));

function cyclesIn(imports) {
  const cycles = [];
  const visited = new Set();
  function visit(path, trail) {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path].join(' → '));
    if (visited.has(path)) return;
    visited.add(path);
    for (const next of imports.get(path)?.files ?? []) visit(next, [...trail, path]);
  }
  for (const path of imports.keys()) visit(path, []);
  return cycles;
}

test('every form of import is seen, and so is a cycle', () => {
  const source = [
    "import { a } from 'a';",
    "import type { B } from 'b';",
    "import {\n  c,\n} from 'c';",
    "export type * from 'd';",
    "import 'e';",
    "const f = await import(\n  'f'\n);",
    "let g: import('g').G;",
  ];
  assert.deepEqual(importsIn(source.join('\n')), [...'abcdefg']);
  const imports = new Map(Object.entries({ a: { files: ['b'] }, b: { files: ['c', 'a'] } }));
  assert.deepEqual(cyclesIn(imports), ['a → b → a']);
});

test('each part imports only what is below it', () => {
  const upward = [...IMPORTS].flatMap(([path, { files }]) => {
    const part = partOf(path);
    assert.ok(part in BELOW, `${part} needs a place in this test.`);
    const allowed = [part, ...allBelow(part)];
    const others = files.filter((file) => !allowed.includes(partOf(file)));
    return others.map((file) => `${path} → ${file}`);
  });
  assert.deepEqual(upward, []);
});

test('no file is in a cycle of imports', () => {
  assert.deepEqual(cyclesIn(IMPORTS), []);
});

test('the pure parts import no package but diff, and nothing of Node', () => {
  const pure = [...IMPORTS].filter(([path]) => PURE.includes(partOf(path)));
  assert.deepEqual([...new Set(pure.flatMap(([, { packages }]) => packages))], ['diff']);
});
