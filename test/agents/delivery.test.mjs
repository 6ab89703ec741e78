// What each real agent's model receives when a plan or its feedback is long.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { client } from '../support/command.mjs';
import { put } from './support/machine.mjs';
import { installed, PLANNING, repeatWithNotes, SHELLS, startCodex } from './support/planning.mjs';

const step = (n) => `${n}. Move table ${n} ${'and check its rows, '.repeat(29)}then go on.`;
const STEPS = Array.from({ length: 100 }, (_, n) => step(n + 1));
const CHECKS = ['Count the rows.', 'Compare the sums.', 'Drop the old tables.'];
/** 60 KB */
const PLAN = `# Move the tables\n\n${STEPS.join('\n')}\n\n${CHECKS.join('\n')}\n`;

function commentOn(line, n) {
  const start = PLAN.indexOf(`\n${line}`) + 1;
  return {
    kind: 'comment',
    body: `Remark ${n + 1} of ours.`,
    doc: 0,
    start,
    end: start + line.length,
  };
}

const HUNDRED = STEPS.map(commentOn);
const THREE = CHECKS.map(commentOn);

async function answer(m, verdict, comments) {
  const page = client(await m.nextLink());
  assert.equal((await page.review()).docs[0].text.trim(), PLAN.trim());
  await page.submit({ verdict, comments });
}

const missingFrom = (text, comments) => comments.filter(({ body }) => !text.includes(body));

/** The request has every comment, or else the verdict, the count, and a file to read with all. */
function assertDelivered(request, comments) {
  if (missingFrom(request, comments).length === 0) return;
  assert.match(request, /(Plan review|Verdict): changes requested/);
  assert.match(request, /has 100 comment.*you MUST read that file/);
  const named = [...request.matchAll(/(?:saved to|output see):? (\/[^\s<]+)/gi)];
  const saved = named.map(([, path]) => path.replace(/\.$/, '')).findLast(existsSync);
  assert.ok(saved, `No file is named in: ${request.slice(-3000)}`);
  assert.deepEqual(missingFrom(readFileSync(saved, 'utf8'), comments), []);
}

/** A step that ends the turn, and the request that it answers. */
function lastStep(m) {
  let received;
  const end = (request) => {
    received = request;
    return 'I have read it.';
  };
  return { end, request: () => m.until(() => received, 'the model to get the answer') };
}

for (const [id, { start, propose, dialog, confirms }] of Object.entries(PLANNING)) {
  test(`${id}: three notes on a 60 KB plan reach the model that implements it`, async (t) => {
    const m = await installed(t, id);
    const { end, request } = lastStep(m);
    const again = { codex: [repeatWithNotes(PLAN)], gemini: propose(PLAN).slice(-1) }[id] ?? [];
    m.models[id].say(...propose(PLAN), ...again, end);
    const terminal = await start(m);
    await answer(m, 'approved', THREE);
    if (confirms) await terminal.sees(dialog);
    if (id === 'codex') await terminal.sees(/2\. Yes, clear context and implement/);
    if (confirms) await terminal.press(...(id === 'codex' ? ['Down', 'Enter'] : confirms));
    const received = await request();
    // Codex hands a long plan to its new thread as a file.
    const attached = /Read the approved plan at (\S+) and implement it/.exec(received)?.[1];
    assert.deepEqual(missingFrom(attached ? readFileSync(attached, 'utf8') : received, THREE), []);
    assert.equal(m.links().length, 1);
  });

  test(`${id}: 100 comments by hook reach the model, and come back in round two`, async (t) => {
    const m = await installed(t, id);
    const { end, request } = lastStep(m);
    const [first, ...rest] = propose(`${PLAN}Tell the team.\n`, '', PLAN);
    function revise(text) {
      end(text);
      return typeof first === 'function' ? first(text) : first;
    }
    m.models[id].say(...propose(PLAN), revise, ...rest);
    await start(m);
    await answer(m, 'changes_requested', HUNDRED);
    assertDelivered(await request(), HUNDRED);
    const { previous } = await client(await m.nextLink()).review();
    assert.deepEqual(previous.comments, HUNDRED);
  });

  test(`${id}: 100 comments by skill reach the model`, async (t) => {
    const { flags = [], sigil = '/', shell, asks } = SHELLS[id];
    const m = await installed(t, id);
    const file = join(m.cwd, 'tables.md');
    put(file, PLAN);
    const { end, request } = lastStep(m);
    m.models[id].say((text) => shell(`contextbridge skill open ${file}`, text), end);
    const terminal = id === 'codex' ? await startCodex(m) : m.terminal(id, ...flags);
    await terminal.sees(m.ready[id]);
    await terminal.enter(`${sigil}planbridge-open tables.md`);
    if (asks) await terminal.sees(asks).then(() => terminal.press('Enter'));
    await answer(m, 'changes_requested', HUNDRED);
    assertDelivered(await request(), HUNDRED);
  });
}
