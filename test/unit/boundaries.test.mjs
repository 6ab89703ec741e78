// Holds the claims that SECURITY.md makes about the code's shape.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { test } from 'node:test';
import { filesIn } from '../support/command.mjs';

const read = (path) => readFileSync(path, 'utf8');
const codeLines = (path) =>
  read(path)
    .split('\n')
    .filter((line) => !/^\s*(\/\/|\/\*|\*|$)/.test(line));
const SOURCES = filesIn('lib')
  .filter((path) => path.endsWith('.ts'))
  .sort();
const holding = (pattern) => SOURCES.filter((path) => pattern.test(codeLines(path).join('\n')));
const sourcesOf = (bundle) =>
  JSON.parse(read(`${bundle}.map`)).sources.map((path) => relative('.', `dist/${path}`));

/** None of these can open a connection, but for node:http, whose use is checked below. */
const MODULES =
  'child_process crypto events fs fs/promises http module os path querystring readline timers/promises tty url util';

test('the bundles hold only our code and jsonc-parser, and load only known node: modules', () => {
  for (const bundle of filesIn('dist').filter((path) => path.endsWith('.cjs'))) {
    const libraries = sourcesOf(bundle)
      .filter((path) => !/^(lib\/|package\.json$|dist\/<define:)/.test(path))
      .map((path) => /node_modules\/([^/]+)/.exec(path)?.[1] ?? path);
    assert.deepEqual([...new Set(libraries)], bundle === 'dist/setup.cjs' ? ['jsonc-parser'] : []);
    for (const [, name] of read(bundle).matchAll(/\b(?:require|import)\("([^."][^"]*)"\)/g)) {
      assert.ok(
        MODULES.split(' ').some((known) => name === `node:${known}`),
        name,
      );
    }
  }
  const { dependencies, optionalDependencies, peerDependencies, devDependencies } = JSON.parse(
    read('package.json'),
  );
  assert.deepEqual({ ...dependencies, ...optionalDependencies, ...peerDependencies }, {});
  for (const version of Object.values(devDependencies)) assert.match(version, /^\d+\.\d+\.\d+$/);
});

test('listening, spawning, running git and writing each live in one module', () => {
  assert.deepEqual(holding(/^import (?!type).*'node:http'|\('node:http'\)|\.listen\(/m), [
    'lib/server/listener.ts',
  ]);
  // The plugin is text that `install` writes. It runs inside opencode, and starts our hook.
  assert.deepEqual(holding(/node:child_process/), [
    'lib/agents/opencode/plugin.ts',
    'lib/system/spawn.ts',
  ]);
  assert.deepEqual(holding(/\[\s*'git'/), ['lib/system/git.ts']);
  const changing =
    /\b(writeFile|appendFile|mkdir|mkdtemp|rename|rm|rmdir|unlink|chmod|l?chown|cp|copyFile|symlink|link|truncate|utimes)(Sync)?\(|createWriteStream|\bopen(Sync)?\([^)]*, (?!'r'\)|O_RDONLY \| O_NONBLOCK \| O_NOFOLLOW\))/;
  assert.deepEqual(holding(changing), ['lib/system/write.ts']);
  assert.deepEqual(holding(/\beval\(|\bFunction\(|shell: true/), []);
});

test('only commands write to stdout or know an exit code, and one module prompts', () => {
  const outside = (path) => !/^lib\/(commands\/|cli\.ts)/.test(path);
  assert.deepEqual(holding(/\/output\.ts'|process\.exit|exitCode/).filter(outside), []);
  assert.deepEqual(holding(/process\.stdout|\{ stdout \} = process|console\./), ['lib/output.ts']);
  assert.deepEqual(holding(/node:readline/), ['lib/prompt.ts']);
});

test('only commands listen for signals', () => {
  const listening = holding(/\bprocess\s*\.(on|once|addListener|prepend\w*Listener)\(/);
  assert.ok(listening.includes('lib/commands/stop.ts'));
  assert.deepEqual(
    listening.filter((path) => !path.startsWith('lib/commands/')),
    [],
  );
});

test('only submit opens a connection, and only doctor uses it', () => {
  assert.deepEqual(holding(/\bfetch\b|WebSocket|EventSource/), ['lib/commands/submit.ts']);
  assert.deepEqual(holding(/\/submit\.ts'/), ['lib/commands/doctor.ts', 'lib/commands/table.ts']);
  assert.match(
    read('lib/server/listener.ts'),
    /^import \{ createServer(, type \w+)* \} from 'node:http'/m,
  );
  assert.ok(!sourcesOf('dist/plan.cjs').includes('lib/commands/submit.ts'));
});

test('the reading order lists all that plan runs', () => {
  const rows = [...read('SECURITY.md').matchAll(/^\| \w+ \| `(lib\/\S+\.ts)` \|/gm)];
  // --help starts no review, and nothing is kept of program.ts but its imports.
  const aside = /^lib\/(commands\/help\.ts|system\/program\.ts)/;
  const sources = ['plan', 'routes', 'result', 'several', 'previous'].flatMap((name) =>
    sourcesOf(`dist/${name}.cjs`),
  );
  const run = [...new Set(sources)].filter((path) => path.endsWith('.ts') && !aside.test(path));
  assert.deepEqual(rows.map(([, path]) => path).sort(), run.sort());
});
