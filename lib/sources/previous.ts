// Reads what `--previous` names, and gives each file the path that it has in the review.
import { basename, dirname, resolve } from 'node:path';
import { readInput } from '../input.ts';
import { printablePath } from '../review/places.ts';
import type { Doc, Review } from '../review/types.ts';
import { isFolder, readDocuments } from './documents.ts';
import { commonFolder, isWithin, moveDocs } from './paths.ts';

/** Among several files, an earlier file stands for the one that has its name. */
async function earlierFile(name: string, { docs }: Review): Promise<Doc[]> {
  const text = await readInput(name);
  const fitting = docs.filter(
    ({ path = '' }) => docs.length === 1 || basename(path) === basename(name),
  );
  if (fitting.length === 1) return [{ ...fitting[0], text }];
  throw new Error(
    `--previous ${printablePath(name)} does not have the name of exactly one file of the review. ` +
      'Give a folder with the earlier files.',
  );
}

/** An earlier folder stands for the reviewed one, or for the one that holds all that was named. */
async function earlierFolder(name: string, { kind, project, readFrom }: Review): Promise<Doc[]> {
  if (!readFrom) throw new Error('--previous names a folder, but the review is not of files.');
  const { review: earlier } = await readDocuments(kind, [name]);
  const folder = commonFolder(readFrom.map((path) => (isFolder(path) ? path : dirname(path))));
  const docs = moveDocs(earlier.docs, project, resolve(name), folder).filter(({ path = '' }) =>
    readFrom.some((named) => isWithin(named, resolve(project, path))),
  );
  if (docs.length > 0) return docs;
  throw new Error(`--previous ${printablePath(name)} holds none of the files that were named.`);
}

export const readPrevious = (name: string, review: Review): Promise<Doc[]> =>
  isFolder(name) ? earlierFolder(name, review) : earlierFile(name, review);
