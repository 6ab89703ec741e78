// Linux only: a screen for a browser that needs a window.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Starts Xvfb on a free display. Gives its `name`, for DISPLAY, and a function to `stop` it. */
export async function startDisplay() {
  const args = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1440x1200x24'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = once(server, 'exit');
  const failed = ended.then(() => Promise.reject(new Error('Xvfb ended as it started.')));
  const [number] = await Promise.race([once(server.stdout, 'data'), failed]);
  async function stop() {
    server.kill();
    await ended;
  }
  return { name: `:${String(number).trim()}`, stop };
}
