// The waits in the browser.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { loaded } from '../support/browser.mjs';
import { sandbox, start } from '../support/command.mjs';
import { git, project } from '../support/project.mjs';
import { generate, revise } from './documents.mjs';
import { against, amount, heading, interleave, median, RUNS, row, verdict } from './measure.mjs';

const FRAME = 1000 / 60;

/** Runs in the page before its own scripts. Times count from the start of the navigation. */
function observe() {
  const times = {};
  const tasks = [];
  const painted = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(0);
      }),
    );
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' });
  new PerformanceObserver((list) => {
    times.first ??= list.getEntriesByName('first-contentful-paint')[0]?.startTime;
  }).observe({ type: 'paint' });
  const watcher = new MutationObserver(() => {
    const main = document.querySelector('main');
    if (main?.ariaBusy === 'false') times.all ??= performance.now();
    if (!window.marking && document.querySelector('.round') && main.querySelector('ins'))
      window.marking = painted().then((time) => (times.marks = time));
  });
  watcher.observe(document, { childList: true, subtree: true, attributeFilter: ['aria-busy'] });
  Object.assign(window, { times, tasks, painted, watcher });
}

async function blankTab(t, browser) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  t.after(() => context.close());
  await context.addInitScript(observe);
  const page = await context.newPage();
  // The tab's own start would otherwise compete for the processor.
  await page.waitForTimeout(250);
  return page;
}

async function visit(page, link, wanted) {
  await page.goto(link, { waitUntil: 'commit' });
  // Looking at the page costs it time, so the first look comes late.
  await page.waitForTimeout(900);
  await page.waitForFunction((keys) => keys.every((key) => window.times[key]), wanted, {
    polling: 300,
  });
  return page.evaluate(() => ({
    ...window.times,
    all: Math.max(window.times.all ?? 0, window.times.first),
    task: Math.max(
      0,
      ...window.tasks
        .filter(({ startTime }) => startTime > window.times.first)
        .map(({ duration }) => duration),
    ),
  }));
}

async function openReview(t, browser, text, previous) {
  const [page, box] = [await blankTab(t, browser), sandbox(t)];
  if (previous) writeFileSync(join(box.cwd, 'previous.md'), previous);
  const { link } = start(t, previous ? ['plan', '--previous', 'previous.md'] : ['plan'], {
    input: text,
    box,
  });
  return {
    page,
    times: await visit(page, await link, previous ? ['first', 'marks'] : ['first', 'all']),
  };
}

async function realPlans() {
  if (!process.env.CORPUS) return [];
  const all = (await import('../support/corpus.mjs'))
    .plans()
    .map(({ markdown }) => markdown)
    .sort((a, b) => a.length - b.length);
  return [all[all.length >> 1], all.at(-1)].map((text) => [
    `real plan, ${Math.round(Buffer.byteLength(text) / 1000)} KB`,
    text,
    Buffer.byteLength(text),
  ]);
}

const sizeName = (bytes) => (bytes < 1e6 ? `${bytes / 1000} KB` : `${bytes / 1e6} MB`);

export async function opening(browser) {
  const body = micromark(generate('mixed', 1e4), {
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  });
  const server = createServer((_, response) =>
    response
      .setHeader('content-type', 'text/html')
      .end(`<!doctype html><meta charset="utf-8">${body}`),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseline = async (t) =>
    visit(await blankTab(t, browser), `http://127.0.0.1:${server.address().port}/`, ['first']);

  const shapes = [
    ...[1e4, 1e5, 1e6, 5e6].map((size) => ['mixed', size]),
    ...['list', 'table', 'fence', 'no headings', 'CJK'].map((shape) => [shape, 1e6]),
  ];
  const cases = [
    ...(await realPlans()),
    ...shapes.map(([shape, size]) => [`${shape}, ${sizeName(size)}`, generate(shape, size), size]),
  ];
  heading(
    'Opening a review',
    'Document',
    'Static page',
    'First screen (≤ 2×; 3× at 5 MB)',
    'All text (≤ 4×; 12× a MB)',
    'Longest later task (≤ 50 ms)',
  );
  for (const [name, text, size] of cases.filter(([name]) =>
    name.includes(process.env.ONLY ?? ''),
  )) {
    const [still, ours] = await interleave([
      baseline,
      async (t) => (await openReview(t, browser, text)).times,
    ]);
    const task = ours.task > 50 ? amount(ours.task) + verdict(false) : 'under 50 ms';
    row(
      name,
      amount(still.first),
      against(ours.first, still.first, size > 1e6 ? 3 : 2),
      against(ours.all, still.first, size > 1e5 ? (12 * size) / 1e6 : 4),
      task,
    );
  }
  server.close();
}

export async function folder(browser) {
  const texts = Array.from({ length: 50 }, (_, n) => [`specs/${n}.md`, generate('mixed', 1e4, n)]);
  const opening = (path) => async (t) => {
    const box = project(t, Object.fromEntries(texts));
    git(box, 'init');
    git(box, 'add', '.');
    const page = await blankTab(t, browser);
    const started = Date.now();
    const { first } = await visit(page, await start(t, ['plan', path], { box }).link, ['first']);
    const navigated = await page.evaluate(() => performance.timeOrigin);
    return { first: navigated + first - started };
  };
  const [one, all] = await interleave([opening('specs/0.md'), opening('specs')], RUNS * 2);
  heading('A folder', 'Wait', 'One file of 10 KB', '50 such files in a repository (≤ 1.2×)');
  row(
    "The command's start to the first screen",
    amount(one.first),
    against(all.first, one.first, 1.2),
  );
}

export async function rounds(browser) {
  heading(
    'Round two',
    'Documents',
    "Round one's first screen",
    'First screen',
    'With its marks (≤ 1.5× at 100 KB)',
    'Longest later task',
  );
  for (const [name, size, earlier] of [
    ['100 KB, a word changed on every tenth line', 1e5, revise],
    ['1 MB, likewise', 1e6, revise],
  ]) {
    const text = generate('mixed', size);
    const [one, two] = await interleave(
      [undefined, earlier(text)].map(
        (previous) => async (t) => (await openReview(t, browser, text, previous)).times,
      ),
    );
    row(
      name,
      amount(one.first),
      against(two.first, one.first),
      against(Math.max(two.marks, two.first), one.first, size === 1e5 ? 1.5 : undefined),
      two.task > 50 ? amount(two.task) + verdict(false) : 'under 50 ms',
    );
  }
}

/** Runs in the page: leaves `comments` comments, then times each action from its event to the end of the next frame. */
async function act([comments, runs]) {
  window.watcher.disconnect();
  const press = (key, more) =>
    document.activeElement.dispatchEvent(
      new KeyboardEvent('keydown', { key, bubbles: true, ...more }),
    );
  const headings = document.querySelectorAll('nav button');
  const steps = {
    jump: (share) => headings[Math.floor(share * headings.length)].click(),
    open() {
      getSelection().selectAllChildren(
        document.elementFromPoint(400, 80).closest('section').querySelector('[data-at]'),
      );
      press('c');
    },
    type: () => document.execCommand('insertText', false, 'x'),
    save: () => press('Enter', { ctrlKey: true }),
  };
  for (let made = 0; made < comments; made++) {
    for (const step of Object.values(steps)) step(made / comments);
    await window.painted();
  }
  if (document.querySelectorAll('.card').length !== comments)
    throw new Error('The comments were not made.');
  const entry = (share) => headings[Math.floor(share * headings.length)];
  steps.aimed = (share) => entry((share + 0.5) % 1).click();
  const samples = { jump: [], aimed: [], open: [], type: [], save: [] };
  for (let run = 0; run < runs; run++) {
    for (const [name, step] of Object.entries(steps)) {
      const share = (0.3 + run * 0.618) % 1;
      if (name === 'aimed') {
        entry((share + 0.5) % 1).scrollIntoView({ block: 'center' });
        entry((share + 0.5) % 1).dispatchEvent(new PointerEvent('pointerover', { bubbles: true }));
      }
      await new Promise((resolve) => setTimeout(resolve, 200));
      const before = await window.painted();
      // Asked for first, so that work which the page puts after that frame is not counted.
      const after = window.painted();
      step(share);
      samples[name].push((await after) - before);
      if (name === 'save') press('Delete');
    }
  }
  return samples;
}

export async function actions(browser) {
  const sample = (size, comments) => async (t) => {
    const { page } = await openReview(t, browser, generate('mixed', size));
    await loaded(page);
    await page.waitForTimeout(1000);
    const samples = await page.evaluate(act, [comments, RUNS]);
    return Object.fromEntries(Object.entries(samples).map(([name, all]) => [name, median(all)]));
  };
  const [small, large] = await interleave([sample(1e4, 0), sample(1e6, 200)], 3);
  heading(
    'Working in the page',
    'Action',
    '10 KB, no comments',
    '1 MB, 200 comments (≤ 1.5×, and 50 ms)',
  );
  const names = {
    aimed: 'Jump to a heading, after 200 ms with the pointer on it',
    jump: 'Jump with no warning',
    open: 'Open a comment',
    type: 'Type in it',
    save: 'Save it',
  };
  for (const [key, name] of Object.entries(names))
    row(
      name,
      amount(small[key]),
      against(large[key], small[key], Math.min(1.5, (3 * FRAME) / small[key])),
    );
}
