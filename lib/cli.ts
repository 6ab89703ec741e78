// The entry point: finds the command, checks its arguments, runs it and exits with its code.
import { type ParseArgsConfig, parseArgs } from 'node:util';
import { version } from '../package.json';
import type { Call } from './commands/call.ts';
import { COMMANDS, type Command } from './commands/table.ts';
import { log } from './log.ts';
import { print } from './output.ts';

async function show(text: string): Promise<number> {
  await print(`${text}\n`);
  return 0;
}

function parse({ name, flags = [] }: Command, args: string[]): Call {
  const options: ParseArgsConfig['options'] = { help: { type: 'boolean', short: 'h' } };
  for (const flag of flags) {
    options[flag.name] = { type: flag.value ? 'string' : 'boolean', multiple: !!flag.repeats };
  }
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const passed = args.includes('--') ? args.slice(args.indexOf('--') + 1) : [];
    return { name, args: positionals, flags: values, passed };
  } catch (error) {
    const [cause] = (error as Error).message
      .replace('is ambiguous', 'starts with a dash, so join it on with =')
      .split(/\.\s/);
    throw new Error(`${cause}. See contextbridge ${name} --help.`);
  }
}

async function main([name = '--help', ...args]: string[]): Promise<number> {
  if (name === '--version' || name === '-v') return show(version);
  if (name === 'help' && args[0]) return main([args[0], '--help']);
  if (['--help', '-h', 'help'].includes(name)) {
    const { overview } = await import('./commands/help.ts');
    return show(overview());
  }
  const command = COMMANDS.find((each) => each.name === name);
  if (!command) throw new Error(`There is no command "${name}". See contextbridge --help.`);

  const call = parse(command, args);
  if (call.flags.help) {
    const { usage } = await import('./commands/help.ts');
    return show(usage(command));
  }
  if (call.args.length > command.mostArguments) {
    throw new Error(`Too many arguments. See contextbridge ${name} --help.`);
  }
  const { run } = await command.load();
  return run(call);
}

/** Exits without waiting for sockets or an unread stdin, once stderr has taken the last line. */
function exit(code: number): void {
  if (code === 0) process.exit(0);
  process.stderr.write('', () => process.exit(code));
}

/** Only an ending that the user chose has an `exitCode`. */
function fail({ message, exitCode }: Error & { exitCode?: number }): void {
  log(exitCode === undefined ? 'error' : 'info', message);
  exit(exitCode ?? 1);
}

main(process.argv.slice(2)).then(exit, fail);
