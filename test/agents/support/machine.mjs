// A user's machine for one test: an empty environment, a throwaway HOME, a project, and real agents
// on mock models.
import { execFile, execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { BIN } from '../../support/command.mjs';
import { startModel } from './model.mjs';
import { programPath } from './programs.mjs';
import { SETUPS } from './setups.mjs';
import { eventually, openTerminal } from './terminal.mjs';

export function put(path, content, mode) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2), {
    mode,
  });
}

/** `ids` are the agents that this user has. Each gets its own model, as `models[id]`. */
export async function machine(t, ...ids) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'agents-')));
  const [home, cwd, tmp, bin] = ['home', 'project', 'tmp', 'bin'].map((name) => join(root, name));
  for (const folder of [home, cwd, tmp, bin]) mkdirSync(folder);
  const terminals = [];
  t.after(async () => {
    for (const terminal of terminals) terminal.close();
    await rm(root, { recursive: true, force: true, maxRetries: 10 });
  });

  const opened = join(root, 'opened');
  put(opened, '');
  put(join(bin, 'browser'), `#!/bin/sh\necho "$1" >> '${opened}'\n`, 0o755);
  symlinkSync(BIN, join(bin, 'contextbridge'));
  symlinkSync(process.execPath, join(bin, 'node'));
  const env = {
    HOME: home,
    TMPDIR: tmp,
    PATH: `${bin}:/usr/bin:/bin`,
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
  };
  env.BROWSER = join(bin, 'browser');
  // Login shells reset PATH.
  put(join(home, '.profile'), `PATH='${env.PATH}'\n`);
  execFileSync('git', ['init', '--quiet'], { cwd, env });

  const [models, ready] = [{}, {}];
  for (const id of ids) {
    const { isAside } = SETUPS[id];
    models[id] = await startModel(t, { isAside });
    const setup = SETUPS[id]({ url: models[id].url, cwd, home, bin });
    ready[id] = setup.ready;
    Object.assign(env, setup.env);
    for (const [name, content] of Object.entries(setup.files ?? {})) put(join(home, name), content);
    if (!setup.ownProgram) symlinkSync(programPath(id), join(bin, id));
  }

  const screens = () => terminals.map((terminal) => terminal.screen()).join('\n-----\n');
  const links = () => readFileSync(opened, 'utf8').split('\n').filter(Boolean);
  let taken = 0;
  const self = {
    root,
    home,
    cwd,
    bin,
    env,
    models,
    ready,
    links,
    until: (check, what = String(check)) =>
      eventually(check, () => `${what}. The screen:\n${screens()}`),
    /**
     * Runs a program to its end with no terminal. Gives `{ stdout, stderr }`, or throws unless it
     * exits with 0.
     */
    run(program, ...args) {
      const running = promisify(execFile)(program, args, {
        cwd,
        env,
        maxBuffer: 2 ** 26,
        timeout: 180_000,
      });
      running.child.stdin.end();
      return running;
    },
    terminal(...command) {
      terminals.push(openTerminal(command, self, terminals.length));
      return terminals.at(-1);
    },
    /** The next link that contextbridge gives the browser. */
    async nextLink() {
      await self.until(() => links().length > taken, 'a review to open');
      return links()[taken++];
    },
    /** The text of the first request to the agent's model that holds `text`. */
    received: (id, text) =>
      self.until(
        () => models[id].requests.find((request) => request.includes(text)),
        `the model to get "${text}"`,
      ),
  };
  return self;
}
