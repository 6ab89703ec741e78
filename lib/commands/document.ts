// `plan` and `open`: review a file, or what is piped in.
import { basename, resolve } from 'node:path';
import { languageOf, readInput } from '../input.ts';
import type { Review } from '../review/types.ts';
import { pathIn } from '../sources/paths.ts';
import type { Call } from './call.ts';
import { answer } from './conduct.ts';

export async function readDocument(kind: 'plan' | 'file', path?: string): Promise<Review> {
  const project = process.cwd();
  const text = await readInput(path);
  if (path === undefined) return { docs: [{ text }], kind, project };
  // A plan saved as plan.txt is still markdown.
  const lang = kind === 'plan' && languageOf(path) === 'txt' ? undefined : languageOf(path);
  const docs = [{ path: pathIn(project, resolve(path)), lang, text }];
  return { docs, kind, project, readFrom: [resolve(path)], title: basename(path) };
}

export async function run({ name, args: [path], flags }: Call): Promise<number> {
  const review = await readDocument(
    name === 'plan' ? 'plan' : 'file',
    path === '-' ? undefined : path,
  );
  const resubmit = `Run \`contextbridge ${name}\` again with the revised ${name === 'plan' ? 'plan' : 'document'}.`;
  return answer({ ...review, wording: { resubmit } }, flags);
}
