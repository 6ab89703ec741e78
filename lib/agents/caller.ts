// Notices when the agent that started this command has gone. A killed agent sends its children no
// signal, and a shell between the two outlives it.
import { readFileSync } from 'node:fs';
import { capture } from '../system/spawn.ts';

const SHELL = /(^|[/-])(ba|da|z|k|a|fi)?sh$/;

/** Our parent and, on Linux, the parents of any shells in between. */
function ancestors(): number[] {
  const pids = [process.ppid];
  while (process.platform === 'linux') {
    // 4021 (bash) S 3990 …
    const [, name = '', parent] = /\((.*)\) \S (\d+)/s.exec(statOf(pids[0])) ?? [];
    if (!SHELL.test(name)) break;
    pids.unshift(Number(parent));
  }
  return pids;
}

function statOf(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8');
  } catch {
    return '';
  }
}

/** The nearest process that is no shell, where there is no /proc. Windows has no `ps` either. */
async function pastShells(pid: number): Promise<number> {
  if (process.platform === 'linux' || process.platform === 'win32') return pid;
  const row = await capture(['/bin/ps', '-o', 'ppid=', '-o', 'comm=', '-p', String(pid)]);
  // 3990 /bin/bash
  const [, parent, name = ''] = /(\d+) +(.*)/.exec(row) ?? [];
  return SHELL.test(name) ? pastShells(Number(parent)) : pid;
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Aborts when the agent has gone, or once `answered` says that the person has decided in it. */
export function whileAwaited(agent: string, answered?: () => boolean): AbortSignal {
  const ending = new AbortController();
  const first = ancestors().join();
  const caller = pastShells(process.ppid).catch(() => process.ppid);
  setInterval(async () => {
    if (ancestors().join() !== first || hasEnded(await caller)) {
      ending.abort(new Error(`${agent} has stopped, so nothing waits for this review.`));
    } else if (answered?.()) ending.abort(new Error(`This plan was answered in ${agent}.`));
  }, 500).unref();
  return ending.signal;
}
