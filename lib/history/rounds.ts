// A review's place in the history: which saved round it revises, and saving it once it is answered.
import { resolve } from 'node:path';
import { isStreamName } from '../input.ts';
import { log } from '../log.ts';
import { dismissedIn } from '../review/instructions.ts';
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
const UNREADABLE = 'The history cannot be read';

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

const asRoundOf = (review: Review, saved: Saved): Round => ({
  number: saved.summary.round,
  docs: docsFor(review, saved),
  general: saved.general,
  comments: saved.comments,
  ...dismissedIn(saved.feedback),
});

export function findRound(
  folder: string,
  id: string,
  files = roundFiles(folder),
): Saved | undefined {
  const name = files.find((each) => each.startsWith(`${id}.`));
  return name === undefined ? undefined : readRound(folder, name);
}

/** The rounds that led to a saved one, oldest first, as far back as they can be read. */
function roundsBefore(folder: string, review: Review, last: Saved): Round[] {
  const files = roundFiles(folder);
  const chain = [last];
  for (let { follows } = last.summary; follows; follows = chain[0].summary.follows) {
    const saved = findRound(folder, follows, files);
    // Edited records could lead in a circle.
    if (!saved || saved.summary.round >= chain[0].summary.round) break;
    chain.unshift(saved);
  }
  return chain.slice(0, -1).map((saved) => asRoundOf(review, saved));
}

type Earlier = Pick<Review, 'previous' | 'olderRounds'>;

/** What a review gets from the saved round that it revises. */
export const earlierFrom = (folder: string, review: Review, saved: Saved): Earlier => ({
  previous: asRoundOf(review, saved),
  olderRounds: () => orWarn(UNREADABLE, () => roundsBefore(folder, review, saved)) ?? [],
});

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
function precursorOf(folder: string, review: Review): Earlier & { follows?: string } {
  const { previous: given, olderRounds } = review;
  const own = { previous: given, olderRounds };
  const saved = orWarn(UNREADABLE, () => earlierRound(folder, review));
  if (!saved || (given && !holdSameTexts(given, asRoundOf(review, saved)))) return own;
  const earlier = given && hasFeedback(given) ? own : earlierFrom(folder, review, saved);
  return { ...earlier, follows: saved.summary.id };
}

export function beginRound(
  folder: string,
  review: Review,
): Earlier & { save(outcome: Outcome): void } {
  const { previous, olderRounds, follows } = precursorOf(folder, review);
  const standing = {
    thread: threadOf(review),
    title: titleOf(review),
    round: (previous?.number ?? 0) + 1,
    follows,
  };
  return {
    previous,
    olderRounds,
    save: (outcome) =>
      orWarn('This round was not saved', () => writeRound(folder, standing, outcome)),
  };
}
