// Says what each line of markdown is, and in how many containers. Whatever needs to know where
// code is asks here. It reads as the page's micromark does, for which raw HTML is paragraph text.
import {
  type Container,
  continueContainer,
  mayOpenContainer,
  openContainer,
} from './scan/containers.ts';
import { atEnd, CODE_INDENT, type Cursor, cursorAt, nextOf, restOf } from './scan/cursor.ts';
import { definitionsIn } from './scan/definitions.ts';
import { closesFormula, openingFormula } from './scan/formula.ts';
import { frontMatterEnd } from './scan/front-matter.ts';
import {
  closesFence,
  headingLevel,
  isDelimiterRow,
  isRule,
  isUnderline,
  openingFence,
} from './scan/marks.ts';
import type { Span } from './types.ts';

export type LineKind =
  | 'front-matter'
  | 'blank'
  /** Also a link's definition, and the head of a table or the text of an underlined heading. */
  | 'paragraph'
  | 'heading'
  | 'underline'
  | 'rule'
  | 'opening-fence'
  | 'fenced-code'
  | 'closing-fence'
  | 'indented-code'
  /** Any line of a display formula, its marks included. */
  | 'formula'
  | 'delimiter-row'
  | 'table-row';

/** The span is the whole line, without its line break. */
export interface Line extends Span {
  kind: LineKind;
  /** The offset after the marks of its containers and its indent. */
  content: number;
  /** The start of the first line of its paragraph, heading, code or table. */
  blockStart: number;
  /** The number of quotes, list items and footnotes around it. */
  depth: number;
  /** Set if it starts an item of a list that is in no other container. */
  item: { first: boolean; number: number | undefined } | undefined;
  /** Whether the text from here on reads the same without all that is before it. */
  fresh: boolean;
}

/** The innermost block, if the next line can add to it. */
type OpenBlock =
  | { type: 'paragraph'; start: number; last: Line; mayBeHead: boolean; defining?: Line[] }
  | { type: 'fence'; start: number; marks: string }
  | { type: 'formula'; start: number; closer: string }
  | { type: 'indented-code' | 'table'; start: number };

type Paragraph = Extract<OpenBlock, { type: 'paragraph' }>;

interface State {
  containers: Container[];
  block: OpenBlock | undefined;
}

/** Deeper marks count as text. Each line visits each container, so this keeps time linear. */
const DEEPEST = 32;

/**
 * Gives the lines of a text as `clean()` returns it, and reads no further than it is asked to.
 * For a piece of a text, which has no front matter, `bodyStart` is 0.
 */
export function* scanLines(text: string, bodyStart = frontMatterEnd(text)): Generator<Line> {
  const state: State = { containers: [], block: undefined };
  for (let start = 0; start < text.length; ) {
    const cursor = cursorAt(text, start);
    const line: Line = {
      kind: 'front-matter',
      start,
      end: cursor.end,
      content: cursor.at,
      blockStart: start,
      depth: 0,
      item: undefined,
      fresh: false,
    };
    if (start >= bodyStart) readLine(state, cursor, line);
    yield line;
    start = cursor.end + 1;
  }
}

function readLine(state: State, cursor: Cursor, line: Line): void {
  const { containers, block } = state;
  const unindented = cursor.at === line.start && !atEnd(cursor);
  let kept = 0;
  while (kept < containers.length && continueContainer(containers[kept], cursor)) kept++;
  const allKept = kept === containers.length;

  if (allKept && block?.type === 'fence') {
    line.kind = readInFence(state, cursor, block.marks);
    line.blockStart = block.start;
  } else if (allKept && block?.type === 'formula' && !atEnd(cursor)) {
    line.kind = 'formula';
    line.blockStart = block.start;
    if (closesFormula(restOf(cursor), block.closer, false)) state.block = undefined;
  } else {
    // micromark is as slow to start a list after indented code as within a paragraph.
    const interrupting =
      allKept && (block?.type === 'paragraph' || block?.type === 'indented-code');
    const swayed = interrupting ? mayOpenContainer(cursor) : !allKept && isSwayed(cursor, block);
    const readsAlone = unindented && kept === 0 && !swayed;
    const opened = openContainers(state, cursor, line, kept, interrupting);
    if (opened || allKept) line.kind = readBlock(state, cursor, line);
    else line.kind = readLazily(state, cursor, line, kept);
    line.fresh = readsAlone && line.blockStart === line.start && line.item?.first !== false;
  }
  line.content = cursor.at;
  line.depth = containers.length;
}

/**
 * Whether micromark reads a line by the containers that it ends: "[ ] a" after an empty item is a
 * task, and the line after a table is no table's head.
 */
const isSwayed = ({ text, at }: Cursor, block: OpenBlock | undefined): boolean =>
  (text[at] === '[' && text[at + 2] === ']') || block?.type === 'table';

function readInFence(state: State, cursor: Cursor, marks: string): LineKind {
  const mayClose = cursor.indent < CODE_INDENT && nextOf(cursor) === marks[0];
  if (!mayClose || !closesFence(restOf(cursor), marks)) return 'fenced-code';
  state.block = undefined;
  return 'closing-fence';
}

/** Says whether the line opens any. They take the place of all but the first `kept`. */
function openContainers(
  state: State,
  cursor: Cursor,
  line: Line,
  kept: number,
  interrupting: boolean,
): boolean {
  const { containers } = state;
  if (kept === DEEPEST) return false;
  const parent = kept > 0 ? containers[kept - 1] : undefined;
  let container = openContainer(cursor, parent, interrupting);
  if (!container) return false;
  if (kept === 0 && container.type === 'item') {
    const before = containers.at(0);
    const first = before?.type !== 'item' || before.sign !== container.sign;
    line.item = { first, number: container.number };
  }
  while (containers.length > kept) containers.pop();
  state.block = undefined;
  while (container) {
    containers.push(container);
    if (containers.length === DEEPEST) break;
    container = openContainer(cursor, container, interrupting);
  }
  return true;
}

/** A line that lacks the marks of some containers ends them, unless it goes on with a paragraph. */
function readLazily(state: State, cursor: Cursor, line: Line, kept: number): LineKind {
  const { block } = state;
  if (block?.type === 'paragraph' && !atEnd(cursor) && !startOfBlock(cursor))
    return addToParagraph(block, cursor, line);
  state.containers.length = kept;
  state.block = undefined;
  const kind = readBlock(state, cursor, line);
  // micromark lets such a line start no longer run of indented code, and no second table.
  if (kind === 'indented-code') state.block = undefined;
  if (block?.type === 'table' && kind === 'paragraph') startParagraph(state, cursor, line, false);
  return kind;
}

/** Reads what is left of a line inside its containers. */
function readBlock(state: State, cursor: Cursor, line: Line): LineKind {
  const { block } = state;
  if (atEnd(cursor)) {
    if (block?.type !== 'indented-code') state.block = undefined;
    return 'blank';
  }
  if (cursor.indent >= CODE_INDENT) {
    if (block?.type === 'paragraph') return addToParagraph(block, cursor, line);
    if (block?.type === 'indented-code') line.blockStart = block.start;
    else state.block = { type: 'indented-code', start: line.start };
    return 'indented-code';
  }
  const underParagraph = block?.type === 'paragraph' && readUnder(block, state, cursor, line);
  if (underParagraph) return underParagraph;

  const kind = startOfBlock(cursor);
  if (kind) {
    state.block = leftOpenBy(kind, restOf(cursor), line.start);
    return kind;
  }
  if (state.block?.type === 'paragraph') return addToParagraph(state.block, cursor, line);
  if (block?.type !== 'table') return startParagraph(state, cursor, line, true);
  line.blockStart = block.start;
  return 'table-row';
}

/** The fence or the formula that goes on after the line that starts it. */
function leftOpenBy(kind: LineKind, line: string, start: number): OpenBlock | undefined {
  const marks = kind === 'opening-fence' && openingFence(line);
  if (marks) return { type: 'fence', start, marks };
  const closer = kind === 'formula' && openingFormula(line);
  if (!closer || closesFormula(line, closer, true)) return undefined;
  return { type: 'formula', start, closer };
}

/** The kind of a line that starts a block even within a paragraph. */
function startOfBlock(cursor: Cursor): LineKind | undefined {
  if (cursor.indent >= CODE_INDENT) return undefined;
  switch (nextOf(cursor)) {
    case '#':
      return headingLevel(restOf(cursor)) > 0 ? 'heading' : undefined;
    case '`':
    case '~':
      return openingFence(restOf(cursor)) ? 'opening-fence' : undefined;
    case '$':
    case '\\':
      return openingFormula(restOf(cursor)) ? 'formula' : undefined;
    case '-':
    case '*':
    case '_':
      return isRule(restOf(cursor)) ? 'rule' : undefined;
    default:
      return undefined;
  }
}

function startParagraph(state: State, cursor: Cursor, line: Line, mayBeHead: boolean): LineKind {
  // The lines are kept only of a paragraph that may start with definitions.
  const defining = nextOf(cursor) === '[' ? [line] : undefined;
  state.block = { type: 'paragraph', start: line.start, last: line, mayBeHead, defining };
  return 'paragraph';
}

function addToParagraph(paragraph: Paragraph, cursor: Cursor, line: Line): LineKind {
  paragraph.last = line;
  paragraph.mayBeHead = cursor.indent < CODE_INDENT;
  paragraph.defining?.push(line);
  line.blockStart = paragraph.start;
  return 'paragraph';
}

/** Reads a line that makes a table or a heading of the paragraph above it. */
function readUnder(
  paragraph: Paragraph,
  state: State,
  cursor: Cursor,
  line: Line,
): LineKind | undefined {
  if (!'-=|:'.includes(nextOf(cursor))) return undefined;
  const { text } = cursor;
  const { last } = paragraph;
  if (paragraph.mayBeHead && isDelimiterRow(restOf(cursor), text.slice(last.content, last.end))) {
    state.block = { type: 'table', start: last.start };
    line.blockStart = last.start;
    return 'delimiter-row';
  }
  if (!isUnderline(restOf(cursor))) return undefined;
  state.block = undefined;
  const start = startAfterDefinitions(paragraph, text);
  if (start === undefined) return undefined;
  line.blockStart = start;
  return 'underline';
}

/** Where a paragraph's first line of text starts, if it holds more than definitions. */
function startAfterDefinitions({ start, defining }: Paragraph, text: string): number | undefined {
  const last = defining && definitionsIn(text, defining).at(-1);
  return last ? defining.find((line) => line.start > last.end)?.start : start;
}
