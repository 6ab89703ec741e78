// Notices when the agent that started this command has gone. A killed agent sends its children no signal.
import { readFileSync } from 'node:fs';

const SHELL = /^(ba|da|z|k|a|fi)?sh$/;

/** Our parent and, on Linux, the parents of any shells in between: those outlive the agent. */
function ancestors(): string {
  const pids = [process.ppid];
  while (process.platform === 'linux') {
    // 4021 (bash) S 3990 …
    const [, name = '', parent] = /\((.*)\) \S (\d+)/s.exec(statOf(pids[0])) ?? [];
    if (!SHELL.test(name)) break;
    pids.unshift(Number(parent));
  }
  return pids.join();
}

function statOf(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8');
  } catch {
    return '';
  }
}

/** Aborts when the agent has gone, or once `answered` says that the person has decided in the agent itself. */
export function whileAwaited(agent: string, answered?: () => boolean): AbortSignal {
  const ending = new AbortController();
  const first = ancestors();
  setInterval(() => {
    if (ancestors() !== first)
      ending.abort(new Error(`${agent} has stopped, so nothing waits for this review.`));
    else if (answered?.()) ending.abort(new Error(`This plan was answered in ${agent}.`));
  }, 500).unref();
  return ending.signal;
}
