// `check`: the findings that the page marks, without a browser.
import { log } from '../log.ts';
import { print } from '../output.ts';
import { printablePath } from '../review/places.ts';
import { meantPath, readDocuments } from '../sources/documents.ts';
import { findingsInEach, maskCredentials } from '../text/findings.ts';
import { clean, linesOf, position } from '../text/lines.ts';
import type { Finding } from '../text/types.ts';
import type { Call } from './call.ts';

type Report = ReturnType<typeof reportOn>;

function reportOn(path: string, text: string, findings: Finding[]) {
  const lines = linesOf(text);
  // No source text is quoted, so only decoded tag characters could hold a secret.
  const found = findings.map(({ start, end, shown, ...finding }) => ({
    ...position(lines, { start, end }),
    ...finding,
    shown: shown && maskCredentials(shown),
  }));
  return { path, findings: found };
}

function rowsOf({ path, findings }: Report): string[] {
  return findings.map(({ startLine, startColumn, rule, message, shown }) => {
    const place = `${printablePath(path)}:${startLine}:${startColumn}`;
    return `${place}: ${rule}: ${message}${shown ? ` (${shown})` : ''}\n`;
  });
}

export async function run({ args, flags }: Call): Promise<number> {
  const { review, reread } = await readDocuments('file', args);
  const { docs, unshown = [] } = review;
  // The JSON's shape follows from the arguments, and not from how many files a folder has today.
  const isOneInput = !reread;
  const texts = docs.map(({ text }) => clean(text));
  const found = findingsInEach(texts);
  const files = docs.map(({ path }, doc) => {
    const name = path && isOneInput ? meantPath(args[0]) : path;
    return reportOn(name ?? '<stdin>', texts[doc], found[doc]);
  });
  const rows = files.flatMap(rowsOf);
  const json = isOneInput ? files[0] : { files, unchecked: unshown };
  await print(flags.json ? `${JSON.stringify(json)}\n` : rows.join(''));
  for (const { path, cause } of unshown)
    log('warn', `Not checked: ${printablePath(path)} ${cause}.`);
  if (rows.length === 0) log('info', 'No findings. That does not make the text safe: read it.');
  return rows.length > 0 ? 2 : 0;
}
