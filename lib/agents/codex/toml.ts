// Reads the tables, strings and booleans of Codex's config.toml. It judges no syntax, and leaves
// out lists.

type Table = { [key: string]: unknown };

const TOKENS = new RegExp(
  [
    /#[^\n]*/,
    /"""(?:\\.|[^\\])*?"{3,5}/,
    /'''.*?'{3,5}/,
    /"(?:\\.|[^\\"\n])*"/,
    /'[^'\n]*'/,
    /[\w-]+/,
    /[[\]{}=,\n]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gs',
);

function unquoted(token: string): string {
  if (token.startsWith("'")) return token.slice(1, -1);
  return token.startsWith('"') ? token.slice(1, -1).replace(/\\(["\\])/g, '$1') : token;
}

function tableAt(table: Table, keys: string[]): Table {
  for (const key of keys) {
    if (typeof table[key] !== 'object') table[key] = Object.create(null);
    table = table[key] as Table;
  }
  return table;
}

export function readToml(text: string): Table {
  const root: Table = Object.create(null);
  /** The table of the last header, then each inline table that is open. */
  let open = [root];
  /** The words since the last `=`, `,` or line break, as in `a."b c"`. */
  let words: string[] = [];
  /** The keys whose value comes next. */
  let assigned: string[] | undefined;
  let listDepth = 0;

  for (const [token] of text.matchAll(TOKENS)) {
    const table = open[open.length - 1];
    if (token.startsWith('#')) continue;
    if (listDepth > 0 || (assigned && token === '[')) {
      if (token === '[') listDepth++;
      if (token === ']') listDepth--;
      assigned = undefined;
    } else if (assigned) {
      const value = token === 'true' || token === 'false' ? token === 'true' : unquoted(token);
      if (token === '{') open.push(tableAt(table, assigned));
      else tableAt(table, assigned.slice(0, -1))[assigned[assigned.length - 1]] = value;
      assigned = undefined;
    } else if (/^[\w"'-]/.test(token)) {
      words.push(unquoted(token));
    } else {
      if (token === '=') assigned = words;
      if (token === ']' && words.length > 0) open = [tableAt(root, words)];
      if (token === '}' && open.length > 1) open.pop();
      words = [];
    }
  }
  return root;
}
