// What the Stop hook needs to know of the turn that has just ended.
import { joinText, listAt, textAt } from '../json.ts';
import { readBackwards } from '../jsonl.ts';
import { itemOf, verdictOfHooks } from './transcript.ts';

/** A `block` is any hook's, but for ours with notes on an approval, which is an `approval`. */
export interface TurnItem {
  type: 'plan' | 'approval' | 'block';
  text: string;
}

/** Newest first. */
export function plansAndBlocks(path: string, turn: string): TurnItem[] {
  const found: TurnItem[] = [];
  for (const record of readBackwards(path)) {
    const item = itemOf(record);
    if (item && textAt(record, 'payload', 'turn_id') !== turn) break;
    if (textAt(record, 'payload', 'type') === 'task_started') break;
    if (textAt(item, 'type') === 'Plan') found.push({ type: 'plan', text: textAt(item, 'text') });
    if (textAt(item, 'type') === 'HookPrompt') found.push(blockOf(item));
  }
  return found;
}

function blockOf(item: unknown): TurnItem {
  const verdict = verdictOfHooks('', item);
  if (verdict?.role === 'approval') return { type: 'approval', text: verdict.text };
  return { type: 'block', text: joinText(listAt(item, 'fragments')) };
}
