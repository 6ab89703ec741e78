// Runs the built command as a user would, in an empty environment with a throwaway HOME.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** CONTEXTBRIDGE_BIN points the tests at an installed package. */
export const BIN =
  process.env.CONTEXTBRIDGE_BIN ??
  fileURLToPath(new URL('../../bin/contextbridge.cjs', import.meta.url));

/** The commands that each test has started. */
const started = new WeakMap();

async function stop(child) {
  if (!child.kill()) return;
  // A command that is writing its result to a stalled pipe ignores SIGTERM.
  const insisting = setTimeout(() => child.kill('SIGKILL'), 3000);
  await once(child, 'exit');
  clearTimeout(insisting);
}

const stopCommands = (t) => Promise.all((started.get(t) ?? []).map(stop));

/** A folder that is removed after the test. Its commands end first, or one could write to it meanwhile. */
export function scratch(t) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'contextbridge-test-')));
  t.after(async () => {
    await stopCommands(t);
    await rm(folder, { recursive: true, force: true, maxRetries: 10 });
  });
  return folder;
}

/** A home, a project and a temporary folder, with the environment that points at them. */
export function sandbox(t) {
  const root = scratch(t);
  const [home, cwd, tmp] = ['home', 'project', 'tmp'].map((name) => join(root, name));
  for (const folder of [home, cwd, tmp]) mkdirSync(folder);
  const { NODE_V8_COVERAGE } = process.env;
  const env = {
    HOME: home,
    TMPDIR: tmp,
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    BROWSER: 'none',
    NODE_V8_COVERAGE,
  };
  return { root, home, cwd, tmp, env };
}

export const logsIn = (stderr) =>
  (stderr.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));

/**
 * Starts the command. `input: null` leaves stdin open, and `under` is a program to run it with, such as strace.
 * `link` resolves with the logged link, and `done` with `{ code, signal, stdout, stderr, logs }`.
 */
export function start(t, args, { input = '', env, box = sandbox(t), node = [], under = [] } = {}) {
  const [program, ...rest] = [...under, process.execPath, ...node, BIN, ...args];
  const child = spawn(program, rest, { cwd: box.cwd, env: { ...box.env, ...env } });
  started.set(t, [...(started.get(t) ?? []), child]);
  t.after(() => stop(child));
  child.stdin.on('error', () => {});
  if (input !== null) child.stdin.end(input);
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output))
    child[name].setEncoding('utf8').on('data', (chunk) => (output[name] += chunk));
  const logs = () => logsIn(output.stderr);
  const done = new Promise((resolve) =>
    child.on('close', (code, signal) => resolve({ code, signal, ...output, logs: logs() })),
  );
  // A newer Node may warn of what it will remove, and an agent would read that.
  child.on('close', () => assert.doesNotMatch(output.stderr, /^\(node:\d+\) .*Warning: /m));
  const link = new Promise((resolve, reject) => {
    child.stderr.on('data', () => logs().some(({ url }) => url && resolve(url)));
    done.then(() => reject(new Error(`The command ended with no link: ${output.stderr}`)));
  });
  link.catch(() => {});
  return { child, link, done, box, logs };
}

export const run = (t, args, options) => start(t, args, options).done;

/** Speaks to a review as one browser's page does. A header set to undefined is left out. */
export function client(link) {
  const { origin, hash, pathname } = new URL(link);
  const own = {
    'x-contextbridge-token': hash.slice(1),
    'x-contextbridge-browser': randomBytes(32).toString('hex'),
    origin,
  };
  const open = (method, path, headers, body) =>
    new Promise((resolve, reject) => {
      const sent = Object.fromEntries(
        Object.entries({ ...own, ...headers }).filter(([, value]) => value !== undefined),
      );
      request(origin, { method, path: pathname + path, headers: sent, agent: false }, resolve)
        .on('error', reject)
        .end(body);
    });
  async function send(...args) {
    const response = await open(...args);
    return {
      status: response.statusCode,
      headers: response.headers,
      text: Buffer.concat(await response.toArray()).toString(),
    };
  }
  return {
    send,
    get: (path, headers) => send('GET', path, headers),
    submit: (body, headers) =>
      send('POST', 'submit', headers, typeof body === 'string' ? body : JSON.stringify(body)),
    /** Holds the review open until the response is destroyed. */
    hold: () => open('GET', 'presence'),
    async review() {
      // Imported late, since a script that only starts the command runs without the loader.
      const { parseServed } = await import('../../lib/review/wire.ts');
      return parseServed((await send('GET', 'review')).text);
    },
    /** The text of the first document. */
    async text() {
      return (await this.review()).docs[0].text;
    },
  };
}

/** Waits for `check` to give something truthy, and gives that. */
export async function until(check, what = String(check)) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; ) {
    const value = await check();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  throw new Error(`Waited in vain for ${what}`);
}

/** Node's flags to run `code` before the command. */
export const preload = (code) => ['--import', `data:text/javascript,${encodeURIComponent(code)}`];

/** Every file under a folder. */
export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory())
    .map((entry) => join(entry.parentPath, entry.name));
}

/** Gives `work` what the test helpers expect of a test, and cleans up after it. */
export async function scoped(work) {
  const cleanups = [];
  try {
    return await work({ after: (cleanup) => cleanups.push(cleanup) });
  } finally {
    for (const cleanup of cleanups.reverse()) await cleanup();
  }
}

/** Copies Node and the package into a sandbox, since other users may not enter where they lie. */
export function copyForOthers({ root }) {
  const node = join(root, 'node');
  copyFileSync(process.execPath, node);
  for (const folder of ['bin', 'dist']) {
    cpSync(join(realpathSync(BIN), '../..', folder), join(root, folder), { recursive: true });
  }
  return { node, bin: join(root, 'bin/contextbridge.cjs') };
}
