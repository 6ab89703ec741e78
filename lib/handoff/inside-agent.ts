// One agent cannot start another in its shell, which is no terminal. So a handoff that is run there
// only prints the command to run after leaving.
import type { Adapter } from '../agents/contract.ts';

/** A command to paste into a POSIX shell, or into PowerShell on Windows. */
export function shellLine(words: string[], platform: string): string {
  // PowerShell takes curly quotes for quotes too, and swallows a bare `--`.
  const escaped = (word: string): string =>
    platform === 'win32'
      ? word.replace(/['\u2018-\u201B]/g, '$&$&')
      : word.replaceAll("'", "'\\''");
  const plain = platform === 'win32' ? /^(?!--$)[\w=-]+$/ : /^[\w./:-][\w./:=-]*$/;
  return words.map((word) => (plain.test(word) ? word : `'${escaped(word)}'`)).join(' ');
}

export function afterLeaving(
  inside: Adapter,
  target: string,
  flags: Record<string, unknown>,
  passed: string[],
): string {
  const options = Object.entries(flags)
    // Whether to skip the review is for the person to type.
    .filter(([name, value]) => name !== 'yes' && value !== undefined)
    .map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
  const words = [
    'contextbridge',
    'handoff',
    target,
    ...options,
    ...(passed.length > 0 ? ['--', ...passed] : []),
  ];
  const marker = inside.markers?.find((name) => process.env[name]);
  return `This is running inside ${inside.displayName} (${marker} is set), so nothing was sent.
Leave it, and run this in the project's folder:

${shellLine(words, process.platform)}
`;
}
