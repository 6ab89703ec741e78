// A file that changes while it is reviewed.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { appendFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { client, run, sandbox, start } from '../support/command.mjs';

const TEXT = '# Plan\n\nCopy the rows.\n';
const APPROVE = { verdict: 'approved' };

async function opened(t, env) {
  const box = sandbox(t);
  const path = join(box.cwd, 'plan.md');
  writeFileSync(path, TEXT);
  const { link, done } = start(t, ['open', 'plan.md', '--json'], { box, env: env?.(box) });
  const page = client(await link);
  await page.review();
  return { box, path, page, done };
}

const CHANGES = {
  'a line is appended': (path) => appendFileSync(path, 'Drop the table.\n'),
  'a word of the same length changes': (path) => writeFileSync(path, TEXT.replace('Copy', 'Drop')),
  'another file takes its name': (path) => {
    writeFileSync(`${path}.new`, '# Drop\n');
    renameSync(`${path}.new`, path);
  },
};

for (const [name, change] of Object.entries(CHANGES)) {
  test(`when ${name}, only an answer about the new text counts`, async (t) => {
    const history = (box) => ({ CONTEXTBRIDGE_HISTORY: join(box.home, 'rounds') });
    const { box, path, page, done } = await opened(t, history);
    change(path);
    assert.equal((await page.submit(APPROVE)).status, 412);
    assert.equal((await page.submit({ verdict: 'changes_requested', general: 'No.' })).status, 412);
    assert.equal((await page.submit({ ...APPROVE, version: 1 })).status, 412, 'it was not shown');

    const text = await page.text();
    assert.match(text, /Drop/);
    assert.equal((await page.submit(APPROVE)).status, 412, 'another tab still has the old text');
    assert.equal((await page.submit({ ...APPROVE, version: 1 })).status, 200);
    const sha256 = createHash('sha256').update(text).digest('hex');
    assert.equal(JSON.parse((await done).stdout).sha256, sha256);
    const saved = await run(t, ['history', '--json'], { box, env: history(box) });
    assert.equal(JSON.parse(saved.stdout)[0].sha256, sha256);
  });
}

test('a file that is no longer text is not approved, and can still be sent back', async (t) => {
  const { path, page, done } = await opened(t);
  writeFileSync(path, 'a\0b');
  assert.match((await page.submit(APPROVE)).text, /has changed.*NUL bytes/);
  await page.submit({ verdict: 'changes_requested', general: 'No.' });
  assert.equal(JSON.parse((await done).stdout).verdict, 'changes_requested');
});

for (const [name, change] of Object.entries({
  'saved again with other line ends': (path) => writeFileSync(path, TEXT.replaceAll('\n', '\r\n')),
  'removed, as a temporary file is': (path) => rmSync(path),
})) {
  test(`a file that was ${name} can be approved`, async (t) => {
    const { path, page } = await opened(t);
    change(path);
    assert.equal((await page.submit(APPROVE)).status, 200);
  });
}
