// `adapters`: the agents that this installation knows, and what each can do.
import { BUILT_IN } from '../agents/built-in.ts';
import type { Adapter } from '../agents/contract.ts';
import { loadAdapters } from '../agents/manifest.ts';
import { API_VERSION } from '../agents/sdk.ts';
import { print } from '../output.ts';
import type { Call } from './call.ts';

function describe(adapter: Adapter) {
  const builtIn = BUILT_IN.includes(adapter);
  const reads = adapter.conversations !== undefined && adapter.read !== undefined;
  const capabilities = {
    // `install` and `hook` never load a manifest.
    install: builtIn && adapter.install !== undefined,
    hook: builtIn && adapter.hook !== undefined,
    last: reads,
    handoffSource: reads,
    handoffTarget: adapter.launch !== undefined,
  };
  return {
    id: adapter.id,
    displayName: adapter.displayName,
    kind: builtIn ? 'built-in' : 'candidate',
    capabilities,
  };
}

export async function run({ flags }: Call): Promise<number> {
  const adapters = (await loadAdapters()).map(describe);
  const rows = adapters.map(({ id, displayName, kind, capabilities }) => {
    const can = Object.entries(capabilities).flatMap(([name, has]) => (has ? name : []));
    return `${id.padEnd(10)} ${displayName.padEnd(14)} ${kind.padEnd(10)} ${can.join(', ')}`;
  });
  await print(
    `${flags.json ? JSON.stringify({ apiVersion: API_VERSION, adapters }) : rows.join('\n')}\n`,
  );
  return 0;
}
