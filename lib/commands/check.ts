// `check`: the findings that the page marks, without a browser.
import { readInput } from '../input.ts';
import { log } from '../log.ts';
import { print } from '../output.ts';
import { findings, maskCredentials } from '../text/findings.ts';
import { clean, linesOf, position } from '../text/lines.ts';
import type { Call } from './call.ts';

export async function run({ args: [given], flags }: Call): Promise<number> {
  const path = given === '-' ? undefined : given;
  const lines = linesOf(clean(await readInput(path)));
  // No source text is quoted, so only decoded tag characters could hold a secret.
  const found = findings(lines.text).map(({ start, end, shown, ...finding }) => ({
    ...position(lines, { start, end }),
    ...finding,
    shown: shown && maskCredentials(shown),
  }));
  const name = path ?? '<stdin>';
  const rows = found.map(
    ({ startLine, startColumn, rule, message, shown }) =>
      `${name}:${startLine}:${startColumn}: ${rule}: ${message}${shown ? ` (${shown})` : ''}\n`,
  );
  await print(flags.json ? `${JSON.stringify({ path: name, findings: found })}\n` : rows.join(''));
  if (found.length === 0) log('info', 'No findings. That does not make the text safe: read it.');
  return found.length > 0 ? 2 : 0;
}
