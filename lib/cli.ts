// The entry point: finds the command, checks its arguments, runs it and exits with its code.
import { parseArgs } from 'node:util';
import { version } from '../package.json';
import { COMMANDS, type Flags } from './commands/table.ts';
import { log } from './log.ts';
import { print } from './output.ts';

async function show(text: string): Promise<number> {
  await print(`${text}\n`);
  return 0;
}

async function main([name = '--help', ...args]: string[]): Promise<number> {
  if (name === '--version' || name === '-v') return show(version);
  if (name === 'help' && args[0]) return main([args[0], '--help']);
  if (['--help', '-h', 'help'].includes(name)) return show((await import('./commands/help.ts')).overview());
  const command = COMMANDS.find((each) => each.name === name);
  if (!command) throw new Error(`There is no command "${name}". See contextbridge --help.`);

  const options = Object.fromEntries(
    (command.flags ?? []).map((flag) => [
      flag.name,
      { type: flag.value ? 'string' : 'boolean', multiple: !!flag.repeats } as const,
    ]),
  );
  let parsed: { values: Flags; positionals: string[] };
  try {
    parsed = parseArgs({
      args,
      options: { ...options, help: { type: 'boolean', short: 'h' } },
      allowPositionals: true,
    });
  } catch (error) {
    throw new Error(`${(error as Error).message.split(/\.\s/)[0]}. See contextbridge ${name} --help.`);
  }
  if (parsed.values.help) return show((await import('./commands/help.ts')).usage(command));
  if (parsed.positionals.length > command.most)
    throw new Error(`Too many arguments. See contextbridge ${name} --help.`);
  const passed = args.includes('--') ? args.slice(args.indexOf('--') + 1) : [];
  return (await command.load()).run({ name, args: parsed.positionals, flags: parsed.values, passed });
}

/** Exits without waiting for sockets or an unread stdin, once stderr has taken the last line. */
function exit(code: number): void {
  if (code === 0) process.exit(0);
  process.stderr.write('', () => process.exit(code));
}

main(process.argv.slice(2)).then(exit, (error: Error & { exitCode?: number }) => {
  log(error.exitCode === undefined ? 'error' : 'info', error.message);
  exit(error.exitCode ?? 1);
});
