// Adds the adapters that the user's manifest names to the built-in ones. This is the only place
// that loads code.
import { readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BUILT_IN } from './built-in.ts';
import { checkedAdapter } from './checked.ts';
import type { Adapter } from './contract.ts';
import { parseJson, valueAt } from './json.ts';
import { API_VERSION } from './sdk.ts';

const VARIABLE = 'CONTEXT_BRIDGE_ADAPTERS';

export async function loadAdapters(): Promise<Adapter[]> {
  const manifest = process.env[VARIABLE];
  const adapters = [...BUILT_IN];
  for (const path of manifest ? modulesIn(manifest) : []) {
    try {
      const envelope = valueAt(await import(pathToFileURL(path).href), 'default');
      if (valueAt(envelope, 'apiVersion') !== API_VERSION) {
        throw new Error(
          `its default export must come from defineAdapter, with apiVersion ${API_VERSION}`,
        );
      }
      const adapter = checkedAdapter(valueAt(envelope, 'adapter'));
      if (adapters.some(({ id }) => id === adapter.id)) {
        throw new Error(`the id "${adapter.id}" is taken`);
      }
      adapters.push(adapter);
    } catch (error) {
      throw new Error(
        `The adapter ${path} cannot be loaded: ${error instanceof Error ? error.message : error}`,
      );
    }
  }
  return adapters;
}

/** A relative path would let the folder that we happen to run in supply code. */
function modulesIn(manifest: string): string[] {
  try {
    if (!isAbsolute(manifest)) throw new Error('its path must be absolute');
    const content = parseJson(readFileSync(manifest));
    if (valueAt(content, 'apiVersion') !== API_VERSION) {
      throw new Error(`"apiVersion" must be ${API_VERSION}`);
    }
    const modules = valueAt(content, 'modules');
    if (!Array.isArray(modules)) throw new Error('"modules" must be a list of paths');
    for (const path of modules) {
      if (typeof path !== 'string' || !isAbsolute(path)) {
        throw new Error(`${JSON.stringify(path)} is not an absolute path`);
      }
    }
    return modules;
  } catch (error) {
    throw new Error(
      `The manifest ${manifest}, named by ${VARIABLE}, cannot be used: ${(error as Error).message}`,
    );
  }
}
