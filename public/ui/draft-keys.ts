// Where drafts lie in the browser's storage.
import type { Served } from '../../lib/review/wire.ts';

export const PREFIX = `contextbridge:draft:${location.pathname}:`;

export const prefixOf = ({ run }: Served): string => `${PREFIX}${run}:`;

export function keysUnder(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
