// Starts the command as an agent on Windows does, on Windows' own pipes, and relays its streams.
// Wine takes the profile's variables from its registry, so they come as the first argument.
const { spawn } = require('node:child_process');

const [variables, ...args] = process.argv.slice(2);
const env = { ...process.env, ...JSON.parse(variables) };
const command = spawn(process.execPath, args, { env });
// The command need not read its input.
command.stdin.on('error', () => {});
process.stdin.pipe(command.stdin);
command.stdout.pipe(process.stdout);
command.stderr.pipe(process.stderr);
command.on('close', (code) => {
  process.exitCode = code;
});
