// Words a place in a diff as the file and lines that it is about.
import type { Lines } from '../text/lines.ts';
import { type Origin, origins } from '../text/patch.ts';
import { codeSpan } from './place.ts';

/** Gives a function that words a range of the diff's lines, as in "`src/a.ts`, lines 12–14". */
export function patchPlaces(lines: Lines): (first: number, last: number) => string {
  const all = origins(lines.text);
  return (first, last) => {
    const files = new Map<string, Origin[]>();
    for (const origin of all.slice(first - 1, last)) {
      if (origin.file && !files.has(origin.file)) files.set(origin.file, []);
      if (origin.file && origin.line) files.get(origin.file)?.push(origin);
    }
    const places = [...files].map(([file, numbered]) => {
      const kept = numbered.filter((origin) => !origin.removed);
      const shown = kept.length > 0 ? kept : numbered;
      if (shown.length === 0) return codeSpan(file);
      const [from, to] = [shown[0].line, shown[shown.length - 1].line];
      const range = from === to ? `line ${from}` : `lines ${from}–${to}`;
      return `${codeSpan(file)}, ${range}${kept.length > 0 ? '' : ' of the old version'}`;
    });
    return places.join('; ');
  };
}
