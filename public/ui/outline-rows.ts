// The rows of the list beside the documents: headings, or files with the headings of some of them.
import { html, nothing, type TemplateResult } from 'lit-html';
import { holdsSeveral, printablePath } from '../../lib/review/places.ts';
import { bisect } from '../../lib/text/lines.ts';
import { counted } from '../../lib/text/wording.ts';
import { titleOf } from '../markdown/headings.ts';
import { type Direction, directionOfText } from '../viewer/direction.ts';
import { icon } from './controls.ts';
import { viewerOf } from './documents.ts';
import { pathOf } from './file-frame.ts';
import { shownChanges } from './marks.ts';
import { state } from './store.ts';

const MOST_ABSENT = 200;

export interface Row {
  doc: number;
  /** -1 for the file itself. */
  heading: number;
  start: number;
  /** For a file: whether its headings follow. Absent if it has none. */
  isOpen?: boolean;
}

/** What differs from one drawing of a row to the next. */
export interface RowState {
  index: number;
  comments: number;
  isCurrent: boolean;
}

/** Headings are known once all the text is in the page. */
export function listRows(isOpen: (doc: number) => boolean): Row[] {
  return state.review.docs.flatMap((_, doc) => {
    const headings = state.isFilled ? viewerOf(doc).parsed.headings : [];
    const rows = () => headings.map(({ start }, heading) => ({ doc, heading, start }));
    if (!holdsSeveral(state.review)) return rows();
    const file = { doc, heading: -1, start: 0, isOpen: headings[0] && isOpen(doc) };
    return file.isOpen ? [file, ...rows()] : file;
  });
}

/** An outline reads as most of its headings do. Paths read from the left. */
export function directionOfRows(rows: Row[]): Direction | undefined {
  if (holdsSeveral(state.review)) return undefined;
  const { lines } = viewerOf(0);
  const { text } = state.review.docs[0];
  const titles = rows.map(({ start }) => text.slice(start, lines.span(lines.lineOf(start)).end));
  return directionOfText(titles.join('\n'));
}

const badge = (look: string, label: string, content: unknown): TemplateResult =>
  html`<i class=${look} role="img" aria-label=${label} title=${label}>${content}</i>`;

const commentBadge = (count: number): unknown =>
  count > 0 ? badge('count', counted(count, 'comment'), count) : nothing;

/** A title has lost its code spans, and among Hebrew words `build/` would read `/build`. */
function withCodeInOrder(title: string): unknown {
  if (directionOfText(title) !== 'rtl') return title;
  const parts = title.split(/([!-~]+(?: [!-~]+)*)/);
  return parts.map((part) => (/[a-z]/i.test(part) ? html`<bdi dir="ltr">${part}</bdi>` : part));
}

function headingRow({ doc, heading }: Row, { index, comments, isCurrent }: RowState): unknown {
  const { headings } = viewerOf(doc).parsed;
  const { start, level } = headings[heading];
  const changes = shownChanges(doc);
  const first = changes[bisect(changes.length, (at) => changes[at].end >= start)];
  const isChanged = first?.start < (headings[heading + 1]?.start ?? Number.POSITIVE_INFINITY);
  const depth = Math.max(0, Math.min(3, level - Math.max(2, headings[0].level)));
  const title = titleOf(state.review.docs[doc].text, headings[heading]) || '(untitled)';
  return html`<button
    class="entry depth-${depth}"
    tabindex=${isCurrent ? 0 : -1}
    data-index=${index}
    aria-current=${isCurrent && state.heading >= 0 ? 'location' : nothing}
  >
    <span dir=${directionOfText(title) ?? nothing} title=${title}>${withCodeInOrder(title)}</span>
    ${isChanged ? badge('changed', 'changed', '±') : nothing}${commentBadge(comments)}
  </button>`;
}

function fileBadges(doc: number, comments: number): unknown {
  const { extent, changes = [] } = state.rounds?.files[doc] ?? {};
  const findings = state.findings[doc]?.length;
  const changed = changes.length > 0 ? badge('changed', 'changed', '±') : nothing;
  return [
    extent === 'added' ? badge('changed', 'added', 'new') : changed,
    findings ? badge('flagged', counted(findings, 'finding'), `⚑ ${findings}`) : nothing,
    commentBadge(comments),
  ];
}

function opener({ doc, isOpen }: Row): unknown {
  if (isOpen === undefined) return html`<span class="opener"></span>`;
  return html`<button
    class="opener"
    tabindex="-1"
    aria-label="Outline of ${pathOf(doc)}"
    aria-expanded=${isOpen}
  >${icon('down')}</button>`;
}

/** `shared` is the length of the folder that all the files lie in, which is left off. */
function fileRow(row: Row, { index, comments, isCurrent }: RowState, shared: number): unknown {
  const path = pathOf(row.doc);
  const cut = Math.max(shared, path.lastIndexOf('/') + 1);
  return html`<div class="entry file" data-index=${index}>
    ${opener(row)}
    <a
      href="#"
      title=${path}
      tabindex=${isCurrent ? 0 : -1}
      aria-label=${path}
      aria-current=${row.doc === state.doc ? 'page' : nothing}
    ><span class="folder">${path.slice(shared, cut)}</span><b>${path.slice(cut)}</b></a>
    ${fileBadges(row.doc, comments)}
  </div>`;
}

export const drawRow = (row: Row, rowState: RowState, shared: number): unknown =>
  row.heading === -1 ? fileRow(row, rowState, shared) : headingRow(row, rowState);

export function sharedFolderLength(): number {
  const paths = state.review.docs.map((_, doc) => pathOf(doc));
  let folder = paths[0].slice(0, paths[0].lastIndexOf('/') + 1);
  for (const path of paths) {
    while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, '');
  }
  return folder.length;
}

/** Files that have no text to go to: those that cannot be shown, and those that were removed. */
export function absentRows(): unknown {
  const removed = (state.rounds?.removed ?? []).map(({ path = '' }) => ({
    path,
    cause: 'was removed',
  }));
  return [...removed, ...(state.review.unshown ?? [])]
    .slice(0, MOST_ABSENT)
    .map(({ path, cause }) => html`<p class="absent"><b>${printablePath(path)}</b> ${cause}</p>`);
}
