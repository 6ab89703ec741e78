// Local images that the document names. The request gives a place in the text, never a path.
import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, extname, join, resolve, sep } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import type { Doc, Review } from '../review/types.ts';
import { clean } from '../text/lines.ts';
import { refusal } from './refusal.ts';

const LIMIT = 10 * 1024 * 1024;
const TYPES = new Map(
  Object.entries({
    png: 'png',
    jpg: 'jpeg',
    jpeg: 'jpeg',
    gif: 'gif',
    webp: 'webp',
    avif: 'avif',
    svg: 'svg+xml',
  }),
);

const typeOf = (path: string): string | undefined =>
  TYPES.get(extname(path).slice(1).toLowerCase());

/** The whole destination that starts at `at`, after `](` or a definition's `]:`. */
function named(text: string, at: number): string {
  const destination = /(?<=\][(:]\s{0,80})(?:<([^<>\n]+)>|((?:[^\s()<]|\([^\s()]*\)){1,4096}))/y;
  destination.lastIndex = at;
  const [, bracketed, bare] = destination.exec(text) ?? [];
  return percentDecoded(
    (bracketed ?? bare ?? '').replace(/[?#].*/, '').replace(/\\(?=[ -/[-`])/g, ''),
  );
}

/** `place` is `<document>.<offset>`, as in `0.120`. */
export async function image(
  { docs, readFrom, project }: Review,
  place = '',
): Promise<{ body: Buffer; type: string }> {
  const [, index, at] = /^(\d+)\.(\d+)$/.exec(place) ?? [];
  const doc: Doc | undefined = docs[Number(index)];
  const path = doc?.path ? resolve(project, doc.path) : readFrom?.[0];
  const roots = path ? [dirname(path), project] : [project];
  const name = named(clean(doc?.text ?? ''), Number(at));
  // On Windows, even looking at //host/share would be a network request.
  const local = typeOf(name) && !/^([a-z][\w+.-]+:|[/\\]{2})/i.test(name);
  const inside = await Promise.all(
    roots.map(async (root) => join(await realpath(root).catch(() => root), sep)),
  );
  for (const candidate of local
    ? [...roots.map((root) => resolve(root, name)), join(project, name)]
    : []) {
    const real = await realpath(candidate).catch(() => '');
    if (!typeOf(real) || !inside.some((root) => real.startsWith(root))) continue;
    const file = await stat(real);
    if (file.isFile() && file.size <= LIMIT)
      return { body: await readFile(real), type: `image/${typeOf(real)}` };
  }
  // Not 404, which a browser logs as an error. The page shows the image's address instead.
  throw refusal(204, '');
}
