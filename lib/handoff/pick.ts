// Asks which conversation is meant. A guess could send the wrong one to another vendor.
import { prompt } from '../prompt.ts';
import type { Found } from './choose.ts';
import { sanitize } from './compose.ts';

export async function pick(fitting: Found[], mayAsk: boolean): Promise<Found> {
  if (fitting.length === 1) return fitting[0];
  const rows = fitting.map(
    ({ adapter, conversation }) => `--from ${adapter.id} --session ${conversation.id}`,
  );
  if (!mayAsk) throw new Error(`Several conversations fit. Add one of: ${rows.join('; ')}`);
  for (const [index, { history }] of fitting.entries()) {
    const latest = history.entries.findLast(({ text, arrival }) => text && !arrival)?.text ?? '';
    const preview = sanitize(latest).replace(/\s+/g, ' ').slice(0, 76);
    process.stderr.write(`${index + 1}. ${sanitize(rows[index])}\n   ${preview}\n`);
  }
  const reply = await prompt(`Which conversation (1-${fitting.length})? `);
  const chosen = fitting[Number(reply) - 1];
  if (!chosen) throw new Error('No conversation was chosen, so nothing was sent.');
  return chosen;
}
