// Named character references. build.mjs puts this in place of micromark's decoder, whose full table loads on demand.

const known = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00A0' }));

export const decodeNamedCharacterReference = (name: string): string | false =>
  known.get(name) ?? false;

/** Loads the full table if `text` needs it, and says whether it did. */
export async function loadEntities(text: string): Promise<boolean> {
  if (!/&(?!(?:amp|lt|gt|quot|nbsp);)[a-z][a-z\d]{1,31};/i.test(text)) return false;
  for (const [name, value] of Object.entries((await import('./entities.ts')).characterEntities))
    known.set(name, value);
  return true;
}
