// What the functions of this folder give.

/** UTF-16 offsets into the text as `clean()` returns it. The end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Old text, and the offset in the new text at which it is shown. */
export interface Removal {
  at: number;
  text: string;
  /** Whole lines, and not words within a line. */
  lines: boolean;
  /** Spacing or markup, which shows only when its characters are spelled out. */
  spelled?: boolean;
}

/** The span is the new text, and is empty where text was only removed. */
export interface Change extends Span {
  removals: Removal[];
}

export interface Finding extends Span {
  group: 'hidden' | 'credential' | 'command';
  /** A stable id, such as `zero-width`, `html-comment` or `force-push`. */
  rule: string;
  /** One short sentence. It never holds a secret. */
  message: string;
  /** For characters that draw nothing: what to draw, such as `U+200B` or the decoded tags. */
  shown?: string;
  /** How many later findings of this rule in the same text are past the limit. */
  unlisted?: number;
}
