// Drives a program's text interface through tmux, on a socket of its own.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for `check` to give something truthy. Real agents start slowly on a busy machine. */
export async function eventually(check, describe) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(100)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Waited in vain for ${describe()}`);
}

export function openTerminal(command, { root, cwd, env }, number) {
  const socket = join(root, `tmux-${number}`);
  const tmux = (...args) =>
    execFileSync('tmux', ['-u', '-S', socket, ...args], { cwd, env, encoding: 'utf8' });
  // The shell keeps the last screen up after the program has ended.
  const held = ['sh', '-c', '"$@"; echo "[exit $?]"; exec sleep 3600', 'sh', ...command];
  tmux('-f', '/dev/null', 'new-session', '-d', '-x', '160', '-y', '60', '--', ...held);
  const screen = () => tmux('capture-pane', '-p', '-J').trimEnd();
  const shows = (pattern) =>
    pattern instanceof RegExp ? pattern.test(screen()) : screen().includes(pattern);
  const sees = (pattern) =>
    eventually(
      () => shows(pattern),
      () => `${pattern} on this screen:\n${screen()}`,
    );
  /**
   * An agent takes a key that comes hard on other input for a paste, and ignores one on a dialog
   * just shown.
   */
  async function press(...keys) {
    for (const key of keys) {
      await sleep(700);
      tmux('send-keys', key);
    }
  }
  return {
    screen,
    shows,
    sees,
    press,
    async enter(text) {
      tmux('send-keys', '-l', '--', text);
      await sees(text.trimEnd().slice(-30));
      await press('Enter');
    },
    /** The shell whose child is the program. */
    pid: Number(tmux('display-message', '-p', '#{pane_pid}')),
    close: () => tmux('kill-server'),
  };
}
