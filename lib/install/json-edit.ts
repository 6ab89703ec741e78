// Adds and removes one item of a list in a settings file. jsonc-parser finds the places. Its own
// `modify` would format the neighbouring lines again, and every other byte must stay as written.
import { isDeepStrictEqual } from 'node:util';
import { findNodeAtLocation, type Node, type ParseError, parse, parseTree } from 'jsonc-parser';

/**
 * Follows the bracket of a list or an object that was empty until we filled it. Removal keeps such
 * a container, and prunes the ones that we made.
 */
const WAS_EMPTY = ' ';

/** For the text between two values, where there is no string. */
const COMMENTS = /\/\/[^\r\n]*|\/\*.*?\*\//gs;

const withoutBom = (text: string): string => text.replace(/^\uFEFF/, ' ');
const endOf = (node: Node): number => node.offset + node.length;
const isBreakAt = (text: string, at: number): boolean => /[\r\n]/.test(text.charAt(at));
const valueIn = (text: string, node: Node): unknown =>
  node.type === 'string' ? node.value : parse(text.slice(node.offset, endOf(node)));
const splice = (text: string, start: number, end: number, added = ''): string =>
  text.slice(0, start) + added + text.slice(end);

/** Each entry looks at the same settings, so the last text is parsed only once. */
let latest: { text: string; tree: Node } | undefined;

function treeOf(text: string): Node {
  if (latest?.text === text) return latest.tree;
  const errors: ParseError[] = [];
  const tree = parseTree(withoutBom(text), errors);
  if (!tree || errors.length > 0) throw new Error('it is not valid JSON');
  latest = { text, tree };
  return tree;
}

export const parseSettings = (text: string): unknown => valueIn(text, treeOf(text));

export function refuseComments(text: string): void {
  treeOf(text);
  try {
    JSON.parse(withoutBom(text));
  } catch {
    throw new Error('it has comments, and its agent takes only plain JSON. Take them out');
  }
}

/** The containers from the top down to the list, as far as they exist. */
function descend(text: string, list: string[]): Node[] {
  const nodes: Node[] = [];
  for (let node: Node | undefined = treeOf(text); node; ) {
    const depth = nodes.length;
    const isList = depth === list.length || /^\d+$/.test(list[depth]);
    if (node.type !== (isList ? 'array' : 'object')) {
      const name = depth === 0 ? 'it' : `"${list.slice(0, depth).join('.')}"`;
      throw new Error(`${name} is not ${isList ? 'a list' : 'an object'}`);
    }
    nodes.push(node);
    node = depth < list.length ? childAt(node, list[depth]) : undefined;
  }
  return nodes;
}

function childAt(node: Node, key: string): Node | undefined {
  if (node.type === 'array') return findNodeAtLocation(node, [Number(key)]);
  // Of two equal keys, the agents take the last.
  return node.children?.findLast(({ children }) => children?.[0].value === key)?.children?.[1];
}

export const itemsAt = (text: string, list: string[]): unknown[] =>
  descend(text, list)[list.length]?.children?.map((child) => valueIn(text, child)) ?? [];

/** A line break and the indentation for `depth`, in the text's own style. */
function lineAt(text: string, depth: number): string {
  return (text.includes('\r\n') ? '\r\n' : '\n') + unitOf(text).repeat(depth);
}

const unitOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

function written(text: string, value: unknown, depth: number): string {
  return JSON.stringify(value, null, unitOf(text)).replaceAll('\n', lineAt(text, depth));
}

const nested = (keys: string[], item: unknown): unknown =>
  keys.reduceRight<unknown>((inner, key) => ({ [key]: inner }), [item]);

/** Where the last comment between two values ends, or `start` if there is none. */
function afterComments(text: string, start: number, end: number): number {
  const last = [...text.slice(start, end).matchAll(COMMENTS)].at(-1);
  return last ? start + last.index + last[0].length : start;
}

/** Puts `item` in place of the one that `isOurs` picks, or else last, so that no hook moves. */
export function putItem(
  text: string,
  list: string[],
  item: unknown,
  isOurs: (found: unknown) => boolean,
): string {
  const nodes = descend(text, list);
  const depth = nodes.length;
  const container = nodes[depth - 1];
  const { children = [] } = container;
  const [key, ...below] = list.slice(depth - 1);
  const ours = !key && children.find((child) => isOurs(valueIn(text, child)));
  if (ours) {
    if (isDeepStrictEqual(valueIn(text, ours), item)) return text;
    return splice(text, ours.offset, endOf(ours), written(text, item, depth));
  }
  const member = key
    ? `${JSON.stringify(key)}: ${written(text, nested(below, item), depth)}`
    : written(text, item, depth);
  const line = lineAt(text, depth) + member;
  const last = children.at(-1);
  const start = last ? endOf(last) : container.offset + 1;
  const close = endOf(container) - 1;
  const at = afterComments(text, start, close);
  if (last) return splice(splice(text, at, at, line), start, start, ',');
  if (at > start) return splice(text, at, at, line);
  return splice(text, start, close, WAS_EMPTY + line + lineAt(text, depth - 1));
}

/** Gives nothing when the whole file was of our making. */
export function dropItem(
  text: string,
  list: string[],
  isOurs: (found: unknown) => boolean,
): string | undefined {
  const items = descend(text, list)[list.length]?.children;
  let doomed = items?.find((child) => isOurs(valueIn(text, child)));
  if (!doomed) return text;
  for (; doomed.parent; doomed = doomed.parent) {
    const { parent } = doomed;
    if (parent.type === 'property') continue;
    const isAlone = parent.children?.length === 1 && !hasCommentsAround(text, doomed, parent);
    if (!isAlone) return withoutMember(text, doomed, parent);
    if (text.startsWith(WAS_EMPTY, parent.offset + 1)) {
      return splice(text, parent.offset + 1, endOf(parent) - 1);
    }
  }
  const rest = splice(text, doomed.offset, endOf(doomed));
  return rest.trim() ? splice(text, doomed.offset, endOf(doomed), '{}') : undefined;
}

/** `member` is the only one in `parent`, so a slash beside it starts a comment. */
function hasCommentsAround(text: string, member: Node, parent: Node): boolean {
  const before = text.slice(parent.offset, member.offset);
  return (before + text.slice(endOf(member), endOf(parent))).includes('/');
}

/** Takes out a member, the space before it and one comma. Comments beside it stay. */
function withoutMember(text: string, member: Node, { offset, children = [] }: Node): string {
  const index = children.indexOf(member);
  const previous = children[index - 1];
  const next = children[index + 1];
  const gapStart = previous ? endOf(previous) : offset + 1;
  const comment = text.slice(gapStart, member.offset).match(COMMENTS)?.at(-1);
  // What follows on the member's line must not end up inside a `//` comment.
  const keepsSpace = comment?.startsWith('//') && !isBreakAt(text, endOf(member));
  const isMarked =
    !previous && text.startsWith(WAS_EMPTY, gapStart) && isBreakAt(text, gapStart + 1);
  const spaceStart = text.slice(0, member.offset).trimEnd().length;
  const start = keepsSpace ? member.offset : Math.max(spaceStart, isMarked ? gapStart + 1 : 0);
  const without = (from: string): string => splice(from, start, endOf(member));
  if (previous) return withoutComma(without(text), gapStart, start);
  return without(next ? withoutComma(text, endOf(member), next.offset) : text);
}

function withoutComma(text: string, start: number, end: number): string {
  const gap = text.slice(start, end).replace(COMMENTS, (comment) => ' '.repeat(comment.length));
  const comma = start + gap.indexOf(',');
  return splice(text, comma, comma + 1);
}

/** A new file that holds only this item. */
export function fileWith(list: string[], item: unknown): string {
  return `${JSON.stringify(nested(list, item), null, 2)}\n`;
}
