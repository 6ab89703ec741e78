// A handoff as the target stores it. These lines are our only state; docs/handoff.md gives the
// grammar.
//
//   [contextbridge handoff v1 1a2b3c4d from <agent>/<conversation>/<last entry> …]
//   [part 1a2b3c4d]              the notice or the git state: written anew each time
//   [part 1a2b3c4d 0/<entry>]    an entry of the receipt's first conversation
//   [part 1a2b3c4d -/<name>]     from no conversation, such as the user's notes
//   [end 1a2b3c4d]
//
// The first line is the receipt. It names each conversation that the handoff draws on.
// The id is random and made after the conversation, so no message can hold a line that counts.

/** An entry of a conversation. In a receipt it is the last one sent. */
export interface Mark {
  agent: string;
  conversation: string;
  entry: string;
}

export interface Receipt {
  id: string;
  marks: Mark[];
}

/**
 * A section of a handoff. One with a mark travels on to later hops. It keeps the mark when all its
 * text is cut.
 */
export interface Part {
  mark?: Mark;
  text: string;
}

/** The mark of a part that comes from no conversation. */
export const looseMark = (entry: string): Mark => ({ agent: '', conversation: entry, entry });

export const originOf = ({ agent, conversation }: Omit<Mark, 'entry'>): string =>
  `${agent}/${conversation}`;

const RECEIPT =
  /^\[contextbridge handoff v1 ([0-9a-f]{8}) from((?: [^\s/\]]+(?:\/[^\s/\]]+){2})+)\]\r?(?:\n|$)/;

export function formatReceipt({ id, marks }: Receipt): string {
  const names = marks.map(({ agent, conversation, entry }) =>
    [agent, conversation, entry].map(encodeURIComponent),
  );
  return `[contextbridge handoff v1 ${id} from ${names.map((name) => name.join('/')).join(' ')}]`;
}

/** A receipt counts only as the first line of a message. */
export function parseReceipt(message: string): Receipt | undefined {
  const [, id, names] = RECEIPT.exec(message) ?? [];
  if (!id) return undefined;
  const triples = names
    .slice(1)
    .split(' ')
    .map((name) => name.split('/').map(decode));
  return {
    id,
    marks: triples.map(([agent, conversation, entry]) => ({ agent, conversation, entry })),
  };
}

export function formatHandoff(receipt: Receipt, parts: Part[]): string {
  const origins = receipt.marks.map(originOf);
  // A reviewer may paste lines of the preview into a replacement.
  const ownLine = new RegExp(`^(?=\\[(?:part|end) ${receipt.id})`, 'gm');
  const sections = parts.map(({ mark, text }) => {
    const name = mark
      ? ` ${mark.agent ? origins.indexOf(originOf(mark)) : '-'}/${encodeURIComponent(mark.entry)}`
      : '';
    return `[part ${receipt.id}${name}]\n${text.replace(ownLine, ' ')}\n\n`;
  });
  return `${formatReceipt(receipt)}\n\n${sections.join('')}[end ${receipt.id}]\n`;
}

/** Gives nothing unless the handoff is there to its last line. */
export function parseParts({ id, marks }: Receipt, handoff: string): Part[] | undefined {
  const text = handoff.replaceAll('\r\n', '\n');
  const end = text.indexOf(`\n[end ${id}]`);
  if (end < 0) return undefined;
  const [, ...sections] = text.slice(0, end).split(`\n[part ${id}`);
  return sections.map((section) => {
    const [header, origin, name] = /^(?: (\d+|-)\/([^\s\]]+))?\]\n?/.exec(section) ?? [''];
    const body = section.slice(header.length).replace(/\n$/, '');
    if (!name) return { text: body };
    const source = marks[Number(origin)];
    return {
      mark: source ? { ...source, entry: decode(name) } : looseMark(decode(name)),
      text: body,
    };
  });
}

function decode(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    // Someone typed this line by hand. It names nothing of ours, which is harmless.
    return name;
  }
}
