// Opens the browser. The opener is never awaited, gets no shell and inherits no stream.
import { existsSync } from 'node:fs';
import { win32 } from 'node:path';
import { log } from '../log.ts';
import { isWsl } from '../system/platform.ts';
import { startDetached } from '../system/spawn.ts';

/**
 * The command that opens `url`, or nothing where BROWSER says to open none, as agents do with
 * `true`.
 */
export function openerFor(
  url: string,
  browser?: string,
  { platform, env } = process,
): string[] | undefined {
  if (browser !== undefined) {
    // BROWSER may be a path with spaces, a command with `%s`, or a list whose first entry counts.
    const first = platform === 'win32' ? browser : browser.split(/:(?!\/\/)/)[0];
    const words = existsSync(first)
      ? [first]
      : [...first.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(
          (word) => word[1] ?? word[2] ?? word[0],
        );
    if (/(^|\/)(true|false|none|echo|)$/i.test(words[0] ?? '')) return undefined;
    return words.some((word) => word.includes('%s'))
      ? words.map((word) => word.replace('%s', () => url))
      : [...words, url];
  }
  const windows = ['url.dll,FileProtocolHandler', url];
  if (platform === 'darwin') return ['open', url];
  // Windows looks for a bare name in the project's folder first.
  if (platform === 'win32')
    return [win32.join(env.SystemRoot ?? 'C:\\Windows', 'System32', 'rundll32.exe'), ...windows];
  return isWsl(env) ? ['rundll32.exe', ...windows] : ['xdg-open', url];
}

export function openBrowser(url: string, browser?: string): void {
  const failed = (why: string): void =>
    log(
      'warn',
      `No browser was opened (${why}). Open the link yourself; ` +
        '`contextbridge link` prints it again.',
    );
  const command = openerFor(url, browser);
  if (command) startDetached(command, failed);
  else failed(`BROWSER is "${browser}"`);
}
