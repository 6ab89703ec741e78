// The package as users get it: built from clean clones, and installed outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, before, test } from 'node:test';
import { filesIn, sandbox } from '../support/command.mjs';
import { runIsolated } from '../support/isolated.mjs';
import { blockAfter } from '../support/manual.mjs';

const root = mkdtempSync(join(tmpdir(), 'contextbridge-package-'));
const [repository, first, second] = ['repository', 'first', 'another/deeper one'].map((name) =>
  join(root, name),
);
const { version, devDependencies } = JSON.parse(readFileSync('package.json'));
const TARBALL = `contextbridge-${version}.tgz`;

const sh = (script, cwd, env = process.env) =>
  execFileSync('bash', ['-ec', script], { cwd, env, encoding: 'utf8', stdio: 'pipe' });

before(() => {
  const filter = (path) => !['.git', 'node_modules', 'dist', 'coverage'].includes(basename(path));
  cpSync('.', repository, { recursive: true, filter });
  sh(
    'git init -q; git add -A; git -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm Copy',
    repository,
  );
  for (const clone of [first, second]) {
    execFileSync('git', ['clone', '-q', repository, clone]);
    sh(blockAfter('docs/ci.md', 'Build the tarball'), clone);
  }
});
after(() => rmSync(root, { recursive: true, force: true }));

/** Installs the tarball as the manual says, with no network and an empty npm cache. */
function installed(t) {
  const box = sandbox(t);
  const prefix = join(box.root, 'prefix');
  for (const name of [TARBALL, 'contextbridge.sha256'])
    cpSync(join(first, name), join(box.cwd, name));
  const env = { ...box.env, npm_config_prefix: prefix, PATH: `${prefix}/bin:${box.env.PATH}` };
  const script = `ip link set lo up\n${blockAfter('docs/ci.md', 'Install it')}`;
  execFileSync('unshare', ['--map-root-user', '--net', 'bash', '-ec', script], {
    cwd: box.cwd,
    env,
    stdio: 'pipe',
  });
  return { box, env, prefix, folder: join(prefix, 'lib/node_modules/contextbridge') };
}

test('two builds in different folders give the same bytes', () => {
  assert.ok(readFileSync(join(first, TARBALL)).equals(readFileSync(join(second, TARBALL))));
});

test('the tarball installs alone, within its size, with its source, SBOM and notices', (t) => {
  const { prefix, folder } = installed(t);
  const files = filesIn(folder);
  assert.deepEqual(readdirSync(join(prefix, 'lib/node_modules')), ['contextbridge']);
  assert.ok(!readdirSync(folder).includes('node_modules'));
  const size = files.reduce((sum, file) => sum + statSync(file).size, 0);
  t.diagnostic(`installed: ${size} bytes`);
  assert.ok(size <= 3_800_000, `${size} bytes`);
  for (const name of [
    'lib/server/guard.ts',
    'public/app.ts',
    'build.mjs',
    'SECURITY.md',
    'LICENSE',
  ]) {
    assert.ok(files.includes(join(folder, name)), name);
  }

  const { bomFormat, components } = JSON.parse(readFileSync(join(folder, 'dist/sbom.cdx.json')));
  const notices = readFileSync(join(folder, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  const versions = Object.fromEntries(components.map(({ name, version }) => [name, version]));
  assert.deepEqual([bomFormat, versions.esbuild], ['CycloneDX', undefined]);
  for (const name of ['lit-html', 'micromark', 'mermaid'])
    assert.equal(versions[name], devDependencies[name]);
  for (const { name, version } of components)
    assert.ok(notices.includes(`\n${name} ${version} (`), name);
});

test("the manual's CI job runs as written, and fails on a finding", (t) => {
  const { box, env } = installed(t);
  const job = blockAfter('docs/ci.md', 'A CI job');
  sh("printf '# Plan\\n\\nAdd an index.\\n' > plan.md", box.cwd);
  sh(job, box.cwd, env);
  const { verdict, answeredBy, sha256 } = JSON.parse(readFileSync(join(box.cwd, 'result.json')));
  assert.deepEqual(
    [verdict, answeredBy, sha256],
    ['approved', 'script', sh('sha256sum plan.md', box.cwd).slice(0, 64)],
  );
  sh("echo 'DROP TABLE users;' >> plan.md", box.cwd);
  assert.throws(() => sh(job, box.cwd, env), { status: 2 });
});

test('from the tarball, a review in a browser needs only loopback and leaves nothing', (t) => {
  runIsolated('air-gap.test.mjs', {
    CONTEXTBRIDGE_BIN: join(installed(t).prefix, 'bin/contextbridge'),
  });
});

test('so does an install from a git URL', (t) => {
  const prefix = join(sandbox(t).root, 'prefix');
  mkdirSync(prefix);
  execFileSync(
    'npm',
    ['install', '--global', '--install-links', '--prefix', prefix, `git+file://${repository}`],
    {
      cwd: prefix,
      stdio: 'pipe',
    },
  );
  runIsolated('air-gap.test.mjs', { CONTEXTBRIDGE_BIN: join(prefix, 'bin/contextbridge') });
});

test('in a network of its own, as in a container, it is reached only with --host', () =>
  runIsolated('container.test.mjs'));
