// Takes values out of a vendor's JSON. Its shape can change with any release, so a wrong type reads
// as absent.

export function valueAt(value: unknown, ...keys: string[]): unknown {
  for (const key of keys) {
    if (typeof value !== 'object' || value === null) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

export function textAt(value: unknown, ...keys: string[]): string {
  const found = valueAt(value, ...keys);
  return typeof found === 'string' ? found : '';
}

export function numberAt(value: unknown, ...keys: string[]): number | undefined {
  const found = valueAt(value, ...keys);
  return Number.isSafeInteger(found) ? (found as number) : undefined;
}

export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const found = valueAt(value, ...keys);
  return Array.isArray(found) ? found : [];
}

/** A message's text, whether its content is a string or parts like `[{ "text": "…" }]`. */
export function joinText(content: unknown, separator = '\n\n'): string {
  if (typeof content === 'string') return content;
  return listAt(content)
    .map((part) => textAt(part, 'text'))
    .filter(Boolean)
    .join(separator);
}

/** `JSON.parse`, without its message: that quotes the text, which may hold secrets. */
export function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Error('it is not valid JSON');
  }
}

/** JSON that a record holds as a string. What does not parse reads as absent. */
export function embeddedJson(text: string): unknown {
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
