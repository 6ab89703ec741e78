// `link`: for when no browser opened and a hook's stderr is hidden.
import { print } from '../output.ts';
import { waitingLinks } from '../server/links.ts';

export async function run(): Promise<number> {
  const links = waitingLinks();
  if (links.length === 0) throw new Error('No review is waiting for a browser.');
  await print(`${links.join('\n')}\n`);
  return 0;
}
