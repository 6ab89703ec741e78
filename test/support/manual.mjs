// Lets a test run what the manual shows.
import { readFileSync } from 'node:fs';

/** The first fenced block after a heading. */
export function blockAfter(page, heading) {
  const [, after] = readFileSync(page, 'utf8').split(`# ${heading}\n`);
  return /^```\w*\n(.*?)^```$/ms.exec(after)[1];
}
