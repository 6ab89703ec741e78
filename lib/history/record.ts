// A saved round on disk: its writer and its readers. docs/history.md gives the format.
import { randomBytes } from 'node:crypto';
import { closeSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { log } from '../log.ts';
import { digestOf, type Ruling, rulingOf, sha256 } from '../result.ts';
import type { Outcome, Review } from '../review/types.ts';
import { makePrivateFolder, writeAtomic } from '../system/write.ts';
import { type Answered, type Body, formatBody, parseBody, versionOf } from './body.ts';

const VERSIONS = [1, 2];

/** Where a round stands in the history. */
export interface Standing {
  /** What the rounds of one text have in common. */
  thread: string;
  title: string;
  round: number;
  /** The id of the round that this one revises. */
  follows?: string;
}

/** The file's first line, which is all that a listing reads. */
export interface Summary
  extends Ruling,
    Omit<Standing, 'thread'>,
    Pick<Review, 'kind' | 'project' | 'agent' | 'conversation'> {
  version: number;
  id: string;
  time: string;
  /** The one file or folder that was named, absolute. */
  path?: string;
  lang?: string;
  commentCount: number;
}

export interface Saved extends Answered {
  summary: Summary;
  /** As it is written in the file. */
  body: Body;
}

/**
 * `<id>.<project key>.<thread key>.jsonl`. The keys let a review find its earlier round without
 * opening the others.
 */
const NAME = /^\d{8}T\d{9}-[\da-f]{8}\.[\da-f]{12}\.[\da-f]{12}\.jsonl$/;

export const keyOf = (text: string): string => sha256(text).slice(0, 12);

export function writeRound(folder: string, standing: Standing, outcome: Outcome): void {
  const { thread, title, round, follows } = standing;
  const { kind, project, agent, conversation, docs, readFrom } = outcome.review;
  const time = new Date().toISOString();
  const id = `${time.replace(/[-:.Z]/g, '')}-${randomBytes(4).toString('hex')}`;
  const body = formatBody(outcome);
  const version = versionOf(body);
  const summary: Summary = {
    version,
    id,
    time,
    title,
    kind,
    lang: version === 1 ? docs[0].lang : undefined,
    project,
    path: readFrom?.length === 1 ? readFrom[0] : undefined,
    agent,
    conversation,
    round,
    follows,
    ...rulingOf(outcome),
    commentCount: body.comments.length,
  };
  makePrivateFolder(folder);
  const path = join(folder, `${id}.${keyOf(project)}.${keyOf(thread)}.jsonl`);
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
  if (!VERSIONS.includes(summary.version)) {
    throw new Error(`it is not in version ${VERSIONS.join(' or ')} of the format`);
  }
  const texts = ['id', 'time', 'title', 'project', 'verdict', 'sha256'] as const;
  if (texts.some((field) => typeof summary[field] !== 'string') || !(summary.round >= 1)) {
    throw new Error('a field is missing');
  }
  return summary;
}

/** A damaged record costs only itself. JSON's own message quotes the file, so it is left out. */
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
    const body: Body = JSON.parse(second);
    const answered = parseBody(summary, body);
    if (digestOf(answered) !== summary.sha256) throw new Error('its text has another SHA-256');
    return { ...answered, summary, body };
  });
