// A plan with many comments, which get into the page as pasted feedback.
import { formatFeedback } from '../../lib/review/feedback.ts';

const WORDS = ['Step', 'moves', 'table', 'store', 'checks'];

/** `perLine` is how many comments stand on each item, and `spacing` what parts the items. */
export function commentedPlan({ count, perLine, spacing = '\n' }) {
  const step = (_, n) => `- Step ${n} moves table t${n}x to the new store, and checks it.`;
  const text = `# Plan\n\n${Array.from({ length: count / perLine }, step).join(spacing)}\n`;
  const commented = new RegExp(WORDS.slice(0, perLine).join('|'), 'g');
  const comments = [...text.matchAll(commented)].map(({ 0: word, index }) => ({
    kind: 'comment',
    body: 'Why is that?',
    doc: 0,
    start: index,
    end: index + word.length,
  }));
  const submission = { verdict: 'changes_requested', general: '', comments };
  return { text, feedback: formatFeedback({ docs: [{ text }], kind: 'plan' }, submission) };
}

/** Runs in the page. */
export function paste(feedback) {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', feedback);
  document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
}
