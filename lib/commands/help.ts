// --help, written from the command table.
import { COMMANDS, type Command, type Flag } from './table.ts';

const HELP: Flag = { name: 'help', help: 'Show this help' };

function columns<T extends { help: string }>(rows: T[], label: (row: T) => string): string {
  const width = Math.max(...rows.map((row) => label(row).length));
  return rows.map((row) => `  ${label(row).padEnd(width)}  ${row.help}`).join('\n');
}

const synopsis = ({ name, takes }: Command): string => (takes ? `${name} ${takes}` : name);

function spelling({ name, value, repeats }: Flag): string {
  if (!value) return `--${name}`;
  return `--${name} <${value}>${repeats ? '...' : ''}`;
}

export function overview(): string {
  return `Review a coding agent's plan in your browser, and answer it to the line.

Usage: contextbridge <command> [flags]

${columns(COMMANDS, synopsis)}

See contextbridge <command> --help for its flags, and contextbridge --version for the version.`;
}

export function usage(command: Command): string {
  const { help, flags = [] } = command;
  return `${help}.

Usage: contextbridge ${synopsis(command)}

${columns([...flags, HELP], spelling)}`;
}
