// Starts the target on this terminal, and removes our files when it exits.
import { lstatSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Adapter, Conversation } from '../agents/contract.ts';
import { namesIn } from '../agents/folders.ts';
import type { Command, Launcher } from '../agents/launch.ts';
import { isOnPath } from '../agents/lookup.ts';
import { log } from '../log.ts';
import { formatReceipt, type Receipt } from '../review/receipt.ts';
import { isAlive } from '../server/links.ts';
import { makeTemporaryFolder, removeFolder, writeAtomic } from '../system/write.ts';

const PREFIX = 'contextbridge-handoff-';

/** Runs a command on this terminal, and gives its exit code. */
type Execute = (command: Command, input?: string) => Promise<number>;

/** The `run` that an adapter is given, for a step that must succeed. */
function stepRunner(execute: Execute): (command: Command, input?: string) => Promise<void> {
  return async (command, input = '') => {
    const code = await execute(command, input);
    if (code !== 0) throw new Error(`${command.program} ended with exit code ${code}.`);
  };
}

export async function checkTarget(
  { command, displayName, launch }: Adapter,
  execute: Execute,
): Promise<void> {
  if (command && !isOnPath(command)) {
    throw new Error(`${displayName} is not installed: ${command} is not on PATH.`);
  }
  await launch?.check?.(stepRunner(execute));
}

/** On Windows a program may still have one of the files open. The next handoff tries again. */
function discard(folder: string): void {
  try {
    removeFolder(folder);
  } catch (error) {
    log('warn', `${folder} holds a handoff, and cannot be removed: ${(error as Error).message}`);
  }
}

/** Removes what a handoff that was killed outright left behind. */
function sweep(): void {
  for (const name of namesIn(tmpdir())) {
    const pid = name.startsWith(PREFIX) ? Number.parseInt(name.slice(PREFIX.length), 10) : 0;
    if (!(pid > 0) || isAlive(pid)) continue;
    const path = join(tmpdir(), name);
    if (lstatSync(path, { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0)) {
      discard(path);
    }
  }
}

interface Delivery {
  receipt: Receipt;
  text: string;
  resume?: Conversation;
  /** The target's own flags. */
  flags: string[];
}

/** Gives the target's exit code. */
export async function startTarget(
  launch: Launcher,
  { receipt, text, resume, flags }: Delivery,
  execute: Execute,
): Promise<number> {
  sweep();
  const folder = makeTemporaryFolder(join(tmpdir(), `${PREFIX}${process.pid}-`));
  function save(name: string, content: string): string {
    const path = join(folder, basename(name));
    writeAtomic(path, content, 0o600);
    return path;
  }
  const run = stepRunner(execute);
  const handoff = { id: receipt.id, receipt: formatReceipt(receipt), text };
  try {
    return await execute(await launch.start({ ...handoff, resume, flags, save, run }));
  } finally {
    discard(folder);
  }
}
