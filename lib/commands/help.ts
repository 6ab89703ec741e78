// --help, written from the command table.
import { COMMANDS, type Command } from './table.ts';

const synopsis = ({ name, args }: Command): string => (args ? `${name} ${args}` : name);

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

export const overview = (): string => `Review a coding agent's plan in your browser, and answer it to the line.

Usage: contextbridge <command> [flags]

${columns(COMMANDS.map((command) => [synopsis(command), command.help]))}

See contextbridge <command> --help for its flags, and contextbridge --version for the version.`;

export function usage(command: Command): string {
  const flags = [...(command.flags ?? []), { name: 'help', value: undefined, help: 'Show this help' }];
  const rows = flags.map(({ name, value, help }): [string, string] => [`--${name}${value ? ` <${value}>` : ''}`, help]);
  return `${command.help}.\n\nUsage: contextbridge ${synopsis(command)}\n\n${columns(rows)}`;
}
