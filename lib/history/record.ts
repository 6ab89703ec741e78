// A saved round on disk: its writer and its readers. docs/history.md gives the format.
import { createHash, randomBytes } from 'node:crypto';
import { closeSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { log } from '../log.ts';
import { checkSubmission } from '../review/submission.ts';
import type { Comment, Review, Verdict } from '../review/types.ts';
import { makePrivateFolder, writeAtomic } from '../system/write.ts';
import { clean } from '../text/lines.ts';

const VERSION = 1;

/** The file's first line, which is all that a listing reads. */
export interface Summary extends Pick<Review, 'kind' | 'project' | 'agent' | 'conversation'> {
  lang?: string;
  path?: string;
  version: number;
  id: string;
  time: string;
  title: string;
  round: number;
  /** The id of the round that this one revises. */
  follows?: string;
  verdict: Verdict;
  answeredBy: 'person' | 'script';
  commentCount: number;
  sha256: string;
}

/** The file's second line. */
export interface Body {
  text: string;
  general: string;
  comments: Omit<Comment, 'doc'>[];
  feedback: string;
}

export type Saved = Summary & Body;

/** `<id>.<project key>.<thread key>.jsonl`. The keys let a review find its earlier round without opening the others. */
const NAME = /^\d{8}T\d{9}-[\da-f]{8}\.[\da-f]{12}\.[\da-f]{12}\.jsonl$/;

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

export const keyOf = (text: string): string => sha256(text).slice(0, 12);

export function writeRound(
  folder: string,
  thread: string,
  about: Omit<Summary, 'version' | 'id' | 'time' | 'commentCount' | 'sha256'>,
  body: Body,
): void {
  const time = new Date().toISOString();
  const id = `${time.replace(/[-:.Z]/g, '')}-${randomBytes(4).toString('hex')}`;
  const summary = {
    version: VERSION,
    id,
    time,
    ...about,
    commentCount: body.comments.length,
    sha256: sha256(body.text),
  };
  makePrivateFolder(folder);
  const path = join(folder, `${id}.${keyOf(about.project)}.${keyOf(thread)}.jsonl`);
  writeAtomic(path, `${JSON.stringify(summary)}\n${JSON.stringify(body)}\n`, 0o600);
}

/** The files of the saved rounds, newest first. */
export function roundFiles(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => NAME.test(name))
      .sort()
      .reverse();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  }
}

function parseSummary(line: string): Summary {
  const summary: Summary = JSON.parse(line);
  if (summary.version !== VERSION) throw new Error(`it is not in version ${VERSION} of the format`);
  const texts = [
    summary.id,
    summary.time,
    summary.title,
    summary.project,
    summary.verdict,
    summary.sha256,
  ];
  if (texts.some((text) => typeof text !== 'string') || !(summary.round >= 1))
    throw new Error('a field is missing');
  return summary;
}

/** A damaged record costs only itself. The warning leaves out JSON's own message, which quotes the file. */
function orSkip<T>(path: string, read: (path: string) => T): T | undefined {
  try {
    return read(path);
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'it is not whole JSON' : (error as Error).message;
    log('warn', `The saved round ${path} is skipped: ${cause}`);
    return undefined;
  }
}

/** Longer than any summary: two paths and a few short fields. */
const head = Buffer.alloc(16_384);

export const readSummary = (folder: string, name: string): Summary | undefined =>
  orSkip(join(folder, name), (path) => {
    const file = openSync(path, 'r');
    try {
      const bytes = head.subarray(0, readSync(file, head));
      return parseSummary(bytes.toString('utf8', 0, bytes.indexOf('\n')));
    } finally {
      closeSync(file);
    }
  });

export const readRound = (folder: string, name: string): Saved | undefined =>
  orSkip(join(folder, name), (path) => {
    const [first, second = ''] = readFileSync(path, 'utf8').split('\n');
    const summary = parseSummary(first);
    const { text, feedback, ...said }: Body = JSON.parse(second);
    if (typeof text !== 'string' || sha256(text) !== summary.sha256)
      throw new Error('its text has another SHA-256');
    const { general, comments } = checkSubmission({ ...said, verdict: summary.verdict }, [
      { text: clean(text) },
    ]);
    return {
      ...summary,
      text,
      general,
      comments: comments.map(({ doc, ...comment }) => comment),
      feedback,
    };
  });
