// A review's place in the history: which saved round it revises, and saving it once it is answered.
import { isStreamName } from '../input.ts';
import { log } from '../log.ts';
import type { Comment, Doc, Outcome, Review, Round } from '../review/types.ts';
import { pathIn } from '../sources/paths.ts';
import { keyOf, readRound, roundFiles, type Saved, writeRound } from './record.ts';
import { phrases, similarity } from './similarity.ts';

/** How many of a project's newest rounds are compared, and how alike one must be to count as the same text. */
const CANDIDATES = 30;
const ALIKE = 0.3;

/** What the rounds of one text have in common, or nothing for piped text. */
function threadOf({
  kind,
  path,
  conversation,
}: Pick<Saved, 'kind' | 'path' | 'conversation'>): string {
  if (path && !isStreamName(path)) return `path:${path}`;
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

function mostAlike(
  folder: string,
  files: string[],
  { project, kind, docs: [{ text }] }: Review,
): Saved | undefined {
  const key = `.${keyOf(project)}.`;
  const own = phrases(text);
  // Only the newest round of each chain counts, or an approved plan would come back through its drafts.
  const passed = new Set<string | undefined>();
  let best: { saved?: Saved; score: number } = { score: ALIKE };
  for (const name of files.filter((each) => each.includes(key)).slice(0, CANDIDATES)) {
    const saved = readRound(folder, name);
    if (saved?.kind !== kind) continue;
    const thread = threadOf(saved);
    const score =
      passed.has(saved.id) || (thread && passed.has(thread))
        ? 0
        : similarity(own, phrases(saved.text));
    if (score > best.score) best = { saved, score };
    passed.add(saved.follows).add(thread);
  }
  return best.saved;
}

/** An approved round ends its chain. */
function earlierRound(folder: string, review: Review): Saved | undefined {
  const [files, thread] = [roundFiles(folder), threadOf({ ...review, path: review.readFrom?.[0] })];
  const saved = (thread && inThread(folder, files, thread)) || mostAlike(folder, files, review);
  return saved?.verdict === 'changes_requested' ? saved : undefined;
}

export const docsOf = ({ project, path, lang, text }: Saved): Doc[] => [
  { path: path && pathIn(project, path), lang, text },
];

export const placed = ({ comments }: Saved): Comment[] =>
  comments.map((comment) => ({ ...comment, doc: 0 }));

export const asRound = (saved: Saved): Round => ({
  number: saved.round,
  docs: docsOf(saved),
  general: saved.general,
  comments: placed(saved),
});

export function findRound(folder: string, id: string): Saved | undefined {
  const name = roundFiles(folder).find((each) => each.startsWith(`${id}.`));
  return name === undefined ? undefined : readRound(folder, name);
}

function titleOf({ docs: [{ text, lang }], title }: Review): string {
  // In front matter and in code, a line that starts with # is a remark.
  const prose = text
    .slice(0, 20_000)
    .replace(/^\uFEFF?(?:---\r?\n.*?\n---)?/s, '')
    .replace(/^(```|~~~).*?^\1/gms, '');
  const heading = lang ? undefined : /^#{1,6} +(\S.*)/m.exec(prose)?.[1];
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

export function beginRound(
  folder: string,
  review: Review,
): { previous?: Round; save(outcome: Outcome): void } {
  const { kind, project, agent, conversation } = review;
  const [{ lang }] = review.docs;
  const path = review.readFrom?.[0];
  const earlier = orWarn('The history cannot be read', () => earlierRound(folder, review));
  const given = review.previous;
  const followed =
    !given || given.docs[0].text.trim() === earlier?.text.trim() ? earlier : undefined;
  // A file named by --previous has no feedback and no number of its own, and the saved round has both.
  const bare = !given || (!given.general && given.comments.length === 0 && !given.unplaced);
  const previous = followed && bare ? asRound(followed) : given;
  const follows = followed?.id;
  const round = (previous?.number ?? 0) + 1;
  const about = {
    title: titleOf(review),
    kind,
    lang,
    project,
    path,
    agent,
    conversation,
    round,
    follows,
  };

  function save({ review: shown, submission, feedback }: Outcome): void {
    const { verdict, general, comments, script } = submission;
    const summary = { ...about, verdict, answeredBy: script ? 'script' : 'person' } as const;
    orWarn('This round was not saved', () =>
      writeRound(folder, threadOf(about), summary, {
        text: shown.docs[0].text,
        general,
        comments: comments.map(({ doc, ...comment }) => comment),
        feedback,
      }),
    );
  }
  return { previous, save };
}
