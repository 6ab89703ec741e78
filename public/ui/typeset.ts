// Has a worker typeset one formula at a time, and stops it when one takes too long.
import type { MathNode } from '../markdown/tree.ts';
import { nextMessage, startWorker } from './worker.ts';

const PATIENCE = 1000;

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function ask(tex: string): Promise<MathNode[]> {
  let timer: number | undefined;
  try {
    if (!worker) {
      worker = startWorker('tex.js');
      await nextMessage(worker);
    }
    worker.postMessage(tex);
    const tooLate = new Promise<never>((_, reject) => {
      timer = setTimeout(reject, PATIENCE);
    });
    return await Promise.race([nextMessage<MathNode[]>(worker), tooLate]);
  } catch {
    worker?.terminate();
    worker = undefined;
    return [];
  } finally {
    clearTimeout(timer);
  }
}

/** Gives no nodes for TeX that cannot be drawn. */
export function typeset(tex: string): Promise<MathNode[]> {
  const nodes = queue.then(() => ask(tex));
  queue = nodes;
  return nodes;
}
