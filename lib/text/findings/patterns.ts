// Builds a long pattern from short ones. The flags of the parts are ignored.

const sourcesOf = (parts: RegExp[]): string[] => parts.map(({ source }) => `(?:${source})`);

export const inTurn = (parts: RegExp[], flags = ''): RegExp =>
  new RegExp(sourcesOf(parts).join(''), flags);

export const anyOf = (parts: RegExp[], flags = ''): RegExp =>
  new RegExp(sourcesOf(parts).join('|'), flags);
