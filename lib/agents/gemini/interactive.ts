// Gemini CLI does not tell a hook whether it has a dialog to fall back on. But only its terminal
// interface keeps a history of what was typed, in logs.json beside the chats folder.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Conversation } from '../contract.ts';
import { joinText, listAt, textAt, valueAt } from '../json.ts';
import { readBackwards } from '../jsonl.ts';

/** A prompt enters the history just before the transcript. An older entry is an earlier run's. */
const MOST_DELAY_MS = 5000;

/** Whether the newest prompt was typed in the terminal interface. In doubt, it was not. */
export function isInteractive({ id, path = '' }: Conversation): boolean {
  try {
    const prompt = newestPrompt(path);
    const history = listAt(JSON.parse(readFileSync(join(path, '../../logs.json'), 'utf8')));
    return history.some((typed) => {
      const delay = timeOf(prompt) - timeOf(typed);
      const same = textAt(typed, 'message').trim() === wordsOf(prompt);
      return textAt(typed, 'sessionId') === id && same && delay >= 0 && delay < MOST_DELAY_MS;
    });
  } catch {
    return false;
  }
}

function newestPrompt(path: string): object | undefined {
  for (const record of readBackwards(path)) {
    if (textAt(record, 'type') === 'user' && wordsOf(record)) return record;
  }
  return undefined;
}

const wordsOf = (record: unknown): string =>
  joinText(valueAt(record, 'displayContent') ?? valueAt(record, 'content'), '').trim();

const timeOf = (record: unknown): number => Date.parse(textAt(record, 'timestamp'));
