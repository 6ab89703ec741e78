// Runs from our own plugin, which sends `{ plan, sessionID, directory, messages }`.
import type { Hook } from '../contract.ts';
import { textAt } from '../json.ts';
import { exportedEntries } from './transcript.ts';

export const hook: Hook = {
  wording: { resubmit: 'Call submit_plan again with the whole revised plan.', cutAfter: 45_000 },
  read: (input) => ({
    plan: textAt(input, 'plan'),
    project: textAt(input, 'directory'),
    conversation: { id: textAt(input, 'sessionID') },
    entries: () => exportedEntries(input),
    reply: ({ approved, feedback }) => ({ approved, feedback }),
    unanswered: (failure) => failure && { failure },
  }),
};
