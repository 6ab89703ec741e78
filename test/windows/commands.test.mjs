// The commands on Windows' own Node. The reviewer is on the Linux side.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { AGENTS, chained, recordsOf, writeLines } from '../agents/support/transcripts.mjs';
import { button, comment, openPage } from '../support/browser.mjs';
import { client, filesIn, until } from '../support/command.mjs';
import { NODE_EXE, run, start, windowsPath, windowsUser } from './wine.mjs';

const PLAN = '# Café\n\nKeep the flag off.\n';
const APPROVE = { verdict: 'approved' };
const CHANGES = { verdict: 'changes_requested', general: 'Slower.' };

const withCrlf = (text) => text.replaceAll('\n', '\r\n');

/** Answers a running review. Gives the page's `review` and `text`, and what the command gave. */
async function answer({ link, done }, submission) {
  const page = client(await link());
  const review = await page.review();
  await page.submit(submission);
  return { review, text: review.docs[0].text, ...(await done) };
}

/** Every file in the user's profile, with its text. */
const filesOf = ({ home }) =>
  Object.fromEntries(
    filesIn(home).map((path) => [relative(home, path), readFileSync(path, 'utf8')]),
  );

/** Stores a conversation of Claude Code's in the user's project, and gives its Windows path. */
function storeConversation(user, steps) {
  const project = windowsPath(user.cwd);
  const folder = join(user.home, '.claude/projects', project.replace(/[^a-z0-9]/gi, '-'));
  const records = chained(recordsOf('claude', steps), project);
  return windowsPath(writeLines(join(folder, 'one.jsonl'), records));
}

/** Installs a script as npm does on Windows: a package, and a batch file that must not be run. */
function installProgram({ bin }, name, npmPackage, script) {
  const folder = join(bin, 'node_modules', npmPackage);
  writeLines(join(folder, 'package.json'), [{ bin: { [name]: 'main.cjs' } }]);
  writeFileSync(join(folder, 'main.cjs'), script);
  writeFileSync(join(bin, `${name}.cmd`), 'exit /b 9');
}

test('plan: a file with a BOM, CRLF and spaces in its path is reviewed in Chromium', async (t) => {
  const user = windowsUser();
  writeLines(join(user.cwd, 'my docs/the plan.md'), [], `\uFEFF${withCrlf(PLAN)}`);
  const before = filesOf(user);
  const { link, done } = start(user, ['plan', 'my docs\\the plan.md']);
  const page = await openPage(t, await link());
  await comment(page, 'flag', 'Naïve.');
  await button(page, 'Request changes').click();

  const { code, stdout } = await done;
  assert.equal(code, 0);
  assert.match(stdout, /^# Plan review: changes requested\n/);
  assert.equal(
    stdout.slice(stdout.indexOf('## Comment')),
    '## Comment (lines 3–3)\n\n```\nKeep the flag off.\n```\n\nSelected: `flag`\n\n> Naïve.\n',
  );
  assert.deepEqual(filesOf(user), before);
  assert.deepEqual(page.context().problems, []);
});

test('plan: stdin is reviewed, and the exit code tells the verdict', async () => {
  const user = windowsUser();
  const codes = [];
  for (const submission of [APPROVE, CHANGES, { verdict: 'cancelled' }]) {
    const running = start(user, ['plan', '--fail-on-changes'], { input: PLAN });
    const { text, code } = await answer(running, submission);
    assert.equal(text, PLAN);
    codes.push(code);
  }
  assert.deepEqual(codes, [0, 2, 130]);
});

test('plan: a missing file, an empty folder and a time-out each fail with their cause', async () => {
  const user = windowsUser();
  for (const [args, cause] of [
    [['no such.md'], /does not exist/],
    [[windowsPath(user.cwd)], /is empty/],
    [['--timeout', '1'], /No answer/i],
  ]) {
    const { code, stdout, logs } = await run(user, ['plan', ...args], { input: PLAN });
    assert.deepEqual([code, stdout], [1, '']);
    assert.match(logs.at(-1).msg, cause);
  }
});

test("check: a folder's files are named with forward slashes", async () => {
  const user = windowsUser();
  mkdirSync(join(user.cwd, 'specs', 'the api'), { recursive: true });
  writeFileSync(join(user.cwd, 'specs', 'plan.md'), PLAN);
  writeFileSync(join(user.cwd, 'specs', 'the api', 'a.md'), '<!-- unseen -->\r\n');
  const { code, stdout } = await run(user, ['check', windowsPath(join(user.cwd, 'specs'))]);
  assert.equal(code, 2);
  assert.match(stdout, /^specs\/the api\/a\.md:1:1: html-comment/);
});

test('check: findings have their lines in a file with CRLF', async () => {
  const user = windowsUser();
  const file = join(user.cwd, 'the plan.md');
  writeFileSync(file, withCrlf(PLAN));
  assert.equal((await run(user, ['check', windowsPath(file)])).code, 0);
  writeFileSync(file, withCrlf(`${PLAN}\n<!-- unseen -->\n`));
  const { code, stdout } = await run(user, ['check', '--json', windowsPath(file)]);
  assert.equal(code, 2);
  assert.deepEqual(
    JSON.parse(stdout).findings.map(({ startLine }) => startLine),
    [5],
  );
});

test('install sets up each agent, keeps CRLF, and uninstall leaves no trace', async () => {
  const user = windowsUser();
  for (const folder of ['.claude', '.codex', '.gemini', '.config/opencode', '.copilot'])
    mkdirSync(join(user.home, folder), { recursive: true });
  const settings = join(user.home, '.claude/settings.json');
  writeFileSync(settings, withCrlf('{\n  "model": "opus"\n}\n'));
  const before = filesOf(user);

  for (const scope of ['user', 'project']) {
    const flags = ['--yes', '--scope', scope];
    assert.equal((await run(user, ['install', ...flags])).code, 0);
    const { agents } = JSON.parse((await run(user, ['install', 'status', '--json'])).stdout);
    assert.deepEqual(
      Object.fromEntries(agents.map((agent) => [agent.id, agent[scope].state])),
      Object.fromEntries(AGENTS.map((id) => [id, 'installed'])),
    );
    assert.doesNotMatch(readFileSync(settings, 'utf8'), /(?<!\r)\n/);
    assert.equal((await run(user, ['uninstall', ...flags])).code, 0);
    assert.deepEqual(filesOf(user), before);
  }
});

test('link gives the link of a waiting review, which is gone after it', async () => {
  const user = windowsUser();
  const running = start(user, ['plan'], { input: PLAN });
  const link = await running.link();
  await until(() => filesIn(user.tmp).some((path) => path.endsWith('.link')));
  assert.equal((await run(user, ['link'])).stdout, `${link}\n`);
  await answer(running, APPROVE);
  assert.deepEqual(readdirSync(user.tmp), []);
});

test('history, set in the settings file, gives a second round its first', async () => {
  const user = windowsUser();
  writeLines(join(user.home, '.config/contextbridge/config.json'), [{ history: '~\\my rounds' }]);
  const file = join(user.cwd, 'plan.md');
  writeFileSync(file, PLAN);
  await answer(start(user, ['plan', 'plan.md']), CHANGES);
  writeFileSync(file, `${PLAN}\nThen measure.\n`);
  const { review } = await answer(start(user, ['plan', 'plan.md']), APPROVE);
  assert.equal(review.previous.docs[0].text, PLAN);
  const rounds = JSON.parse((await run(user, ['history', '--json'])).stdout);
  assert.deepEqual(
    rounds.map(({ round, verdict, project }) => [round, verdict, project]),
    [
      [2, 'approved', windowsPath(user.cwd)],
      [1, 'changes_requested', windowsPath(user.cwd)],
    ],
  );
});

test("last finds the project's conversation", async () => {
  const user = windowsUser();
  storeConversation(user, [{ user: 'A question' }, { said: 'The answer.' }]);
  const { text, code } = await answer(start(user, ['last']), APPROVE);
  assert.deepEqual([text, code], ['The answer.', 0]);
});

test("Claude Code's hook gives the feedback as its reply", async () => {
  const user = windowsUser();
  const input = JSON.stringify({
    session_id: 'one',
    transcript_path: storeConversation(user, [{ plan: PLAN }]),
    cwd: windowsPath(user.cwd),
    hook_event_name: 'PermissionRequest',
    tool_name: 'ExitPlanMode',
    tool_input: { plan: PLAN },
  });
  const { text, stdout } = await answer(start(user, ['hook', 'claude'], { input }), CHANGES);
  assert.equal(text, PLAN);
  const { behavior, message } = JSON.parse(stdout).hookSpecificOutput.decision;
  assert.equal(behavior, 'deny');
  assert.match(message, /> Slower\.\n/);
});

test('the program that BROWSER names is given the link', async () => {
  const user = windowsUser();
  const opened = join(user.cwd, 'opened');
  const script = "require('node:fs').writeFileSync('opened', process.argv[2])";
  writeFileSync(join(user.cwd, 'my browser.cjs'), script);
  const env = { BROWSER: `"${NODE_EXE}" "my browser.cjs"` };
  const running = start(user, ['plan'], { input: PLAN, env });
  const given = await until(() => existsSync(opened) && readFileSync(opened, 'utf8'));
  const { code } = await answer({ ...running, link: () => given }, APPROVE);
  assert.equal(code, 0);
});

test("handoff starts the target from npm's layout, and no shell reads its arguments", async () => {
  const user = windowsUser();
  storeConversation(user, [{ user: 'A question' }, { said: 'The answer.' }]);
  const script = `
    const args = process.argv.slice(2);
    const handoff = require('node:fs').readFileSync(args.at(-1).split('\\n').at(-1), 'utf8');
    console.log(JSON.stringify({ args, handoff }));`;
  installProgram(user, 'codex', '@openai/codex', script);
  const flag = '"a & b" %PATH% ^\\';
  const { code, stdout } = await run(user, ['handoff', 'codex', '--yes', '--', flag]);
  assert.equal(code, 0);
  const { args, handoff } = JSON.parse(stdout);
  assert.equal(args[0], flag);
  assert.match(handoff, /The answer\./);
  assert.deepEqual(readdirSync(user.tmp), []);
});

test("last reads opencode's export through a file, and leaves none", async () => {
  const user = windowsUser();
  const sessions = [{ id: 'ses_one', directory: windowsPath(user.cwd), updated: 1 }];
  const messages = recordsOf('opencode', [{ user: 'A question' }, { said: 'The answer.' }]);
  const replies = JSON.stringify({ session: sessions, export: { messages } });
  const script = `console.log(JSON.stringify(${replies}[process.argv[2]]))`;
  installProgram(user, 'opencode', 'opencode-ai', script);
  const { text } = await answer(start(user, ['last', '--agent', 'opencode']), APPROVE);
  assert.equal(text, 'The answer.');
  assert.deepEqual(readdirSync(user.tmp), []);
});
