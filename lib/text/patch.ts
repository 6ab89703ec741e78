// Which file and line each line of a unified diff is about.

export interface Origin {
  file?: string;
  /** The line's number in the new file, or for a removed line in the old one. */
  line?: number;
  removed?: boolean;
}

export const isPatch = (lang: string | undefined): boolean => lang === 'diff' || lang === 'patch';

/** `b/src/a.ts`, or as git quotes it: `"b/caf\303\251.ts"`. */
function fileName(header: string): string {
  const name = header.split('\t')[0];
  const quoted = /^"(.*)"$/s.exec(name)?.[1];
  const decode = (run: string): string =>
    new TextDecoder().decode(
      Uint8Array.from(run.split('\\').slice(1), (digits) => Number.parseInt(digits, 8)),
    );
  const plain = quoted?.replace(
    /(?:\\[23][0-7]{2})+|\\(["\\])/g,
    (run, sign) => sign ?? decode(run),
  );
  return (plain ?? name).replace(/^[ab]\//, '');
}

export function origins(text: string): Origin[] {
  let file: Origin = {};
  let [oldLine, oldLeft, newLine, newLeft] = [0, 0, 0, 0];
  let gitHeader = false;
  return text.split('\n').map((line) => {
    // A hunk's counts tell a removed "-- note" from a file header.
    if (oldLeft + newLeft > 0 && /^([-+ ]|$)/.test(line)) {
      const origin = {
        ...file,
        line: line[0] === '-' ? oldLine : newLine,
        removed: line[0] === '-',
      };
      if (line[0] !== '+') [oldLine, oldLeft] = [oldLine + 1, oldLeft - 1];
      if (line[0] !== '-') [newLine, newLeft] = [newLine + 1, newLeft - 1];
      return origin;
    }
    const hunk = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(line);
    if (hunk)
      [oldLine, oldLeft, newLine, newLeft] = hunk.slice(1).map((count) => Number(count ?? 1));
    if (/^(diff |commit |From \w{40} )/.test(line) || (line.startsWith('--- ') && !gitHeader))
      file = {};
    gitHeader = line.startsWith('diff ') || (gitHeader && !hunk);
    // The lines of one header share one object, so the earlier ones learn the name too.
    const name = /^(?:--- |\+\+\+ |rename to |diff --git .* (?="?b\/))(.+)/s.exec(line)?.[1];
    if (name && !name.startsWith('/dev/null')) file.file = fileName(name);
    return file;
  });
}
