// Checks a comparison without trusting it.
import assert from 'node:assert/strict';

const words = (text) => text.match(/\p{L}|\d/gu) ?? [];

/** The marks account for every changed word: taking the new text out, and putting the removed text back, gives the old text. */
export function assertAccounted(before, after, { changes }) {
  const edits = changes.flatMap(({ start, end, removals }) => [
    ...removals.map(({ text }) => ({ start, end: start, text: ` ${text} ` })),
    { start, end, text: ' ' },
  ]);
  let rebuilt = '';
  let at = 0;
  for (const { start, end, text } of edits) {
    rebuilt += after.slice(at, Math.max(at, start)) + text;
    at = Math.max(at, end);
  }
  rebuilt += after.slice(at);
  // A list's number and box are drawn as such, so their old values are not shown as text.
  const letters = (text) => words(text.replace(/\d+[.)](?=\s)|\[[xX]\]/g, '')).join('');
  const lettersOnly = (text) => letters(text).replace(/\d/g, '');
  assert.equal(lettersOnly(rebuilt), lettersOnly(before));
  for (const [number] of before.replace(/^[\s>]*\d+[.)]/gm, '').matchAll(/\d+/g))
    assert.ok(rebuilt.includes(number), number);
}
