// A crash or a full disk can leave half a line in the middle of a transcript.
import type { Entry } from './contract.ts';

/** Stands among a file's records for a line that does not parse. */
export class TornLine {
  readonly text: string;
  readonly gap: Entry;

  constructor(text: string, offset: number) {
    this.text = text;
    this.gap = { id: `gap-${offset}`, role: 'gap', text: '' };
  }
}

/** Where the object that ends a line begins. The next record is often written onto a torn one. */
export function startOfLastObject(line: string): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = line.length - 1; at >= 0; at--) {
    if (line[at] === '"' && !isEscaped(line, at)) inString = !inString;
    if (inString) continue;
    if (line[at] === '}') depth++;
    if (line[at] === '{' && --depth === 0) return at;
  }
  return undefined;
}

function isEscaped(line: string, at: number): boolean {
  let start = at;
  while (line[start - 1] === '\\') start--;
  return (at - start) % 2 === 1;
}
