// Claude Code and Pi keep a conversation as a tree of records, each of which names its parent.
import { textAt } from './json.ts';
import { readBackwards } from './jsonl.ts';
import { TornLine } from './partial-line.ts';

export interface Links {
  /** Empty for a record that is no part of the tree. */
  idOf(record: object): string;
  /** The first of these that is set names the parent. */
  parentKeys: string[];
}

/** The tree's records, newest first. A torn line is among them if it was on the active branch. */
export function* walkTree(
  path: string,
  { idOf, parentKeys }: Links,
): Generator<{ record: object; isActive: boolean }> {
  /** Undefined takes whichever record comes next. */
  let wanted: string | undefined;
  let ids: Set<string> | undefined;
  for (const record of readBackwards(path)) {
    if (record instanceof TornLine) {
      ids ??= idsIn(path, idOf);
      if (wanted !== undefined && ids.has(wanted)) continue;
      const parent = new RegExp(`"${parentKeys[0]}":"([^"]+)"`).exec(record.text)?.[1];
      wanted = parent && ids.has(parent) ? parent : undefined;
      yield { record, isActive: true };
      continue;
    }
    const id = idOf(record);
    if (!id) continue;
    const isActive = wanted === undefined || id === wanted;
    yield { record, isActive };
    if (!isActive) continue;
    wanted = parentKeys.map((key) => textAt(record, key)).find(Boolean);
    if (!wanted) return;
  }
}

function idsIn(path: string, idOf: Links['idOf']): Set<string> {
  const ids = new Set<string>();
  for (const record of readBackwards(path)) ids.add(idOf(record));
  return ids;
}
