// A review's place in the history: which saved round it revises, and saving it once it is answered.
import { resolve } from 'node:path';
import { isStreamName } from '../input.ts';
import { log } from '../log.ts';
import { holdsSeveral } from '../review/places.ts';
import type { Doc, Outcome, Review, Round } from '../review/types.ts';
import { moveDocs, pathIn } from '../sources/paths.ts';
import { firstTitle } from '../text/headings.ts';
import { clean } from '../text/lines.ts';
import { keyOf, readRound, roundFiles, type Saved, writeRound } from './record.ts';
import { phrases, similarity } from './similarity.ts';

// This is built as a bundle of its own, whose copy of the log must be given the level too.
export { setLogLevel } from '../log.ts';

/** How many of a project's newest rounds are compared. */
const CANDIDATES = 30;
/** How alike a round must be to count as the same text. */
const ALIKE = 0.3;
const TITLE_WITHIN = 20_000;

/** What the rounds of one text have in common, or nothing for piped text. */
function threadOf(review: Pick<Review, 'kind' | 'readFrom' | 'conversation'>): string {
  const { kind, readFrom = [], conversation } = review;
  const paths = readFrom.filter((path) => !isStreamName(path));
  if (paths.length > 0) return `path:${paths.sort().join('\0')}`;
  // A conversation's next message is seldom a revision of its last one.
  return conversation && kind === 'plan' ? `conversation:${conversation}` : '';
}

function inThread(folder: string, files: string[], thread: string): Saved | undefined {
  const ending = `.${keyOf(thread)}.jsonl`;
  for (const name of files) {
    const saved = name.endsWith(ending) && readRound(folder, name);
    if (saved) return saved;
  }
  return undefined;
}

const phrasesOf = (docs: Doc[]): Set<string> => phrases(docs.map(({ text }) => text).join('\n'));

function mostAlike(folder: string, files: string[], review: Review): Saved | undefined {
  const key = `.${keyOf(review.project)}.`;
  const own = phrasesOf(review.docs);
  // Only the newest round of a chain counts, or an approved plan would come back through its
  // drafts.
  const passed = new Set<string | undefined>();
  let best: { saved?: Saved; score: number } = { score: ALIKE };
  for (const name of files.filter((each) => each.includes(key)).slice(0, CANDIDATES)) {
    const saved = readRound(folder, name);
    if (saved?.summary.kind !== review.kind) continue;
    const { summary, docs, readFrom } = saved;
    const thread = threadOf({ ...summary, readFrom });
    const isRevised = passed.has(summary.id) || (thread && passed.has(thread));
    // One file of a folder is no revision of that folder.
    const isCandidate = !isRevised && holdsSeveral(saved) === holdsSeveral(review);
    const score = isCandidate ? similarity(own, phrasesOf(docs)) : 0;
    if (score > best.score) best = { saved, score };
    passed.add(summary.follows).add(thread);
  }
  return best.saved;
}

/** An approved round ends its chain. */
function earlierRound(folder: string, review: Review): Saved | undefined {
  const files = roundFiles(folder);
  const thread = threadOf(review);
  const saved = (thread && inThread(folder, files, thread)) || mostAlike(folder, files, review);
  return saved?.summary.verdict === 'changes_requested' ? saved : undefined;
}

/** A saved round's documents, with the paths that they have in `review`. */
function docsFor(review: Review, saved: Saved): Doc[] {
  if (!holdsSeveral(review) && !holdsSeveral(saved)) {
    return [{ ...saved.docs[0], path: review.docs[0].path }];
  }
  // That round may have been started from another folder.
  const { project, readFrom = [] } = review;
  const docs = saved.docs.map(({ path = '', ...doc }) => ({
    ...doc,
    path: pathIn(project, resolve(saved.summary.project, path)),
  }));
  const paths = new Set(review.docs.map(({ path }) => path));
  const earlier = saved.summary.path;
  const wasRenamed = earlier && readFrom.length === 1 && !docs.some(({ path }) => paths.has(path));
  return wasRenamed ? moveDocs(docs, project, earlier, readFrom[0]) : docs;
}

export const asRoundOf = (review: Review, saved: Saved): Round => ({
  number: saved.summary.round,
  docs: docsFor(review, saved),
  general: saved.general,
  comments: saved.comments,
});

export function findRound(folder: string, id: string): Saved | undefined {
  const name = roundFiles(folder).find((each) => each.startsWith(`${id}.`));
  return name === undefined ? undefined : readRound(folder, name);
}

function titleOf({ docs: [{ text, lang }], title }: Review): string {
  const heading = lang ? undefined : firstTitle(clean(text.slice(0, TITLE_WITHIN)));
  return (heading ?? title ?? /\S.*/.exec(text)?.[0] ?? '').slice(0, 120).trim().toWellFormed();
}

/** History that cannot be read or written is a warning. It never costs a review or its feedback. */
function orWarn<T>(failure: string, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    log('warn', `${failure}: ${(error as Error).message}`);
    return undefined;
  }
}

function holdSameTexts(a: Round, b: Round): boolean {
  const textsOf = ({ docs }: Round): string =>
    JSON.stringify(docs.map(({ text }) => text.trim()).sort());
  return textsOf(a) === textsOf(b);
}

const hasFeedback = ({ general, comments, unplaced }: Round): boolean =>
  general !== '' || comments.length > 0 || unplaced !== undefined;

/**
 * A previous round that the review came with wins, unless it is the saved one without its words.
 */
function precursorOf(review: Review, saved?: Saved): { previous?: Round; follows?: string } {
  const given = review.previous;
  if (!saved) return { previous: given };
  const round = asRoundOf(review, saved);
  if (given && !holdSameTexts(given, round)) return { previous: given };
  return { previous: given && hasFeedback(given) ? given : round, follows: saved.summary.id };
}

export function beginRound(
  folder: string,
  review: Review,
): { previous?: Round; save(outcome: Outcome): void } {
  const saved = orWarn('The history cannot be read', () => earlierRound(folder, review));
  const { previous, follows } = precursorOf(review, saved);
  const standing = {
    thread: threadOf(review),
    title: titleOf(review),
    round: (previous?.number ?? 0) + 1,
    follows,
  };
  return {
    previous,
    save: (outcome) =>
      orWarn('This round was not saved', () => writeRound(folder, standing, outcome)),
  };
}
