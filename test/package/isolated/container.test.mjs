import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { test } from 'node:test';
import { button, comment, openPage } from '../../support/browser.mjs';
import { client, start } from '../../support/command.mjs';

const input = '# Move orders\n\nCut over on Friday.\n';
/** On a link between this test's own two namespaces, which reach nothing else. */
const ADDRESS = '192.0.2.2';

test('a review in a second network namespace', async (t) => {
  const container = spawn('unshare', ['--net', 'sh', '-c', 'echo ready; exec cat']);
  t.after(() => container.kill());
  await once(container.stdout, 'data');
  const under = ['nsenter', '--target', `${container.pid}`, '--net'];
  execSync(`ip link add outer type veth peer name inner netns ${container.pid} &&
    ip address add 192.0.2.1/24 dev outer && ip link set outer up &&
    ${under.join(' ')} sh -c 'ip address add ${ADDRESS}/24 dev inner && ip link set inner up && ip link set lo up'`);

  async function assertReviewed({ link, done }) {
    const page = await openPage(t, await link);
    await comment(page, 'Friday', 'Monday.');
    await button(page, 'Request changes').click();
    const { stdout, stderr } = await done;
    assert.match(stdout, /Selected: `Friday`\n\n> Monday/);
    assert.match(stderr, /Other machines can reach/);
  }

  await t.test('is out of reach by default, even over SSH', async (t) => {
    const link = await start(t, ['plan'], { input, under, env: { SSH_CONNECTION: 'a 1 b 22' } })
      .link;
    await assert.rejects(client(link.replace('127.0.0.1', ADDRESS)).get(''), {
      code: 'ECONNREFUSED',
    });
  });

  await t.test('works on its own address, over plain HTTP', (t) =>
    assertReviewed(start(t, ['plan', '--host', ADDRESS], { input, under })),
  );

  await t.test('works through a published port', async (t) => {
    const published = createServer((outer) => {
      const inner = connect(3456, ADDRESS).on('error', () => outer.destroy());
      outer
        .on('error', () => inner.destroy())
        .pipe(inner)
        .pipe(outer);
    });
    t.after(() => published.close());
    await once(published.listen(3456, '127.0.0.1'), 'listening');
    await assertReviewed(
      start(t, ['plan', '--host', '0.0.0.0', '--port', '3456'], { input, under }),
    );
  });
});
