// Reads several files and folders as the documents of one review.
import { realpathSync, type Stats } from 'node:fs';
import { basename, join, posix, resolve, sep } from 'node:path';
import { causeOf, INPUT_LIMIT, isStreamName, problem, readInput } from '../input.ts';
import { printablePath } from '../review/places.ts';
import type { Contents, Doc, Review, Unshown } from '../review/types.ts';
import { type Reread, rereader } from './changing.ts';
import { type Reading, readFile } from './file.ts';
import { listFolder } from './folder.ts';
import { languageOf } from './language.ts';
import { specFirst } from './order.ts';
import { pathIn } from './paths.ts';
import type { Stamps } from './stamps.ts';

const MOST_FILES = 5000;

interface Item {
  /** The path by which the review knows it. */
  path: string;
  /** The same however the file was named. */
  identity: string;
  /** The file to read, and later what it gave. */
  content: { file: string } | Reading;
}

interface Limits {
  count(identity: string): void;
  spend(bytes: number): void;
}

function createLimits(): Limits {
  const files = new Set<string>();
  let size = 0;
  return {
    count(identity) {
      if (files.add(identity).size <= MOST_FILES) return;
      throw new Error('There are more than 5,000 files, which is the limit. Name fewer.');
    },
    spend(bytes) {
      size += bytes;
      if (size <= INPUT_LIMIT) return;
      throw new Error('The files hold more than 16 MiB of text, which is the limit. Name fewer.');
    },
  };
}

const refusal = (name: string, cause: string): Error =>
  new Error(`${printablePath(name)} ${cause}.`);

function resolveLinks(name: string): string {
  try {
    return realpathSync.native(name);
  } catch (error) {
    throw refusal(name, causeOf(error));
  }
}

async function folderItems(
  name: string,
  project: string,
  stamps: Stamps,
  limits: Limits,
): Promise<Item[]> {
  const folder = resolveLinks(name);
  if (folder.split(sep).includes('.git')) throw refusal(name, "is one of git's own folders");
  const entries = await listFolder(folder, stamps, (inner) => limits.count(join(folder, inner)));
  if (entries.length === 0) {
    throw refusal(name, 'is empty, or holds only dot files or what git ignores');
  }
  const base = pathIn(project, resolve(name));
  return entries.map((entry) => ({
    path: posix.join(base, entry.name),
    identity: join(folder, entry.name),
    content: entry.target,
  }));
}

async function fileItem(name: string, project: string, found?: Stats): Promise<Item> {
  if (isStreamName(name)) {
    return { path: name, identity: name, content: { text: await readInput(name) } };
  }
  const path = pathIn(project, resolve(name));
  const file = resolveLinks(name);
  const content = found?.isFile() ? { file } : { cause: causeOf(problem('NOT_A_FILE')) };
  return { path, identity: file, content };
}

function readItems(items: Item[], kind: Review['kind'], limits: Limits): Contents {
  const docs: Doc[] = [];
  const unshown: Unshown[] = [];
  const seen = new Set<string>();
  for (const item of items) {
    if (seen.has(item.identity)) continue;
    seen.add(item.identity);
    const { path } = item;
    if ('file' in item.content) item.content = readFile(item.content.file, limits.spend);
    else if ('text' in item.content) limits.spend(Buffer.byteLength(item.content.text));
    if ('cause' in item.content) unshown.push({ path, cause: item.content.cause });
    else
      docs.push({ path, lang: languageOf(path, kind, item.content.text), text: item.content.text });
  }
  if (docs.length === 0) {
    const [{ path, cause }] = unshown;
    throw new Error(`No file can be shown: ${printablePath(path)} ${cause}.`);
  }
  return { docs, unshown: unshown.length > 0 ? unshown : undefined };
}

/** `names` are as the user gave them. They keep their order, but for the files of a spec. */
export function followSeveral(names: string[], kind: Review['kind'], project: string): Reread {
  const ordered = [...new Set(names)].sort((a, b) => specFirst(basename(a), basename(b)));
  const itemsOf = new Map<string, Item[]>();

  return rereader(async (stamps) => {
    const limits = createLimits();
    const all: Item[] = [];
    for (const name of ordered) {
      const found = isStreamName(name) ? undefined : stamps.take(name);
      // A stream can be read only once, and a path that has gone keeps what it gave.
      let items = found ? undefined : itemsOf.get(name);
      items ??= found?.isDirectory()
        ? await folderItems(name, project, stamps, limits)
        : [await fileItem(name, project, found)];
      for (const { identity } of items) limits.count(identity);
      itemsOf.set(name, items);
      all.push(...items);
    }
    return readItems(all, kind, limits);
  });
}
