// Reads a unified diff: what each line is, and which file and line it is about.

export interface PatchLine {
  /** A `file-header` is a `diff`, `---` or `+++` line outside any hunk. */
  kind: 'file-header' | 'hunk-header' | 'added' | 'removed' | 'context' | 'other';
  /** The lines about one file share this, so that the first ones learn the name too. */
  file: { name?: string };
  /** In a hunk: the line's number in the new file, or for a removed line in the old one. */
  number?: number;
}

/** One side of a hunk: the number of its next line, and how many are still to come. */
interface Side {
  next: number;
  left: number;
}

interface Hunk {
  old: Side;
  now: Side;
}

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const FILE_HEADER = /^(?:diff|---|\+\+\+) /;
const NEW_FILE_OR_COMMIT = /^(?:diff |commit |From \w{40} )/;
const NAME = /^(?:--- |\+\+\+ |rename to |diff --git .* (?="?b\/))(.+)/s;

export const isPatch = (lang: string | undefined): boolean => lang === 'diff' || lang === 'patch';

/** `\303\251` is "é". */
function decodeOctal(run: string): string {
  const bytes = run
    .split('\\')
    .slice(1)
    .map((digits) => Number.parseInt(digits, 8));
  return new TextDecoder().decode(Uint8Array.from(bytes));
}

/** `b/src/a.ts`, or as git quotes it: `"b/caf\303\251.ts"`. */
function fileName(header: string): string {
  const name = header.split('\t')[0];
  const quoted = /^"(.*)"$/s.exec(name)?.[1];
  const plain = quoted?.replace(
    /(?:\\[23][0-7]{2})+|\\(["\\])/g,
    (run, sign) => sign ?? decodeOctal(run),
  );
  return (plain ?? name).replace(/^[ab]\//, '');
}

function hunkOf(line: string): Hunk | undefined {
  const header = HUNK_HEADER.exec(line);
  if (!header) return undefined;
  const side = (start: string, count = '1'): Side => ({ next: Number(start), left: Number(count) });
  return { old: side(header[1], header[2]), now: side(header[3], header[4]) };
}

function takeLine(side: Side): number {
  side.left--;
  return side.next++;
}

function readInHunk(line: string, { old, now }: Hunk, file: PatchLine['file']): PatchLine {
  if (line[0] === '-') return { kind: 'removed', file, number: takeLine(old) };
  if (line[0] === '+') return { kind: 'added', file, number: takeLine(now) };
  takeLine(old);
  return { kind: 'context', file, number: takeLine(now) };
}

/** A diff that was written by hand may have no hunk headers, or ones with no counts. */
function kindOutsideHunk(line: string): PatchLine['kind'] {
  if (FILE_HEADER.test(line)) return 'file-header';
  if (line[0] === '@') return 'hunk-header';
  if (line[0] === '+') return 'added';
  return line[0] === '-' ? 'removed' : 'other';
}

/** One entry for each line of the text. */
export function readPatch(text: string): PatchLine[] {
  let file: PatchLine['file'] = {};
  let hunk: Hunk | undefined;
  let fileOfHunk: PatchLine['file'] | undefined;
  let inGitHeader = false;
  return text.split('\n').map((line) => {
    // A hunk's counts tell a removed "-- note" from a file header.
    if (hunk && hunk.old.left + hunk.now.left > 0 && /^(?:[-+ ]|$)/.test(line)) {
      return readInHunk(line, hunk, file);
    }
    if (NEW_FILE_OR_COMMIT.test(line) || (line.startsWith('--- ') && !inGitHeader)) file = {};
    const opened = hunkOf(line);
    hunk = opened ?? hunk;
    inGitHeader = line.startsWith('diff ') || (inGitHeader && !opened);
    const name = NAME.exec(line)?.[1];
    if (name && !name.startsWith('/dev/null')) {
      // A stray "+++ x" does not rename the file of the hunks above it.
      if (file === fileOfHunk) file = {};
      file.name = fileName(name);
    }
    if (opened) fileOfHunk = file;
    return { kind: kindOutsideHunk(line), file };
  });
}
