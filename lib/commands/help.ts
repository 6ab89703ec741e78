// --help, written from the command table.
import { COMMANDS, type Command } from './table.ts';

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

export const overview =
  (): string => `Review a coding agent's plan in your browser, and answer it to the line.

Usage: contextbridge <command> [flags]

${columns(COMMANDS.map(([synopsis, , help]) => [synopsis, help]))}

See contextbridge <command> --help for its flags, and contextbridge --version for the version.`;

export function usage([synopsis, , help, , flags]: Command): string {
  const rows = Object.entries({ ...flags, help: 'Show this help' });
  return `${help}.\n\nUsage: contextbridge ${synopsis}\n\n${columns(rows.map(([flag, text]) => [`--${flag}`, text]))}`;
}
