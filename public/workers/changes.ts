// Compares rounds. The page imports this for small texts, and runs it as a worker for large ones.
import { compareRounds, moveDraft } from '../model/rounds.ts';

export { compareRounds, moveDraft };

if (typeof document === 'undefined') {
  self.onmessage = ({ data }) => postMessage(compareRounds(data));
}
