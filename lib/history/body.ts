// A saved round's second line: its texts and what was said. Version 1 holds one text, and version 2
// the files of a folder or of several paths. docs/history.md gives both.
import { cleanDocs } from '../review/places.ts';
import { checkSubmission } from '../review/submission.ts';
import type { Comment, Contents, Doc, Outcome, Review, Unshown, Verdict } from '../review/types.ts';
import { pathIn } from '../sources/paths.ts';

interface OneText {
  text: string;
  general: string;
  comments: Omit<Comment, 'doc'>[];
  feedback: string;
}

interface SeveralFiles {
  named: string[];
  docs: Doc[];
  unshown: Unshown[];
  general: string;
  comments: Comment[];
  feedback: string;
}

export type Body = OneText | SeveralFiles;

/** A body of either version, in the terms of a review. */
export interface Answered extends Contents {
  readFrom?: string[];
  general: string;
  comments: Comment[];
  feedback: string;
}

/** What a body's reader needs from the summary. */
interface About {
  version: number;
  project: string;
  path?: string;
  lang?: string;
  verdict: Verdict;
}

/** A folder that holds one file is not one text: the file's path would be lost. */
function isOneText({ docs, readFrom = [], project }: Review): boolean {
  const [{ path }] = docs;
  return !path || (readFrom.length === 1 && pathIn(project, readFrom[0]) === path);
}

export const versionOf = (body: Body): number => ('text' in body ? 1 : 2);

export function formatBody({ review, submission, feedback }: Outcome): Body {
  const { docs, unshown = [], readFrom: named = [] } = review;
  const { general, comments } = submission;
  if (!isOneText(review)) return { named, docs, unshown, general, comments, feedback };
  const spans = comments.map(({ doc, ...comment }) => comment);
  return { text: docs[0].text, general, comments: spans, feedback };
}

const isText = (value: unknown): value is string => typeof value === 'string';

function filesOf(
  { version, project, path, lang }: About,
  body: Body,
): Omit<Answered, 'general' | 'comments' | 'feedback'> {
  if (version === 1) {
    const { text } = body as OneText;
    if (!isText(text)) throw new Error('its text is missing');
    if (!path) return { docs: [{ lang, text }] };
    return { docs: [{ path: pathIn(project, path), lang, text }], readFrom: [path] };
  }
  const { named, docs, unshown } = body as SeveralFiles;
  const isWhole =
    [named, docs, unshown].every(Array.isArray) &&
    named.length > 0 &&
    named.every(isText) &&
    docs.length > 0 &&
    docs.every((doc) => isText(doc?.path) && isText(doc.text)) &&
    unshown.every((file) => isText(file?.path) && isText(file.cause));
  if (!isWhole) throw new Error('a file is missing');
  return { docs, unshown: unshown.length > 0 ? unshown : undefined, readFrom: named };
}

export function parseBody(about: About, body: Body): Answered {
  const files = filesOf(about, body);
  if (!isText(body.feedback)) throw new Error('its feedback is missing');
  const said = { ...body, verdict: about.verdict };
  const { general, comments } = checkSubmission(said, cleanDocs(files.docs));
  return { ...files, general, comments, feedback: body.feedback };
}
