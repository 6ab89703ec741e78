// Words a place in a diff as the file and lines that it is about.
import type { Lines } from '../text/lines.ts';
import { type PatchLine, readPatch } from '../text/patch.ts';
import { codeSpan } from './place.ts';

/** `numbered` are the chosen lines that lie in the file's hunks. */
function placeIn(name: string, numbered: PatchLine[]): string {
  const kept = numbered.filter(({ kind }) => kind !== 'removed');
  const shown = kept.length > 0 ? kept : numbered;
  if (shown.length === 0) return codeSpan(name);
  const from = shown[0].number;
  const to = shown[shown.length - 1].number;
  const range = from === to ? `line ${from}` : `lines ${from}–${to}`;
  return `${codeSpan(name)}, ${range}${kept.length > 0 ? '' : ' of the old version'}`;
}

/** Gives a function that words a range of the diff's lines, as in "`src/a.ts`, lines 12–14". */
export function patchPlaces(lines: Lines): (first: number, last: number) => string {
  const all = readPatch(lines.text);
  return (first, last) => {
    const files = new Map<string, PatchLine[]>();
    for (const line of all.slice(first - 1, last)) {
      const { name } = line.file;
      if (!name) continue;
      const numbered = files.get(name) ?? [];
      if (line.number) numbered.push(line);
      files.set(name, numbered);
    }
    return [...files].map(([name, numbered]) => placeIn(name, numbered)).join('; ');
  };
}
