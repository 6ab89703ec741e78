// The entry point: finds the command, checks its arguments, runs it and exits with its code.
import { type ParseArgsConfig, parseArgs } from 'node:util';
import { version } from '../package.json';
import { COMMANDS, type Flags } from './commands/table.ts';
import { log } from './log.ts';
import { print } from './output.ts';

async function show(text: string): Promise<number> {
  await print(`${text}\n`);
  return 0;
}

function parse(
  name: string,
  args: string[],
  flags: string[],
): { values: Flags; positionals: string[] } {
  const options: ParseArgsConfig['options'] = { help: { type: 'boolean', short: 'h' } };
  for (const [flag, value] of flags.map((each) => each.split(' '))) {
    options[flag] = {
      type: value ? 'string' : 'boolean',
      multiple: value?.endsWith('...') === true,
    };
  }
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const cause = (error as Error).message.replace(
      'is ambiguous',
      'starts with a dash, so join it on with =',
    );
    throw new Error(`${cause.split(/\.\s/)[0]}. See contextbridge ${name} --help.`);
  }
}

async function main([name = '--help', ...args]: string[]): Promise<number> {
  if (name === '--version' || name === '-v') return show(version);
  if (name === 'help' && args[0]) return main([args[0], '--help']);
  if (['--help', '-h', 'help'].includes(name))
    return show((await import('./commands/help.ts')).overview());
  const command = COMMANDS.find(([synopsis]) => synopsis.split(' ')[0] === name);
  if (!command) throw new Error(`There is no command "${name}". See contextbridge --help.`);
  const [, mostArguments, , load, flags = {}] = command;

  const { values, positionals } = parse(name, args, Object.keys(flags));
  if (values.help) return show((await import('./commands/help.ts')).usage(command));
  if (positionals.length > mostArguments)
    throw new Error(`Too many arguments. See contextbridge ${name} --help.`);
  const passed = args.includes('--') ? args.slice(args.indexOf('--') + 1) : [];
  return (await load()).run({ name, args: positionals, flags: values, passed });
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
