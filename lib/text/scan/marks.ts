// What a line looks like. Each function takes a line without its containers' marks and its indent.

/** The run that opens a fence: "```" of "```js". */
export function openingFence(line: string): string | undefined {
  const marks = /^(?:`{3,}|~{3,})/.exec(line)?.[0];
  return marks?.[0] === '`' && line.includes('`', marks.length) ? undefined : marks;
}

export const closesFence = (line: string, marks: string): boolean =>
  line.startsWith(marks) && /^(?:`+|~+)[ \t]*$/.test(line);

/** 2 for "## Steps", and 0 for what is no heading. */
export const headingLevel = (line: string): number =>
  /^#{1,6}(?=[ \t]|$)/.exec(line)?.[0].length ?? 0;

export const isUnderline = (line: string): boolean => /^(?:=+|-+)[ \t]*$/.test(line);

export const isRule = (line: string): boolean =>
  /^([-*_])[ \t]*\1[ \t]*\1/.test(line) && /^(?:[- \t]+|[* \t]+|[_ \t]+)$/.test(line);

export function cellsOf(row: string): string[] {
  const cells = row.replace(/\\[\\|]/g, '_').split('|');
  if (cells[0] === '') cells.shift();
  if (/^[ \t]*$/.test(cells.at(-1) ?? '')) cells.pop();
  return cells;
}

/** Whether a line such as "| --- | :-: |" makes a table of the line above it. */
export function isDelimiterRow(line: string, above: string): boolean {
  if (!/^[-:| \t]+$/.test(line) || !/[:|]/.test(line)) return false;
  const cells = cellsOf(line);
  return (
    cells.length > 0 &&
    cells.length === cellsOf(above).length &&
    cells.every((cell) => /^[ \t]*:?-+:?[ \t]*$/.test(cell))
  );
}
