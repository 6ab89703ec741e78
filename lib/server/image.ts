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

/** On Windows, even looking at //host/share would be a network request. */
const isLocal = (name: string): boolean => !/^([a-z][\w+.-]+:|[/\\]{2})/i.test(name);

const withoutLinks = (path: string): Promise<string> => realpath(path).catch(() => path);

/** `place` is `<document>.<offset>`, as in `0.120`. */
export async function image(
  { docs, readFrom = [], project }: Review,
  place = '',
): Promise<{ body: Buffer; type: string }> {
  // Not 404, which a browser logs as an error. The page shows the image's address instead.
  const none = refusal(204, '');
  const [, index, at] = /^(\d+)\.(\d+)$/.exec(place) ?? [];
  const doc: Doc | undefined = docs[Number(index)];
  if (!doc) throw none;
  const name = named(clean(doc.text), Number(at));
  if (!typeOf(name) || !isLocal(name)) throw none;

  const file = doc.path ? resolve(project, doc.path) : readFrom.at(0);
  const bases = file ? [dirname(file), project] : [project];
  const reviewed = readFrom.filter((folder) => file?.startsWith(join(folder, sep)));
  const allowed = await Promise.all([...bases, ...reviewed].map(withoutLinks));
  const candidates = [...bases.map((base) => resolve(base, name)), join(project, name)];
  for (const candidate of candidates) {
    const real = await realpath(candidate).catch(() => '');
    if (!typeOf(real) || !allowed.some((folder) => real.startsWith(join(folder, sep)))) continue;
    const found = await stat(real);
    if (found.isFile() && found.size <= LIMIT) {
      return { body: await readFile(real), type: `image/${typeOf(real)}` };
    }
  }
  throw none;
}
