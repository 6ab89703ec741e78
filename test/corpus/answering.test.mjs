// Real revisions, made in the editor, and the blocks of real plans.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatFeedback, parseFeedback } from '../../lib/review/feedback.ts';
import { replyTo } from '../../lib/review/reply.ts';
import { clean, linesOf } from '../../lib/text/lines.ts';
import { parseDocument } from '../../public/markdown/document.ts';
import { blockAt } from '../../public/model/blocks.ts';
import { suggestionsFor } from '../../public/model/suggestions.ts';
import { pairs, plans } from '../support/corpus.mjs';

test('each real revision comes out exactly, from suggestions on a part of the text', () => {
  for (const { id, before, after } of pairs()) {
    const [source, edited] = [before, after].map((text) => clean(text).trimEnd());
    const docs = [{ text: `${source}\n` }];
    const comments = suggestionsFor(docs[0].text, { doc: 0, start: 0, end: source.length }, edited);
    const submission = { verdict: 'approved', general: '', comments };
    const read = parseFeedback(formatFeedback({ docs, kind: 'plan' }, submission), docs);
    assert.deepEqual(read.comments, comments, id);
    const review = { docs, kind: 'plan', wording: { returnsPlan: true } };
    assert.equal(replyTo(review, submission), `${edited}\n`, id);
    assert.ok(
      comments.every(({ start, end }) => end - start < source.length),
      id,
    );
  }
});

test("each task of a real plan has its box, and a line's block holds that line", () => {
  for (const { id, markdown } of plans()) {
    const text = clean(markdown);
    const source = { lines: linesOf(text), parsed: parseDocument(text) };
    for (let line = 1; line <= source.lines.count; line += 7) {
      const { start, end } = source.lines.span(line);
      if (!text.slice(start, end).trim()) continue;
      const { block, option, box } = blockAt(source, line);
      assert.ok(block.start <= start && end <= block.end, `${id}:${line}`);
      if (box) assert.match(text.slice(box.start, box.end), /^\[[ xX]\]$/, `${id}:${line}`);
      if (option && /^ *- \[[ x]\] \S/.test(text.slice(start, end)))
        assert.ok(box, `${id}:${line}`);
    }
  }
});
