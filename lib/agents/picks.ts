// What the person chose in an agent's question dialog. Transcripts keep it as a tool's result.
import type { Entry } from './contract.ts';

export interface Pick {
  question: string;
  answer: string;
}

/** One message of the user's, or none if nothing was answered. `call` is the tool call's id. */
export function picksEntry(call: string, picks: Pick[]): Entry[] {
  // Our words come first, so that a model's question cannot pass for a handoff's receipt.
  const text = picks
    .filter(({ answer }) => answer)
    .map(({ question, answer }) => `The agent asked: ${question}\nThe user answered: ${answer}`)
    .join('\n\n');
  return text ? [{ id: `${call}-picks`, role: 'user', text }] : [];
}
