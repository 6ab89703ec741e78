// The waits at the command line.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  closeSync,
  mkdirSync,
  openSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { writeRound } from '../../lib/history/record.ts';
import { recordsOf, store } from '../agents/support/transcripts.mjs';
import { button, loaded } from '../support/browser.mjs';
import { BIN, sandbox, scoped } from '../support/command.mjs';
import { generate } from './documents.mjs';
import { against, amount, heading, interleave, RUNS, row, verdict } from './measure.mjs';

const LISTENER =
  "require('node:http').createServer().listen(0, '127.0.0.1', () => process.stderr.write('{}\\n'));";

/** Starts Node, and waits for its first line on stderr. */
async function listening(t, box, args, input) {
  const before = performance.now();
  const child = spawn(process.execPath, args, box);
  t.after(() => child.kill());
  child.stdin.end(input);
  const [line] = await once(child.stderr, 'data');
  const time = performance.now() - before;
  child.stdout.resume();
  return { child, time, url: JSON.parse(String(line).split('\n')[0]).url };
}

/** In MB. Linux keeps the figure. */
const peakMemory = ({ pid }) =>
  Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1000;

/** Runs Node to its end, with a file for stdout. */
async function whole(box, args, input = '') {
  const output = openSync(join(box.root, 'output'), 'w');
  const before = performance.now();
  const child = spawn(process.execPath, args, { ...box, stdio: ['pipe', output, 'ignore'] });
  child.stdin.on('error', () => {}).end(input);
  const [code] = await once(child, 'exit');
  const time = performance.now() - before;
  closeSync(output);
  if (code !== 0) throw new Error(`${args.join(' ')} exited with ${code}.`);
  return { time };
}

const turns = (count) =>
  Array.from({ length: count }, (_, n) => [
    { user: `Request ${n}` },
    { said: generate('no headings', 2000, n) },
  ]).flat();

export const starting = (browser) =>
  scoped(async (outer) => {
    const box = sandbox(outer);
    const [plan, listener] = [generate('mixed', 1e4), join(box.root, 'listener.cjs')];
    writeFileSync(join(box.cwd, 'plan.md'), plan);
    writeFileSync(listener, LISTENER);
    const [bare, named, piped] = await interleave(
      [[[listener]], [[BIN, 'plan', 'plan.md']], [[BIN, 'plan'], plan]].map((call) => async (t) => {
        const { child, time } = await listening(t, box, ...call);
        const memory = peakMemory(child);
        await Promise.all([once(child, 'exit'), child.kill()]);
        return { time, memory };
      }),
      RUNS * 10,
    );

    const reviewing = (text) => async (t) => {
      const { child, url } = await listening(t, box, [BIN, 'plan'], text);
      const page = await browser.newPage();
      t.after(() => page.close());
      await page.goto(url);
      await loaded(page);
      await page.waitForTimeout(1000);
      const memory = peakMemory(child);
      const now = () => performance.timeOrigin + performance.now();
      const exited = once(child, 'exit').then(now);
      const clicked = await button(page, 'Approve').evaluate((approve) => {
        const time = Date.now();
        approve.click();
        return time;
      });
      const skew = now() - Date.now();
      return { memory, time: (await exited) - skew - clicked };
    };
    const [small, large, larger] = await interleave(
      [plan, generate('mixed', 1e6), generate('mixed', 5e6)].map(reviewing),
    );

    const { path, input } = store(box, 'codex', turns(1));
    const filler = recordsOf(
      'codex',
      turns(400).map((step) => ({ ...step, turn: 'old' })),
    )
      .map((record) => `${JSON.stringify(record)}\n`)
      .join('');
    for (let size = 0; size < 200e6; size += filler.length) appendFileSync(path, filler);
    appendFileSync(
      path,
      recordsOf('codex', turns(1))
        .map((record) => `${JSON.stringify(record)}\n`)
        .join(''),
    );
    const [empty, hook] = await interleave(
      [
        () => whole(box, ['-e', '0']),
        () => whole(box, [BIN, 'hook', 'codex'], JSON.stringify(input)),
      ],
      RUNS * 10,
    );
    const [{ unpackedSize }] = JSON.parse(
      execFileSync('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], {
        stdio: ['ignore', 'pipe', 'ignore'],
      }),
    );

    heading('The command', 'Wait', 'Baseline', 'ContextBridge', 'Target');
    const bareStart = `bare listener, ${amount(bare.time)}`;
    const bareMemory = `bare listener, ${amount(bare.memory, 'MB')}`;
    row('Start to link, 10 KB from a path', bareStart, against(named.time, bare.time, 1.2), '1.2×');
    row('Start to link, 10 KB piped in', bareStart, against(piped.time, bare.time, 1.2), '1.2×');
    row('Verdict click to exit', bareStart, against(small.time, bare.time, 0.4), '0.4×');
    row(
      '`hook codex`, no plan, 200 MB rollout',
      `\`node -e 0\`, ${amount(empty.time)}`,
      against(hook.time, empty.time, 1.3),
      '1.3×',
    );
    row('Peak memory, 10 KB', bareMemory, against(small.memory, bare.memory, 1.25, 'MB'), '1.25×');
    row(
      'Peak memory, 1 MB and 5 MB',
      bareMemory,
      `${amount(large.memory, 'MB')} and ${amount(larger.memory, 'MB')}`,
      'linear',
    );
    row(
      'Installed size',
      '',
      `${(unpackedSize / 1e6).toFixed(2)} MB${verdict(unpackedSize <= 3.8e6)}`,
      '3.8 MB',
    );
  });

/** Each sets up a box at a scale of 1 or 10, and gives the function that times the command in it. */
const OTHERS = {
  '`last` to its link, 1,000 turns'(box, scale) {
    Object.assign(box.env, store(box, 'claude', turns(1000 * scale)).env);
    return async (t) => ({ time: (await listening(t, box, [BIN, 'last'])).time });
  },
  '`check`, 100 KB'(box, scale) {
    const text = generate('mixed', 1e5 * scale);
    return () => whole(box, [BIN, 'check'], text);
  },
  '`install status`, 100 other entries in the settings'(box, scale) {
    mkdirSync(join(box.home, '.claude'));
    const allow = Array.from({ length: 100 * scale }, (_, n) => `Bash(tool${n} *)`);
    writeFileSync(
      join(box.home, '.claude/settings.json'),
      JSON.stringify({ permissions: { allow } }, null, 2),
    );
    execFileSync(process.execPath, [BIN, 'install', 'claude', '--yes'], {
      ...box,
      stdio: 'ignore',
    });
    return () => whole(box, [BIN, 'install', 'status']);
  },
  '`history`, 10,000 rounds'(box, scale) {
    box.env.CONTEXTBRIDGE_HISTORY = join(box.home, 'rounds');
    const standing = { thread: '', title: 'Plan', round: 1 };
    const outcome = {
      review: { docs: [{ text: generate('mixed', 3000) }], kind: 'plan', project: box.cwd },
      submission: { verdict: 'approved', general: '', comments: [] },
      feedback: '',
    };
    for (let n = 0; n < 10_000 * scale; n++) {
      writeRound(box.env.CONTEXTBRIDGE_HISTORY, standing, outcome);
    }
    return () => whole(box, [BIN, 'history']);
  },
  '`handoff --dry-run`, 1,000 turns'(box, scale) {
    store(box, 'claude', turns(1000 * scale));
    return () => whole(box, [BIN, 'handoff', 'codex', '--from', 'claude', '--dry-run']);
  },
};

export async function others() {
  heading('Other commands', 'Command', 'As named', 'At ten times the size');
  for (const [name, prepare] of Object.entries(OTHERS)) {
    const [usual, tenfold] = await scoped((t) =>
      interleave([1, 10].map((scale) => prepare(sandbox(t), scale))),
    );
    row(name, amount(usual.time), against(tenfold.time, usual.time));
  }
}
