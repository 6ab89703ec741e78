import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, comment, openPage } from '../../support/browser.mjs';
import { filesIn, sandbox, start } from '../../support/command.mjs';

const input = '# Move orders\n\nCut over on Friday.\n\n```mermaid\ngraph LR\n  old --> new\n```\n';

test('a whole review, traced, with a read-only HOME', async (t) => {
  assert.deepEqual(Object.keys(networkInterfaces()), ['lo']);
  const box = sandbox(t);
  const traceFile = join(sandbox(t).root, 'trace');
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'ro', 'none', box.home]);
  let review;
  try {
    assert.throws(() => writeFileSync(join(box.home, 'file'), ''), { code: 'EROFS' });
    // Without io_uring, every file operation is a system call that strace sees.
    const env = { UV_USE_IO_URING: '0' };
    const under = ['strace', '--follow-forks', '--output', traceFile, '--trace', '%network,%file'];
    const { link, done } = start(t, ['plan'], { input, box, env, under });
    const page = await openPage(t, await link);
    await page.locator('main img').first().waitFor();
    await comment(page, 'Friday', 'Not before a weekend.');
    await button(page, 'Request changes').click();
    review = await done;
    assert.deepEqual(page.context().problems, []);
  } finally {
    execFileSync('umount', ['--lazy', box.home]);
  }
  assert.equal(review.code, 0);
  assert.match(review.stdout, /lines 3–3.*Selected: `Friday`\n\n> Not before a weekend/s);

  const calls = (pattern) =>
    readFileSync(traceFile, 'utf8')
      .split('\n')
      .filter((line) => pattern.test(line));
  assert.deepEqual(calls(/ (connect|sendto|sendmsg|sendmmsg)\(/), []);
  assert.deepEqual(
    calls(/ bind\(/).map((line) => /"(.*?)"/.exec(line)[1]),
    ['127.0.0.1'],
  );
  assert.equal(calls(/ execve\(/).length, 1);
  const writes = calls(/O_CREAT|O_WRONLY|O_RDWR| (creat|mkdir|rename|link|symlink|mknod)(at2?)?\(/);
  assert.ok(writes.some((line) => line.includes('.link')));
  assert.deepEqual(
    writes.filter((line) => !line.includes(`"${box.tmp}/contextbridge-0`)),
    [],
  );
  assert.deepEqual([filesIn(box.root), readdirSync(box.tmp)], [[], []]);
});
