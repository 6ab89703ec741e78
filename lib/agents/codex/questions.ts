// In plan mode Codex asks with `request_user_input`. The call has the questions, and its output has
// `{ "answers": { "<question's id>": { "answers": ["…"] } } }`.
import type { Entry } from '../contract.ts';
import { embeddedJson, listAt, textAt } from '../json.ts';
import { picksEntry } from '../picks.ts';

/** Gives a function that takes each record's payload, newest first. */
export function picksReader(): (payload: unknown) => Entry[] {
  const outputs = new Map<string, string>();
  return (payload) => {
    const call = textAt(payload, 'call_id');
    const output = textAt(payload, 'output');
    if (output.startsWith('{"answers"')) outputs.set(call, output);
    if (textAt(payload, 'name') !== 'request_user_input') return [];
    const result = embeddedJson(outputs.get(call) ?? '');
    const picks = listAt(embeddedJson(textAt(payload, 'arguments')), 'questions').map((asked) => ({
      question: textAt(asked, 'question'),
      answer: listAt(result, 'answers', textAt(asked, 'id'), 'answers').join(', '),
    }));
    return picksEntry(call, picks);
  };
}
