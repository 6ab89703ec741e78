// What `install` writes for an agent to run, run as that agent would run it.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeLines } from '../agents/support/transcripts.mjs';
import { BIN, client, preload, run, sandbox, until } from '../support/command.mjs';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const geminiHooks = ({ home }) => readJson(home, '.gemini/settings.json').hooks.BeforeTool;
const copilotHook = ({ home }) =>
  readJson(home, '.copilot/hooks/contextbridge.json').hooks.preToolUse[0];
const COMMANDS = {
  gemini: (box) => geminiHooks(box)[0].hooks[0].command,
  copilot: (box) => copilotHook(box).bash,
};

/** The box's PATH has Node and what `program` puts there, but no other contextbridge. */
async function installed(t, id, options) {
  const box = sandbox(t);
  const bin = join(box.root, 'bin');
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, 'node'));
  for (const name of ['bash', 'cat']) symlinkSync(`/bin/${name}`, join(bin, name));
  box.env.PATH = bin;
  assert.equal((await run(t, ['install', id, '--yes'], { box, ...options })).code, 0);
  const program = (name, script) =>
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { ...box, bin, program };
}

const runHook = (box, id, input = '{"toolName":"exit_plan_mode"}') =>
  spawnSync('bash', ['--norc', '-c', COMMANDS[id](box)], { env: box.env, input, encoding: 'utf8' });

for (const id of Object.keys(COMMANDS)) {
  test(`${id}: a missing command refuses no plan, and a killed one does`, async (t) => {
    const box = await installed(t, id);
    assert.equal(runHook(box, id).status, 0);
    box.program('contextbridge', 'kill -KILL $$');
    assert.equal(runHook(box, id).status, 2);
  });
}

test('copilot: the command is started for a plan, and for no other tool of VS Code', async (t) => {
  const box = await installed(t, 'copilot');
  box.program('contextbridge', 'cat');
  const plan = String.raw`{"toolName":"exit_plan_mode","toolArgs":{"summary":"$HOME \n %s *"}}`;
  assert.equal(runHook(box, 'copilot', plan).stdout, plan);
  const other = runHook(box, 'copilot', '{"hook_event_name":"PreToolUse","tool_name":"read_file"}');
  assert.deepEqual([other.status, other.stdout], [0, '']);
});

test("gemini: version 0.1.0's hook is upgraded by install, and removed by uninstall", async (t) => {
  const hooks = [{ type: 'command', command: 'contextbridge hook gemini', timeout: 345_600_000 }];
  const old = { theme: 'dark', hooks: { BeforeTool: [{ matcher: '^exit_plan_mode$', hooks }] } };
  const box = await installed(t, 'gemini');
  const current = geminiHooks(box);
  const settings = writeLines(join(box.home, '.gemini/settings.json'), [old]);
  await run(t, ['install', 'gemini', '--yes'], { box });
  assert.deepEqual(geminiHooks(box), current);
  writeLines(settings, [old]);
  await run(t, ['uninstall', 'gemini', '--yes'], { box });
  assert.deepEqual(readJson(settings), { theme: 'dark' });
});

test('PowerShell is given the .cmd shim, and Claude Code a rule for that tool', async (t) => {
  const node = preload("Object.defineProperty(process, 'platform', { value: 'win32' });");
  const box = await installed(t, 'gemini', { node });
  assert.match(COMMANDS.gemini(box), /^contextbridge\.cmd hook gemini/);
  for (const file of ['commands/planbridge-last.toml', 'policies/contextbridge.toml'])
    assert.match(readFileSync(join(box.home, '.gemini', file), 'utf8'), /contextbridge\.cmd skill/);
  await run(t, ['install', 'copilot', 'claude', '--yes'], { box });
  assert.match(copilotHook(box).powershell, /^contextbridge\.cmd hook copilot/);
  const { allow } = readJson(box.home, '.claude/settings.json').permissions;
  assert.ok(allow.includes('PowerShell(contextbridge skill *)'));
});

/** Runs a module as an agent would, and gives what it printed. */
function runAgent(t, { cwd, env }, source, more) {
  const args = ['--input-type=module', '-e', source];
  const agent = spawn(process.execPath, args, { cwd, env: { ...env, ...more } });
  t.after(() => agent.kill());
  return Promise.all([agent.stdout.toArray(), once(agent, 'close')]).then(([out]) => out.join(''));
}

/** A browser that writes down what it was given. */
function recordingBrowser(box, words) {
  const opened = join(box.root, 'opened');
  box.program('browser', `echo "${words}" > '${opened}'`);
  box.env.BROWSER = join(box.bin, 'browser');
  return () => existsSync(opened) && readFileSync(opened, 'utf8').trim();
}

test("opencode's plugin works under Node", async (t) => {
  const box = await installed(t, 'opencode');
  symlinkSync(BIN, join(box.bin, 'contextbridge'));
  const link = recordingBrowser(box, '$1');
  const plugin = readFileSync(join(box.home, '.config/opencode/plugins/contextbridge.js'), 'utf8');
  const source = `${plugin}
    const state = { status: 'running', input: { plan: '# Paint' } };
    const data = [{ info: { role: 'assistant' }, parts: [{ tool: 'submit_plan', state }] }];
    const client = { session: { messages: async () => ({ data }) } };
    const { tool } = await ContextBridge({ client, directory: process.cwd() });
    const context = { sessionID: 'ses_one', abort: new AbortController().signal };
    console.log(await tool.submit_plan.execute(state.input, context));`;
  const result = runAgent(t, box, source);
  const opened = await Promise.race([until(link), result]);
  assert.match(opened, /^http/);
  await client(opened).submit({ verdict: 'changes_requested', general: 'Darker.' });
  assert.match(await result, /^# Plan review: changes requested\n.*> Darker\./s);
});

test('a skill gives the browser the display that Gemini CLI blanks', {
  skip: process.platform !== 'linux' && 'it reads /proc',
}, async (t) => {
  const box = await installed(t, 'gemini');
  const seen = recordingBrowser(box, '[$DISPLAY] [$DBUS_SESSION_BUS_ADDRESS]');
  writeFileSync(join(box.cwd, 'a.md'), '# A\n');
  const shell = ['-c', '"$0" "$1" skill open a.md; :', process.execPath, BIN];
  const source = `import { spawn } from 'node:child_process';
    const env = { ...process.env, GEMINI_CLI: '1', DISPLAY: '', DBUS_SESSION_BUS_ADDRESS: '' };
    spawn('/bin/sh', ${JSON.stringify(shell)}, { env, stdio: 'ignore' });`;
  runAgent(t, box, source, { DISPLAY: ':77', DBUS_SESSION_BUS_ADDRESS: 'unix:path=/no/bus' });
  assert.equal(await until(seen), '[:77] [unix:path=/no/bus]');
});
