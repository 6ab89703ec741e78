import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { client, sandbox, start } from '../support/command.mjs';

test('only images that the document names, inside the project or its own folder, are served', async (t) => {
  const box = sandbox(t);
  const files = [
    'notes/near.png',
    'project/a b.svg',
    'project/img/c(1).JPG',
    'project/unnamed.png',
    'project/.env',
  ];
  for (const file of [...files, 'outside.png', 'project-other/a.png']) {
    mkdirSync(dirname(join(box.root, file)), { recursive: true });
    writeFileSync(join(box.root, file), file);
  }
  writeFileSync(join(box.cwd, 'huge.png'), Buffer.alloc(10 * 2 ** 20 + 1));
  mkdirSync(join(box.cwd, 'folder.png'));
  symlinkSync('../outside.png', join(box.cwd, 'escape.png'));
  symlinkSync('.env', join(box.cwd, 'disguise.png'));

  // The request names the offset of ‸.
  const cases = [
    ['![](‸near.png "title")', 'image/png', 'notes/near.png'],
    ['![](‸<a b.svg>)', 'image/svg+xml', 'project/a b.svg'],
    ['![](‸a%20b.svg?raw=1)', 'image/svg+xml', 'project/a b.svg'],
    ['[c]: ‸/img/c(1).JPG', 'image/jpeg', 'project/img/c(1).JPG'],
    ...[
      '../outside.png',
      join(box.root, 'outside.png'),
      '../project-other/a.png',
      'escape.png',
      'disguise.png',
      '.env',
      'huge.png',
      'folder.png',
      'missing.png',
      '%zz.png',
      '%00.png',
      'https://a.example/near.png',
      '//a.example/near.png',
    ].map((name) => [`![](‸${name})`]),
    ['Prose about ‸unnamed.png'],
    ['![](not-‸unnamed.png)'],
  ];
  const marked = cases.map(([line]) => line).join('\n');
  writeFileSync(join(box.root, 'notes/plan.md'), marked.replaceAll('‸', ''));
  const page = client(await start(t, ['plan', '../notes/plan.md'], { box }).link);

  for (const [n, { index }] of [...marked.matchAll(/‸/g)].entries()) {
    const [line, type, content] = cases[n];
    const { status, headers, text } = await page.get(`image?0.${index - n}`);
    assert.equal(status, type ? 200 : 204, line);
    if (type) assert.deepEqual([headers['content-type'], text], [type, content]);
  }
  for (const query of ['', '?unnamed.png', '?0.-1', '?0.1e99', '?4', '?1.4'])
    assert.equal((await page.get(`image${query}`)).status, 204);
});
