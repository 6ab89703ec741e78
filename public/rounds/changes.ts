// Compares two rounds. The page imports this for small texts, and runs it as a worker for large ones.
import { compare } from './compare.ts';

export { compare };

if (typeof document === 'undefined') self.onmessage = ({ data }) => postMessage(compare(data));
