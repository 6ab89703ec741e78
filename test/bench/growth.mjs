// Awkward inputs, each at a size and at ten times that. Time and memory must grow in proportion,
// unless the input is refused at a stated limit.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { verdictIn } from '../../lib/agents/verdict.ts';
import { parseFeedback } from '../../lib/review/feedback.ts';
import { store } from '../agents/support/transcripts.mjs';
import { loaded } from '../support/browser.mjs';
import { client, preload, sandbox, scoped, start } from '../support/command.mjs';
import { amount, heading, interleave, RUNS, row, verdict } from './measure.mjs';
import { typing } from './typing.mjs';

/** Ten times the input may cost this many times as much, which leaves room for noise. */
const IN_PROPORTION = 15;

/** Runs the command to its end, with `meanwhile` acting on it. Memory is its peak, in MB. */
async function measured(t, args, { box = sandbox(t), node = [], ...options }, meanwhile) {
  const peak = join(box.root, 'peak');
  const atExit = preload(`import { readFileSync, writeFileSync } from 'node:fs';
    process.on('exit', () =>
      writeFileSync(${JSON.stringify(peak)}, readFileSync('/proc/self/status')));`);
  const before = performance.now();
  const command = start(t, args, { ...options, box, node: [...node, ...atExit] });
  await meanwhile?.(command);
  const { stderr } = await command.done;
  const time = performance.now() - before;
  if (!existsSync(peak)) throw new Error(`${args.join(' ')} crashed: ${stderr}`);
  const memory = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(peak, 'utf8'))[1]) / 1000;
  return { time, memory, refused: Number(stderr.includes('the limit of')) };
}

const checking = (input) => (t) => measured(t, ['check'], { input });

/** Until all the text is in the page, and compared. Memory is the page's script heap. */
const opening = (input, browser, previous) => async (t) => {
  const box = sandbox(t);
  if (previous) writeFileSync(join(box.cwd, 'old.md'), previous);
  const args = previous ? ['plan', '--previous', 'old.md'] : ['plan'];
  const link = await start(t, args, { input, box }).link;
  const page = await browser.newPage();
  t.after(() => page.close());
  const before = performance.now();
  await page.goto(link);
  await loaded(page);
  const time = performance.now() - before;
  const session = await page.context().newCDPSession(page);
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  return { time, memory: usedSize / 1e6 };
};

async function commentIfServed({ link }) {
  const served = await link.catch(() => undefined);
  if (!served) return;
  const comments = [{ kind: 'comment', body: 'Why?', start: 0, end: 1 }];
  await client(served).submit({ verdict: 'changes_requested', comments });
}

const answering = (input) => (t) => {
  const options = { input, node: ['--max-old-space-size=128'] };
  return measured(t, ['plan', '--json', '--allow-script'], options, commentIfServed);
};

/**
 * Each takes a scale of 1 or 10, the browser, and a scope for its files. It gives a function that
 * measures once: `{ time, memory?, refused? }`.
 */
const INPUTS = {
  'The page, a table of 700 columns and 700 one-cell rows'(scale, browser) {
    const count = 700 * scale;
    return opening(`${'|a'.repeat(count)}\n${'|-'.repeat(count)}${'\nb'.repeat(count)}`, browser);
  },
  'The page, a word between two runs of 1,500 `*`'(scale, browser) {
    const stars = '*'.repeat(1500 * scale);
    return opening(`${stars}a${stars}`, browser);
  },
  'The page, 1.6 MB of `a\\x01`': (scale, browser) => opening('a\x01'.repeat(8e5 * scale), browser),
  'Round two, every fifth word edited in one line of 189 KB'(scale, browser) {
    const words = Array.from({ length: 27_000 * scale }, (_, n) => `w${n}`.padEnd(6, 'x'));
    const edited = words.map((word, n) => (n % 5 === 0 ? 'edited' : word));
    return opening(edited.join(' '), browser, words.join(' '));
  },
  'Round two, an edit after 100,000 `~` and a backtick'(scale, browser) {
    const line = `${'~'.repeat(1e5 * scale)}\``;
    return opening(`${line} new`, browser, `${line} old`);
  },
  '`check`, 1.6 MB of `a\\x01`': (scale) => checking('a\x01'.repeat(8e5 * scale)),
  '`check`, 16 MB of ANSI colours': (scale) =>
    checking('\x1b[31merror\x1b[0m \n'.repeat(1e6 * scale)),
  'Earlier feedback, 2,000 runs of backticks and of `...1`, read 100 times'(scale) {
    const runs = Array.from({ length: 2000 * scale }, (_, n) => `${'`'.repeat(1 + (n % 90))} ...1`);
    const line = runs.join(' ');
    const feedback = [
      '# Plan review: changes requested',
      '## Comment (lines 1–1)',
      `Selected: ${line}`,
      '## Comment (lines 1–1)',
      `Selected: ${'`.` '.repeat(140)}`,
    ].join('\n\n');
    return () => {
      const before = performance.now();
      // One reading is too short to time.
      for (let reading = 0; reading < 100; reading++) {
        verdictIn('id', feedback);
        parseFeedback(feedback, [{ text: line }]);
      }
      return { time: performance.now() - before };
    };
  },
  'An answer in a heap of 128 MB, 16 MiB of one-letter lines': (scale) =>
    answering('a\n'.repeat(2 ** 23 * scale)),
  'The same with CRLF': (scale) => answering('a\r\n'.repeat((2 ** 24 / 3) * scale)),
  '`last`, a message of 40 MB'(scale, _browser, scope) {
    const box = sandbox(scope);
    const { env } = store(box, 'claude', [{ user: 'Go' }, { said: 'word '.repeat(8e6 * scale) }]);
    return (t) => measured(t, ['last'], { box, env });
  },
};

function cell({ time, memory, refused }) {
  const cost = [amount(time), memory && amount(memory, 'MB')].filter(Boolean).join(', ');
  return refused ? `refused: ${cost}` : cost;
}

/** `ONLY` picks the rows whose names hold it. */
export async function growth(browser) {
  heading('Growth', 'Input', 'As named', 'At ten times the size');
  for (const [name, prepare] of Object.entries(INPUTS)) {
    if (!name.includes(process.env.ONLY ?? '')) continue;
    const [usual, tenfold] = await scoped((scope) =>
      interleave(
        [1, 10].map((scale) => prepare(scale, browser, scope)),
        Math.min(RUNS, 3),
      ),
    );
    const grewTooMuch = (key) => tenfold[key] > usual[key] * IN_PROPORTION;
    row(name, cell(usual), cell(tenfold) + verdict(!['time', 'memory'].some(grewTooMuch)));
  }
  if ('Typing'.includes(process.env.ONLY ?? '')) await typing(browser);
}
