// Adds and removes one item of a list in a JSON text, and leaves every other byte as the user wrote it.
import { isDeepStrictEqual } from 'node:util';

/** A value and its place. `start` is at its key when it has one, and `open` is at the value itself. */
interface Node {
  /** In a list, its index. */
  key: string;
  start: number;
  open: number;
  end: number;
  children: Node[];
}

/**
 * Follows the bracket of a list or an object that was empty until we filled it. Removal keeps such a container,
 * and prunes the ones that we made.
 */
const WAS_EMPTY = ' ';

const STRINGS = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
const TOKENS = new RegExp(String.raw`${STRINGS.source}|[{}[\]]|[^\s"{}[\],:]+`, 'g');

/** Takes valid JSON. */
function scan(text: string): Node {
  const top: Node = { key: '', start: 0, open: -1, end: 0, children: [] };
  const stack = [top];
  let key: { key: string; start: number } | undefined;
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    const parent = stack[stack.length - 1];
    if (token === '}' || token === ']') {
      parent.end = index + 1;
      stack.pop();
    } else if (text[parent.open] === '{' && !key) key = { key: JSON.parse(token), start: index };
    else {
      const node: Node = {
        key: String(parent.children.length),
        start: index,
        ...key,
        open: index,
        end: index + token.length,
        children: [],
      };
      parent.children.push(node);
      if (token === '{' || token === '[') stack.push(node);
      key = undefined;
    }
  }
  return top.children[0];
}

/** The containers from the top down to the list, as far as they exist. */
function descend(text: string, list: string[]): Node[] {
  try {
    JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    // The parser's own message quotes the text, and settings can hold secrets.
    const commented = /\/[/*]/.test(text.replace(STRINGS, ''));
    throw new Error(
      commented
        ? 'it has comments, and only plain JSON is edited. Take them out'
        : 'it is not valid JSON',
    );
  }
  const nodes: Node[] = [];
  for (let node: Node | undefined = scan(text); node; ) {
    const depth = nodes.length;
    const isList = depth === list.length || /^\d+$/.test(list[depth]);
    if (text[node.open] !== (isList ? '[' : '{')) {
      const name = depth === 0 ? 'it' : `"${list.slice(0, depth).join('.')}"`;
      throw new Error(`${name} is not ${isList ? 'a list' : 'an object'}`);
    }
    nodes.push(node);
    node =
      depth < list.length
        ? node.children.findLast((child) => child.key === list[depth])
        : undefined;
  }
  return nodes;
}

const parsed = (text: string, node: Node): unknown => JSON.parse(text.slice(node.open, node.end));

export const itemsAt = (text: string, list: string[]): unknown[] =>
  descend(text, list)[list.length]?.children.map((child) => parsed(text, child)) ?? [];

const splice = (text: string, start: number, end: number, added = ''): string =>
  text.slice(0, start) + added + text.slice(end);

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

/** Puts `item` in place of the one that `isOurs` picks, or else last. Codex trusts a hook by its position. */
export function putItem(
  text: string,
  list: string[],
  item: unknown,
  isOurs: (found: unknown) => boolean,
): string {
  const nodes = descend(text, list);
  const depth = nodes.length;
  const { open, end, children } = nodes[depth - 1];
  const missing = list.slice(depth - 1);
  const ours = missing.length === 0 && children.find((child) => isOurs(parsed(text, child)));
  if (ours) {
    if (isDeepStrictEqual(parsed(text, ours), item)) return text;
    return splice(text, ours.start, ours.end, written(text, item, depth));
  }
  const [key, ...below] = missing;
  const member = key
    ? `${JSON.stringify(key)}: ${written(text, nested(below, item), depth)}`
    : written(text, item, depth);
  const last = children.at(-1);
  if (last) return splice(text, last.end, last.end, `,${lineAt(text, depth)}${member}`);
  return splice(
    text,
    open + 1,
    end - 1,
    WAS_EMPTY + lineAt(text, depth) + member + lineAt(text, depth - 1),
  );
}

/** Gives nothing when the whole file was of our making. */
export function dropItem(
  text: string,
  list: string[],
  isOurs: (found: unknown) => boolean,
): string | undefined {
  const nodes = descend(text, list);
  let doomed = nodes[list.length]?.children.find((child) => isOurs(parsed(text, child)));
  if (!doomed) return text;
  for (const parent of nodes.reverse()) {
    const at = parent.children.indexOf(doomed);
    if (at > 0) return splice(text, parent.children[at - 1].end, doomed.end);
    if (parent.children.length > 1) return splice(text, doomed.start, parent.children[1].start);
    if (text.startsWith(WAS_EMPTY, parent.open + 1))
      return splice(text, parent.open + 1, parent.end - 1);
    doomed = parent;
  }
  return undefined;
}

/** A new file that holds only this item. */
export function fileWith(list: string[], item: unknown): string {
  return `${JSON.stringify(nested(list, item), null, 2)}\n`;
}
