// Spells out characters that draw nothing. This is part of drawing any text, so it waits for no
// finding and has no limit.
import { html } from 'lit-html';
import { invisibleRuns, spell } from '../../lib/text/invisible.ts';

/** For text that is not the document's own, such as what an earlier round had. */
export function spelledOut(text: string): unknown {
  const pieces: unknown[] = [];
  let done = 0;
  for (const { start, end } of invisibleRuns(text)) {
    const run = text.slice(start, end);
    pieces.push(text.slice(done, start), html`<span data-shown=${spell(run)}>${run}</span>`);
    done = end;
  }
  return [pieces, text.slice(done)];
}
