// Drives WebKitGTK's MiniBrowser through WebKitWebDriver, which speaks WebDriver over HTTP.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { onPath } from '../support/browser.mjs';
import { sandbox, until } from '../support/command.mjs';
import { startDisplay } from '../support/display.mjs';

/** WebDriver's codes for the keys that have no letter. */
const KEYS = { Control: '\uE009', Enter: '\uE007', '\n': '\uE007' };

const down = (key) => ({ type: 'keyDown', value: KEYS[key] ?? key });
const up = (key) => ({ type: 'keyUp', value: KEYS[key] ?? key });

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts the driver, and gives a function that posts a command to it. */
async function startDriver(t) {
  const program = onPath(['WebKitWebDriver']);
  assert.ok(program, 'These tests need WebKitWebDriver (apt-get install webkit2gtk-driver).');
  const port = await freePort();
  const display = await startDisplay();
  let driver;
  t.after(async () => {
    // The browser's processes are in the driver's group.
    process.kill(-driver.pid, 'SIGKILL');
    await display.stop();
  });
  const env = { ...sandbox(t).env, DISPLAY: display.name };
  driver = spawn(program, [`--port=${port}`], { env, detached: true, stdio: 'ignore' });
  const origin = `http://127.0.0.1:${port}`;
  await until(() => fetch(`${origin}/status`).catch(() => false), 'WebKitWebDriver to listen');

  return async function post(path, body) {
    const response = await fetch(origin + path, { method: 'POST', body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error}: ${value?.message}`);
    return value;
  };
}

export async function openTab(t) {
  const post = await startDriver(t);
  const capabilities = { alwaysMatch: { unhandledPromptBehavior: 'accept' } };
  const { sessionId } = await post('/session', { capabilities });
  const send = (command, body = {}) => post(`/session/${sessionId}/${command}`, body);
  const act = (type, actions) => send('actions', { actions: [{ type, id: type, actions }] });
  await send('window/rect', { width: 1440, height: 1200 });
  return {
    goto: (url) => send('url', { url }),
    reload: () => send('refresh'),
    evaluate: (code, argument = null) =>
      send('execute/sync', { script: `return (${code})(arguments[0])`, args: [argument] }),
    type: (text) =>
      act(
        'key',
        [...text].flatMap((key) => [down(key), up(key)]),
      ),
    pressWithControl: (key) => act('key', [down('Control'), down(key), up(key), up('Control')]),
    drag: (from, to) =>
      act('pointer', [
        { type: 'pointerMove', ...from },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerMove', ...to },
        { type: 'pointerUp', button: 0 },
      ]),
  };
}
