// `plan` and `open`: review a file, or what is piped in.
import { basename, resolve } from 'node:path';
import { languageOf, readInput } from '../input.ts';
import type { Review } from '../review/types.ts';
import { answer } from './conduct.ts';
import type { Call } from './table.ts';

export async function readDocument(kind: 'plan' | 'file', path?: string): Promise<Review> {
  const review: Review = { text: await readInput(path), kind, project: process.cwd() };
  if (path === undefined) return review;
  // A plan saved as plan.txt is still markdown.
  const lang = kind === 'plan' && languageOf(path) === 'txt' ? undefined : languageOf(path);
  return { ...review, path: resolve(path), title: basename(path), lang };
}

export async function run({ name, args: [path], flags }: Call): Promise<number> {
  const review = await readDocument(
    name === 'plan' ? 'plan' : 'file',
    path === '-' ? undefined : path,
  );
  const resubmit = `Run \`contextbridge ${name}\` again with the revised ${name === 'plan' ? 'plan' : 'document'}.`;
  return answer({ ...review, wording: { resubmit } }, flags);
}
